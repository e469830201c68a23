"""The styles against MDN's record of what each of the oldest supported browsers understands."""

import json
import re

import pytest

from tools.checkout import ROOT
from tools.site.runtimes import NODE_MODULES

OLDEST = {
    "chrome": "112",
    "chrome_android": "112",
    "edge": "112",
    "firefox": "121",
    "safari": "16.4",
    "safari_ios": "16.4",
    "samsunginternet_android": "23",
}
# Where these are unknown, the page is only a little plainer.
OPTIONAL = {"-webkit-tap-highlight-color", "accent-color", "cursor", "forced-color-adjust"}
OPTIONAL |= {"overscroll-behavior", "resize"}
OPTIONAL |= {"paint-order"}  # which is used only in SVG, where they all have it


@pytest.fixture(scope="module")
def css():
    return json.loads((NODE_MODULES / "@mdn/browser-compat-data/data.json").read_bytes())["css"]


def numbers(version):
    return [int(part) for part in re.findall(r"\d+", version)] + [0]


def is_supported(feature, browser, prefixes=("",)):
    statements = feature["__compat"]["support"][browser]
    oldest = numbers(OLDEST[browser])[:2]
    return any(
        each.get("prefix", "") in prefixes
        and not {"flags", "alternative_name", "partial_implementation"} & each.keys()
        and re.search(r"\d", each["version_added"] or "")
        and numbers(each["version_added"])[:2] <= oldest
        and oldest < numbers(each.get("version_removed", "9999"))[:2]
        for each in (statements if isinstance(statements, list) else [statements])
    )


def features_in(styles, css):
    """Each one's name, its record, and the prefixes with which it is written."""
    styles = re.sub(r'/\*.*?\*/|"[^"]*"', "", styles, flags=re.DOTALL)
    for heading in re.findall(r"([^{};]*)\{", styles):
        for name in re.findall(r"@([\w-]+)", heading):
            yield "@" + name, css["at-rules"][name], [""]
            for query in re.findall(r"\(([\w-]+)", heading):
                yield query, css["at-rules"][name].get(query), [""]
        for name in re.findall(r":([a-z][\w-]+)", heading):
            yield ":" + name, css["selectors"].get(name), [""]
    functions = css["types"] | css["types"]["color"] | css["types"]["gradient"]
    for block in re.findall(r"\{([^{}]*)\}", styles):
        declarations = dict(re.findall(r"([\w-]+)\s*:([^;]*)", block))
        for name, value in declarations.items():
            record = css["properties"].get(name)
            prefixes = ["", *["-webkit-"] * ("-webkit-" + name in declarations)]
            assert record or name.startswith("-"), f"{name} is no property"
            yield name, record, prefixes
            for word in re.findall(r"(?<![\w-])[a-z][\w-]*", value):
                yield f"{name}: {word}", (record or {}).get(word), prefixes
            for word in re.findall(r"([\w-]+)\(", value):
                yield word + "()", functions.get(word), [""]
            for unit in re.findall(r"\d([a-z]+)", value):
                group = "container_query_length_units" if unit.startswith("cq") else unit
                group = "viewport_percentage_units_dynamic" if unit.startswith("dv") else group
                yield unit, css["types"]["length"].get(group), [""]


def unsupported(styles, css):
    return {
        name.partition(": ")[0]
        for name, record, prefixes in features_in(styles, css)
        if record and not all(is_supported(record, browser, prefixes) for browser in OLDEST)
    }


@pytest.mark.slow
def test_the_styles_use_nothing_newer(css):
    styles = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("page/**/*.css"))
    assert unsupported(styles, css) == OPTIONAL


@pytest.mark.slow
def test_the_check_finds_what_is_newer_or_needs_a_prefix(css):
    styles = "a:state(b) { mask: none; user-select: none; color: light-dark(red, blue); }"
    assert unsupported(styles, css) == {
        ":state",
        "mask",
        "user-select",
        "light-dark()",
    }


@pytest.mark.parametrize("file", ["index.html", "docs/deployment.md"])
def test_these_are_the_versions_that_are_stated(file):
    stated = "Chrome or Edge {chrome}, Firefox {firefox}, Safari {safari}, Samsung Internet "
    stated = stated.format(**OLDEST) + OLDEST["samsunginternet_android"]
    assert stated in " ".join((ROOT / file).read_text(encoding="utf-8").split())
