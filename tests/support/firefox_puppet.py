"""Firefox inside a network namespace, driven through a pipe, since its port is out of reach.

Run as a module, this is the end inside: it answers each JSON line of its input with another.
"""

import json
import subprocess
import sys
from pathlib import Path

from tests.support.firefox import Firefox
from tests.support.webdriver import until
from tools.browsers import firefox_path
from tools.checkout import ROOT

_READ = """
const element = document.querySelector("[data-ready] " + arguments[0]);
return element?.checkVisibility() ? element[arguments[1]] : null;
"""
_FILL = """
const field = document.querySelector(arguments[0]);
field.value = arguments[1];
field.dispatchEvent(new Event("change", { bubbles: true }));
"""


class FirefoxPuppet:
    def __init__(self, island, profile):
        firefox_path()  # if it has to be installed, that cannot be done from the island
        command = [island.launcher(sys.executable), "-m", __name__, profile]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(command, cwd=ROOT, text=True, **pipes)

    def __call__(self, verb, *arguments):
        """open(url), run(script), click(selector), fill(selector, text), read(selector, name)."""
        print(json.dumps([verb, *arguments]), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def close(self):
        self._process.communicate()


def _obey(firefox):
    def read(selector, name="tagName"):
        return until(lambda: firefox.run(_READ, selector, name))

    def click(selector):
        read(selector)
        firefox.click(selector)

    def fill(selector, text):
        firefox.run(_FILL, selector, text)

    verbs = {"open": firefox.open, "run": firefox.run, "click": click, "fill": fill, "read": read}
    try:
        firefox.connect()
        for line in sys.stdin:
            verb, *arguments = json.loads(line)
            print(json.dumps(verbs[verb](*arguments)), flush=True)
    finally:
        firefox.close()


if __name__ == "__main__":
    _obey(Firefox(Path(sys.argv[1])))
