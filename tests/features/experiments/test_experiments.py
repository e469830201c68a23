import csv
import json
from pathlib import Path
from statistics import median
from xml.etree import ElementTree

import pytest

from engine.evolution.experiment import Row
from engine.players.experiments import MAX_EXPERIMENTS, proofs_in_words, read_experiment
from tests.support.training import Browser
from tictactoe.commands.train import train

BACKUP = Path(__file__).parents[2] / "fixtures" / "backup-1-lab.json"
PLAN = {"population": 10, "swiss_rounds": 2, "seeds": 3, "generations": 12}
HISTORY = ["game", "algorithm", "seed", *Row._fields]


def start(tab, name="", **plan):
    tab.look_at("experiments") if tab.screen != "lab" else tab.press("experiments.new")
    tab.press("experiments.edit", "experiment-name", name)
    for key, value in (PLAN | plan).items():
        tab.press("experiments.edit", key, str(value))
    return tab.press("experiments.start")


def finished(tab, name="", **plan):
    start(tab, name, **plan).browser.run()
    return tab


def rows(tab):
    return tab["experiments"]["rows"]


def timeless(text):
    return [row | {"seconds": 0} for row in csv.DictReader(text.splitlines())]


def exported(tab):
    tab.press("experiments.csv").browser.run()
    return timeless(tab.asked("Download")[-1].text)


def history(tab, slot="0"):
    """One experiment's rows, in the columns of the command line."""
    name = rows(tab)[int(slot)]["name"]
    own = [row for row in exported(tab) if row["experiment"] == name]
    return [{column: row[column] for column in HISTORY} for row in own]


@pytest.fixture(scope="module")
def on_the_command_line(tmp_path_factory):
    file = tmp_path_factory.mktemp("train") / "history.csv"
    train({"population": 10, "swiss_rounds": 2}, 3, 12, None, file)
    return timeless(file.read_text("utf-8-sig"))


def test_seeds_give_a_median_and_a_spread_and_the_same_history_as_the_command(on_the_command_line):
    tab = finished(Browser().open(), "Small")
    assert history(tab) == on_the_command_line
    ends = [int(row["losing_lines"]) for row in on_the_command_line if row["generation"] == "12"]
    figure = tab["figures"]["experiments"]
    assert figure.table()[-1][-1] == f"{median(ends)} ({min(ends)}–{max(ends)})"
    assert figure.svg.count('"under s0"') == 1
    assert rows(tab)[0]["result"].endswith(f"The median of losing lines is {median(ends)}.")
    assert (tab.trainer.generation, "training-on" in tab.view.panels) == (0, False)


def test_a_pause_a_dead_worker_and_a_reload_change_nothing(on_the_command_line):
    browser = Browser()
    tab = start(browser.open())
    browser.run(until=lambda: "results/0" in browser.records)
    next(iter(tab.threads.values())).die()
    browser.run(events=2)
    tab.press("experiments.toggle", "0").browser.run()
    assert rows(tab)[0]["toggle"] == "Resume"
    tab.reload().browser.run()
    assert rows(tab)[0]["state"].startswith("Paused. Seed ")
    tab.press("experiments.toggle", "0").browser.run()
    assert history(tab) == on_the_command_line


@pytest.mark.parametrize(
    ("action", "label"), [(("play", "0"), "Play it"), (("csv",), "Export all as CSV")]
)
def test_a_button_that_waits_for_the_worker_says_so_and_asks_once(action, label):
    def words():
        return (rows(tab)[0] if values else tab["experiments"])[button]

    button, *values = action
    tab = finished(Browser().open(), seeds=1).reload().look_at("experiments")
    tab.press("experiments." + button, *values).press("experiments." + button, *values)
    assert words() == tab.spoken[-1] == "Loading…"
    tab.browser.run()
    assert len(tab.asked("Download")) == (button == "csv")
    tab.look_at("experiments")
    assert words() == label


def test_one_csv_has_every_name_and_the_settings_that_differ_and_says_what_it_lacks():
    tab = finished(Browser().open(), "Plain", seeds=2, generations=1, seed=5)
    finished(tab, "1/2", seeds=1, generations=2, seed=1, hunter=10, algorithm="hyperneat")
    table = exported(tab)
    assert list(table[0]) == ["experiment", *HISTORY, "hunter", "population", "swiss_rounds"]
    shown = ("experiment", "algorithm", "seed", "generation", "hunter", "population")
    assert [" ".join(row[column] for column in shown) for row in table] == [
        "Plain neat 5 1 96 10",
        "Plain neat 6 1 96 10",
        "'1/2 hyperneat 1 1 10 10",
        "'1/2 hyperneat 1 2 10 10",
    ]
    tab.browser.records["results/0"] = tab.browser.records["results/0"][:40]
    assert exported(tab.reload().look_at("experiments")) == table[2:]
    assert tab.notice == "Exported as experiments.csv. Not exported: Plain."


