import json
from pathlib import Path

from playwright.sync_api import expect

VERSION_1 = (Path(__file__).parents[1] / "fixtures" / "backup-1.json").read_text(encoding="utf-8")
MINE = {"scores": {"classic/medium": {"won": 1, "drawn": 0, "lost": 0, "streak": 1, "best": 1}}}


def choose_file(tab, data):
    file = {"name": "saved.json", "mimeType": "application/json", "buffer": data}
    with tab.page.expect_file_chooser() as chooser:
        tab("#import-backup").click()
    chooser.value.set_files(file)


def exported(tab):
    with tab.page.expect_download() as download:
        tab("#export-backup").click()
    return json.loads(download.value.path().read_text(encoding="utf-8"))


def test_bad_files_and_refusals_change_nothing_and_a_good_one_restores_exactly(new_tab, tmp_path):
    tab = new_tab(saved=MINE).open().visit("settings")
    before = exported(tab)
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(1_500_000_001)
    tab("#backup-file").set_input_files(tmp_path / "huge.json")
    expect(tab("#notice")).to_contain_text("larger than the limit of 1500 MB")
    (tmp_path / "other.json").write_text("[" + '{"id": 1234567}, ' * 1_900_000 + "{}]")
    tab("#backup-file").set_input_files(tmp_path / "other.json")
    expect(tab("#notice")).to_contain_text("not a file of saved data")
    assert tab.page.workers == []
    sound = json.loads(VERSION_1)
    population = sound["binary_records"]["population/neat"]
    for data, cause in (
        (b"\x89PNG\r\n\x1a\n", "not a file of saved data"),
        (b"[" * 5000 + b'"tictactoe-backup"' + b"]" * 5000, "nested deeper"),
        (json.dumps(sound | {"version": 3}).encode(), "newer version"),
        (VERSION_1.replace(population, population[:400]).encode(), "population"),
    ):
        choose_file(tab, data)
        expect(tab("#notice")).to_contain_text(cause)
    choose_file(tab, json.dumps(before | {"saves": {}}).encode())
    tab("#confirm-no").click()
    assert exported(tab) == before

    tab.page.evaluate("() => { window.setItem = Storage.prototype.setItem }")
    tab.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    choose_file(tab, VERSION_1.encode())
    tab("#confirm-yes").click()
    expect(tab("#notice")).to_contain_text("Nothing was imported")
    assert exported(tab) == before
    tab.page.evaluate("() => { Storage.prototype.setItem = setItem }")

    from_notepad = json.dumps(sound, indent=2).replace("\n", "\r\n")
    choose_file(tab, from_notepad.encode("utf-16"))
    expect(tab("#confirm-text")).to_contain_text("Now: 1 finished game;")
    expect(tab("#confirm-text")).to_contain_text("In the file: 18 finished games")
    expect(tab("#confirm-text")).to_contain_text("NEAT at generation")
    assert tab.saved()["scores"] == MINE["scores"]
    tab("#confirm-yes").click()
    expect(tab("#notice")).to_have_text("Your saved data was restored.")
    assert tab.page.url.endswith("level=hard&side=O")
    assert len(tab.marks()) == 3
    assert exported(tab.visit("settings")) == sound | {"version": 2}


def test_games_move_to_the_database_and_come_back_from_a_backup(new_tab):
    game = {"slot": "classic/easy", "moves": "a1,a2,b1,b2,c1", "side": "X", "result": "X"}
    pages = {f"history/{n}": {"games": [game | {"at": n}] * 20} for n in range(26)}
    tab = new_tab(saved={"history": {"page": 25}, **pages}).open("?opponent=friend")
    tab.play("a1 a2 b1 b2 c1")
    tab.page.wait_for_function("() => !localStorage['tictactoe.saves/history/0']")
    file = exported(tab.visit("settings"))
    assert len(file["text_records"]) == 27

    other = new_tab().open("?screen=settings")
    choose_file(other, json.dumps(file).encode())
    other("#confirm-yes").click()
    expect(other("#notice")).to_have_text("Your saved data was restored.")
    other.open("?screen=learn&view=games&against=computer")
    expect(other("#games-summary")).to_have_text("520 games: 520 won, 0 drawn, 0 lost")
    other("#more-games").click()
    expect(other("#past-game-20")).to_be_focused()
