"""Holds the page's markup against the app: each binding against the types of the panels, and each
action against the methods of the screen or feature that would answer it."""

import ast
import importlib
import inspect
import re
from html.parser import HTMLParser
from typing import get_args, get_origin, get_type_hints, is_typeddict

from engine.app.board.screen import BoardScreen
from engine.app.feature import handler_of
from engine.app.manifest import FEATURES
from engine.app.screen import Screen
from tests.support.headless import Browser
from tools.checkout import ROOT

FILES = [ROOT / "index.html", *sorted(ROOT.glob("page/screens/*/markup.html"))]
MARKUP = "".join(file.read_text(encoding="utf-8") for file in FILES)
_PUBLIC_NAMES = (ROOT / "docs/interface.md").read_text(encoding="utf-8")
_VOID = ("input", "meta", "link")
_ACTIONS = ("data-action", "data-change", "data-input", "data-copied")
# The page's own kinds of binding, and then the attributes that may be bound.
_KINDS = (
    r"text|shown|modal|value|checked|rows?|(aria-|data-|--)[a-z-]+|class|d|disabled|href|id|lang|"
    r"max|media|min|name|open|placeholder|tabindex|title|viewBox|limit|file|source|line|marks|at-risk"
)


class Top(Screen):
    """Stands for the top of a section, which gives way to any screen."""


class Element:
    def __init__(self, tag, attributes, parent):
        self.tag, self.attributes, self.parent, self.children = tag, attributes, parent, []
        self.bindings = [text.split(":") for text in attributes.get("data-bind", "").split()]

    def descendants(self):
        return [self, *(each for child in self.children for each in child.descendants())]


class _Page(HTMLParser):
    """As it is once every feature has loaded."""

    def __init__(self, markup):
        super().__init__()
        self.root = self._open = Element("", {}, None)
        self.feed(markup)
        elements = self.root.descendants()
        self.by_id = {each.attributes["id"]: each for each in elements if "id" in each.attributes}
        for each in elements:
            if each.attributes.get("data-into") in self.by_id:
                each.parent.children.remove(each)
                self.by_id[each.attributes["data-into"]].children.append(each)

    def handle_startendtag(self, tag, attributes):
        self._open.children.append(Element(tag, dict(attributes), self._open))

    def handle_starttag(self, tag, attributes):
        self.handle_startendtag(tag, attributes)
        if tag not in _VOID:
            self._open = self._open.children[-1]

    def handle_endtag(self, tag):
        self._open = self._open.parent


def module_of(file):
    return ".".join(file.relative_to(ROOT).with_suffix("").parts)


def source_of(folder, *suffixes):
    files = [file for each in suffixes or ["py"] for file in ROOT.glob(f"{folder}/**/*.{each}")]
    return "".join(file.read_text(encoding="utf-8") for file in files)


def subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *subclasses(child))]


def panel_types():
    modules = [importlib.import_module(module_of(f)) for f in ROOT.glob("engine/**/panels.py")]
    return {name: kind for each in modules for name, kind in get_type_hints(each.Panels).items()}


def panel_owners():
    """The classes that put each panel into the view."""
    owners = {}
    for file in ROOT.glob("engine/**/*.py"):
        text = file.read_text(encoding="utf-8")
        for kind in ast.parse(text).body if "panels[" in text else []:
            for node in ast.walk(kind) if isinstance(kind, ast.ClassDef) else []:
                match node:
                    case ast.Subscript(
                        ast.Attribute(attr="panels"), ast.Constant(name), ast.Store()
                    ):
                        owner = getattr(importlib.import_module(module_of(file)), kind.name)
                        owners.setdefault(name, set()).add(owner)
    return owners


def loaded_app():
    tab = Browser().open()
    for name in FEATURES:
        tab.app.start(tab.app.load(name))
        tab.catch_up()
    return tab.app