def test_a_champion_keeps_its_experiments_name_through_a_reload_and_a_backup():
    tab = finished(Browser().open(), "Few", seeds=1, generations=1)
    finished(tab, "Twin", seeds=1, generations=1)
    for slot in "01":
        tab.look_at("experiments").press("experiments.play", slot).browser.run()
    assert "You now play the “Twin” champion of generation 1." in tab.spoken
    tab.press("experiments.delete", "1").answer().press("backup.export").browser.run()
    other = Browser().open().press("backup.import", tab.asked("Download")[-1].text.encode())
    other.browser.run()
    other.answer().browser.run()
    for each in (tab, other):
        champions = each.reload().look_at("champions")["champions"]
        assert "the “Twin” champion of generation 1" in champions["audit"]
        assert [(tile["title"], tile["is_current"]) for tile in champions["imports"]] == [
            ("Few, generation 1", False),
            ("Twin, generation 1", True),
        ]


def test_each_keeps_its_own_settings_and_they_share_a_chart():
    tab = finished(Browser().open(), "Try", seeds=1, seed=7)
    finished(tab, "Try", seeds=1, seed=1, algorithm="hyperneat", game="classic-misere")
    assert [(row["name"], row["plan"].split(" · ")[0]) for row in rows(tab)] == [
        ("Try", "NEAT"),
        ("Try (2)", "Reverse HyperNEAT"),
    ]
    assert [name for _style, name in tab["figures"]["experiments"].keys] == ["Try", "Try (2)"]
    assert (history(tab)[0]["seed"], tab.trainer.settings()["seed"]) == ("7", 1)
    tab.press("experiments.choose", "chart-0", "")
    assert len(tab["figures"]["experiments"].keys) == 1
    assert "seed 7" in tab.press("experiments.new", "0")["new-experiment"]["suggestion"]
    tab.press("experiments.play", "1").browser.run()
    assert (tab.screen, tab.match.game.misere) == ("play", True)
    assert tab.training.playing.losing_lines == int(exported(tab)[-1]["losing_lines"])


@pytest.mark.parametrize("events", range(1, 8))
def test_deleting_at_any_moment_leaves_nothing(events):
    tab = start(Browser().open())
    tab.browser.run(events=events)
    tab.press("experiments.delete", "0").answer().browser.run()
    assert (tab.browser.records, rows(tab), tab["figures"].get("experiments")) == ({}, [], None)


def test_two_tabs_never_write_over_each_other(on_the_command_line):
    browser = Browser()
    first, second = browser.open().look_at("experiments"), browser.open().look_at("experiments")
    start(first, "One"), start(second, "Two", seeds=1, generations=1)
    browser.run(until=lambda: len(rows(second)) == 2)
    second.press("experiments.toggle", "0").browser.run()
    assert [row["name"] for row in rows(first)] == ["One", "Two"]
    assert history(first) == history(second) == on_the_command_line


def test_a_name_stays_text():
    name = '=1+1 <b>&"/\u202e..'
    tab = finished(Browser().open(), f"  {name} ", seeds=1, generations=1)
    name = name.replace("\u202e", "")
    assert rows(tab)[0]["name"] == name
    chart = tab.press("lab.svg", "experiments").asked("Download")[-1]
    assert name in ElementTree.fromstring(chart.text).itertext()
    assert "<b>" not in tab["figures"]["experiments"].legend
    assert [row["experiment"] for row in exported(tab)] == ["'" + name]


