"""Every name that joins the page to the app leads somewhere. No browser is needed to tell."""

import re
from typing import get_type_hints

import pytest

from engine.app.feature import handler_of
from tests.support.markup import MARKUP, Check, loaded_app, panel_owners, panel_types, source_of
from tools.checkout import ROOT

IDS = re.findall(r' id="([^"]+)"', MARKUP)


@pytest.fixture(scope="module")
def app():
    return loaded_app()


@pytest.fixture(scope="module")
def check(app):
    types, owners = panel_types(), panel_owners()
    return lambda markup: Check(markup, app, types, owners)


def test_every_binding_and_action_names_something_in_the_screen_where_it_is_used(check):
    assert check(MARKUP).faults == []


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("shown:play.notice", "shown:play.notise", "play.notise is not in any panel"),
        ("shown:bot-loss", "shown:bot-lost", "bot-lost is not in any panel"),
        ("text:all_time", "text:alltime", "alltime is not in Tally"),
        ("text:scores.best", "text:scores.tallies", "scores.tallies is not text"),
        ("text:bot-loss.words", "text:rung.words", "rung.words is never on show in Loss"),
        ('"coach.hint"', '"coach.hints"', "coach.hints is not answered by coach"),
        ('"coach.hint"', '"trainer.hint"', "trainer.hint is not answered by trainer"),
        ('"dismiss"', '"visit"', "visit is not answered by the app"),  # which takes a value
        # Other screens do answer these two, the second from within a template.
        ('"screen.audit"', '"screen.resign"', "screen.resign is not answered by Workbench"),
        ('"screen.watch"', '"screen.review"', "screen.review is not answered by Workbench"),
        ('data-into="dock"', 'data-into="deck"', "no #deck"),
        ('aria-labelledby="verdict"', 'aria-labelledby="result-title"', "no #result-title"),
        ('"Your bots" data-into="main"', '"Your bots"', "#workbench has no data-into"),
        (
            '"Your bots" data-into="main"',
            '"Your bots" data-into="lab-screen"',
            "workbench is never on show in Top",
        ),
        ("max:analysis.last", "max:scores.best", "analysis.step has its limits in another panel"),
        ("text:scores.best", "txt:scores.best", "txt is no kind of binding"),
        ("text:scores.best", "text:scores.has_streak", "scores.has_streak is not text"),
        ('data-action="undo"', 'data-acton="undo"', "nothing reads data-acton"),
        (
            '"choice-row"><label>',
            '"choice-row"><b></b><label>',
            "#choice-row must hold one element",
        ),
    ],
)
def test_a_planted_mistake_is_found(check, right, wrong, fault):
    assert fault in check(MARKUP.replace(right, wrong, 1)).faults


def test_every_signal_from_the_page_is_answered(app):
    names = re.findall(r'\b(?:Signal|Action)\("(?!screen\.)(?:(\w+)\.)?(\w+)"', source_of("page"))
    assert len(names) > 10
    for owner, name in names:
        assert handler_of(app.features.loaded[owner] if owner else app, name), (owner, name)


def test_every_control_that_the_app_points_at_exists():
    targets = re.findall(r'(?:Focus|ScrollTo|go_to_board)\("([^"]+)"', source_of("engine"))
    assert targets and set(targets) <= set(IDS)


def test_no_two_parts_of_the_page_share_an_id():
    assert len(IDS) > 20 and [name for name in IDS if IDS.count(name) > 1] == []


def test_no_two_features_share_a_panel():
    folders = {
        name: {owner.__module__.rpartition(".")[0] for owner in owners}
        for name, owners in panel_owners().items()
    }
    # Training and experiments both light the Lab's tab.
    assert len(folders) > 20 and [n for n in folders if len(folders[n]) > 1] == ["training-on"]


def test_every_panel_and_every_value_in_one_is_bound(check):
    bound = check(MARKUP).bound
    panels = {key for kind, key in bound if kind is None}
    assert set(panel_types()) - panels == {"figures", "stage-pictures"}  # which Python paints
    assert {(kind, key) for kind, _ in bound if kind for key in get_type_hints(kind)} <= bound


def test_every_panel_is_filled():
    assert set(panel_owners()) == set(panel_types())


def test_no_two_features_style_a_class_of_the_same_name():
    """A feature's styles stay in the page, so they would spoil the other's once both were used."""
    owners = {}
    for file in sorted(ROOT.glob("page/screens/*/*.css")):
        for name in re.findall(r"(?m)^\s*\.([\w-]+) \{", file.read_text("utf-8")):
            owners.setdefault(name, set()).add(file.parent.name)
    assert len(owners) > 10 and {n: each for n, each in owners.items() if len(each) > 1} == {}
