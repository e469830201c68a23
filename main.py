"""PyScript starts here, in MicroPython, once it has fetched what pyscript.toml names."""

import json

from page.bundles import unpack

with open("page.json") as bundle:
    unpack(json.loads(bundle.read()))

from page.boot import start

start()