def test_a_bad_plan_or_a_full_shelf_is_refused_with_the_cause():
    tab = finished(Browser().open(), "Many", seeds=21)
    assert (
        tab["new-experiment"]["problem"] == "Repeat over seeds: give a whole number from 1 to 20."
    )
    assert (tab.browser.records, tab["new-experiment"]["name"]) == ({}, "Many")
    for _ in range(MAX_EXPERIMENTS + 1):
        finished(tab, seeds=1, generations=1)
    assert (len(rows(tab)), tab.notice) == (12, "There is room for 12, so delete one first.")
    assert len(tab["figures"]["experiments"].keys) == 6


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("experiment/0", lambda old: old[:30], "cut off"),
        ("experiment/0", lambda old: json.dumps(json.loads(old) | {"version": 2}), "newer version"),
        ("experiment/0", lambda old: json.dumps(json.loads(old) | {"curve": {}}), "damaged"),
        ("results/0", lambda old: old[:40], "cut off"),
        ("results/0", lambda old: "text", "missing"),
    ],
)
def test_damage_gets_its_cause_and_is_left_untouched(name, spoil, cause):
    browser = finished(Browser().open(), seeds=1, generations=1).browser
    browser.records[name] = spoil(browser.records[name])
    before = dict(browser.records)
    tab = browser.open().look_at("experiments").press("experiments.csv")
    browser.run()
    assert cause in rows(tab)[0]["problem"] and browser.records == before


@pytest.mark.parametrize("refuses", [(), ("write",), ("read", "write")])
def test_a_backup_holds_all_training_even_if_storage_refused_it(refuses):
    browser = Browser()
    browser.refuses = refuses
    tab = finished(browser.open().hold(), "Kept", seeds=1, generations=2)
    assert ("not being saved" in tab["training"]["problem"]) == bool(refuses)
    tab.press("backup.export").browser.run()
    other = Browser().open().press("backup.import", tab.asked("Download")[-1].text.encode())
    other.browser.run()
    assert "1 experiment; NEAT at generation 2" in other.question.text
    other.answer().browser.run()
    assert read_experiment(other.browser.records["experiment/0"]).name == "Kept"
    assert history(other.look_at("experiments")) == history(tab)


def test_a_stored_experiment_reverse_run_and_import_open_whole():
    browser = Browser()
    tab = browser.open().press("backup.import", BACKUP.read_bytes())
    browser.run()
    tab.answer().browser.run()
    tab = browser.open(more="&misere=1").look_at("experiments")
    assert rows(tab)[0]["name"] == "Two seeds"
    assert [row["losing_lines"] for row in history(tab)] == ["365", "365", "346", "286"]
    assert tab.training.upcoming.imported and tab.trainer.generation == 2
    assert len(tab.training.plan.wins("neat-misere", tab.match.game)) == 1
    tab.train().browser.run(until=lambda: tab.trainer.generation > 2)
    assert not tab.trainer.failure


@pytest.mark.parametrize(
    ("proofs", "words"),
    [
        ([None, 30], "1 of 2 seeds became unbeatable."),
        ([30, 30], "2 of 2 seeds became unbeatable. That took until generation 30."),
        ([50, None, 20], "The median is generation 50, and the proofs range from 20 to 50."),
        ([50, 21, 20, 90], "The median is generation 35.5, and the proofs range from 20 to 90."),
    ],
)
def test_a_seed_with_no_proof_counts_as_the_slowest(proofs, words):
    assert proofs_in_words(proofs).endswith(words)


@pytest.mark.parametrize("name", ["a]]>b", "<![CDATA[&amp;", "a\uffffb", "a\x01b"])
def test_any_stored_name_exports_a_sound_chart(name):
    browser = finished(Browser().open(), seeds=1, generations=1).browser
    browser.records["experiment/0"] = json.dumps(
        json.loads(browser.records["experiment/0"]) | {"name": name}
    )
    chart = browser.open().look_at("experiments").press("lab.svg", "experiments").asked("Download")
    legible = name.replace("\uffff", "\ufffd").replace("\x01", "\ufffd")
    assert legible in ElementTree.fromstring(chart[-1].text).itertext()


def test_a_name_is_never_cut_in_silence():
    tab = Browser().open().look_at("experiments").press("experiments.name", "n" * 41)
    assert tab["new-experiment"]["name"] == "n" * 41
    assert "40 characters" in tab["new-experiment"]["shortening"] == tab.spoken[-1]
    assert finished(tab, "n" * 40, seeds=1, generations=1).notice == ""
    assert finished(tab, "n" * 40).spoken.count(f"It is named “{'n' * 35} (2)”.") == 1


def test_a_half_filled_form_outlasts_cancel_a_reload_and_vary():
    tab = finished(Browser().open(), seeds=1, generations=1).press("experiments.new")
    tab.press("experiments.name", "Next").press("experiments.edit", "seeds", "٥")
    typed = tab["new-experiment"]
    assert tab.press("experiments.cancel").press("experiments.new")["new-experiment"] == typed
    assert tab.reload().look_at("experiments")["new-experiment"] == typed
    assert tab.press("experiments.new", "0")["new-experiment"] != typed
    assert tab.press("undo")["new-experiment"] == typed