class Check:
    """`faults` has a line for each name in the markup that leads nowhere."""

    def __init__(self, markup, app, types, owners):
        self.faults, self.bound = [], set()  # the second has each type and key that is bound
        self._page, self._app, self._types, self._owners = _Page(markup), app, types, owners
        self._templates = set()
        self._readers = source_of("page", "py", "js", "css") + _PUBLIC_NAMES
        for part in self._page.root.children:
            if part.tag not in ("html", "dialog", "template", "svg"):
                self.faults.append(f"#{part.attributes.get('id')} has no data-into")
        self._visit(self._page.root, None, set())

    def _visit(self, element, row, screens):
        """`row` is the type of the list's item within a template, and `screens` are those that
        can be on show while the element is."""
        if "with-board" in element.attributes.get("class", ""):
            screens = screens or {BoardScreen}
        if any(path.startswith("navigation.shows_") for _kind, path in element.bindings):
            screens = {Top}
        for kind, path in element.bindings:
            shown_by = set() if row else self._screens_with(path.partition(".")[0])
            if shown_by and screens and not _are_related(shown_by, screens):
                self.faults.append(f"{path} is never on show in {_names(screens)}")
            elif shown_by and kind in ("shown", "modal"):
                screens = shown_by
        for kind, path in element.bindings:
            value = self._type_of(path, row)
            if kind in ("rows", "row") and value:
                self._visit_rows(element, list[value] if kind == "row" else value, screens)
            elif kind == "text" and (
                value is bool or is_typeddict(value) or get_origin(value) is list
            ):
                self.faults.append(f"{path} is not text")
            elif not re.fullmatch(_KINDS, kind):
                self.faults.append(f"{kind} is no kind of binding")
        ranged = [path for kind, path in element.bindings if kind in ("min", "max", "value")]
        if not row and len({path.partition(".")[0] for path in ranged}) > 1:
            # Panels are painted in any order, and a value is cut to the limits that it finds.
            self.faults.append(f"{ranged[-1]} has its limits in another panel")
        for name in element.attributes:
            if name.startswith("data-") and not self._is_read(name):
                self.faults.append(f"nothing reads {name}")
        for attribute in _ACTIONS:
            if attribute in element.attributes:
                self._check_action(element, attribute, screens)
        self.faults += [f"no #{name}" for name in _ids_in(element) if name not in self._page.by_id]
        for child in element.children:
            if child.tag != "template" or not any(e.bindings for e in child.descendants()):
                self._visit(child, row, screens)

    def _is_read(self, attribute):
        as_property = attribute.replace("data-", "dataset.")
        return attribute in self._readers or as_property in self._readers

    def _screens_with(self, panel):
        owners = self._owners.get(panel, set())
        return owners if all(issubclass(owner, Screen) for owner in owners) else set()

    def _type_of(self, path, row):
        value, keys = row, path.split(".")
        if not row:
            value = self._types.get(keys[0])
            self.bound.add((None, keys.pop(0)))
        for key in keys:
            self.bound.add((value, key))
            value = get_type_hints(value).get(key) if is_typeddict(value) else None
        if value is None:
            self.faults.append(f"{path} is not in {row.__name__ if row else 'any panel'}")
        return value

    def _visit_rows(self, element, value, screens):
        template = self._page.by_id.get(element.attributes.get("data-template"))
        if not template or get_origin(value) is not list:
            self.faults.append(f"{element.attributes['data-bind']} needs a list and a template")
            return
        if len(template.children) != 1:
            self.faults.append(f"#{template.attributes['id']} must hold one element")
        row = get_args(value)[0]
        use = (template, row, frozenset(screens))
        if use not in self._templates:  # a tree's rows hold rows of the same kind
            self._templates.add(use)
            self._visit(template, row, screens)

    def _check_action(self, element, attribute, screens):
        name = element.attributes[attribute]
        owner, _, method = name.rpartition(".")
        values = [None] * _count_of_values(element, attribute)
        if owner == "screen":
            targets, values = screens or [Screen], [None, *values]  # these methods are unbound
        else:
            targets = [self._app.features.loaded.get(owner) if owner else self._app]
        for target in targets:
            handlers = [handler_of(each, method) for each in (target, *_parts_of(target))]
            try:
                inspect.signature(next(filter(None, handlers), None)).bind(*values)
            except TypeError:
                where = target.__name__ if owner == "screen" else owner or "the app"
                self.faults.append(f"{name} is not answered by {where}")


def _parts_of(screen):
    """The classes that a screen's own class declares as its `parts`."""
    declared = inspect.get_annotations(screen).get("parts") if inspect.isclass(screen) else None
    return get_args(eval(declared, vars(inspect.getmodule(screen)))) if declared else ()


def _count_of_values(element, attribute):
    """That page/controls.py gives the action."""
    attributes = element.attributes
    if "data-fields" in attributes:
        return len(attributes["data-fields"].split())
    if attribute == "data-change":
        return 1 if attributes.get("type") == "file" else 2
    if attribute == "data-action":
        return int("value" in attributes or any(kind == "value" for kind, _ in element.bindings))
    return 1


def _ids_in(element):
    names = ("data-into", "data-fields", "data-presses", "data-refuge", "data-keys")
    names += ("for", "aria-labelledby", "aria-describedby")
    words = " ".join(element.attributes.get(name, "") for name in names).split()
    return [word.rpartition(":")[2] for word in words]


def _are_related(some, others):
    return any(issubclass(a, b) or issubclass(b, a) for a in some for b in others)


def _names(screens):
    return " or ".join(sorted(screen.__name__ for screen in screens))
