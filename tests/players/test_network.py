import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.chance import Chance
from engine.documents import BadDocument
from engine.players import training_settings as settings
from engine.players.champion import (
    MAX_BYTES,
    champion_data,
    champion_from_data,
    read_champion,
    write_champion,
)
from engine.players.network import Network, encode
from engine.rules import make_game
from engine.rules.symmetry import canonical, symmetries, transform
from tests.support.classic import all_positions

CLASSIC = make_game("classic")
FIXTURES = Path(__file__).parents[1] / "fixtures"
SAVED = (FIXTURES / "champion-v1.json").read_bytes()


def document():
    """Hidden node 28 reads 27, and output 18 reads 28."""
    nodes = [{"id": name, "bias": 0, "from": [], "weights": []} for name in range(18, 29)]
    nodes[0].update({"from": [28], "weights": [2]})
    nodes[9].update({"from": [0, 9], "weights": [1.5, -4], "bias": 0.25})
    nodes[10].update({"from": [27], "weights": [-1], "bias": 2})
    return {**json.loads(SAVED), "nodes": nodes}


def test_the_inputs_are_own_cells_then_the_others_and_the_empty_board_is_marked():
    assert encode((0b1, 0b110)) == [1] + [0] * 8 + [0, 1, 1] + [0] * 6
    assert encode((0, 0)) == [0] * 9 + [1] * 9


def test_the_forward_pass_runs_nodes_in_order_whatever_the_files_order():
    network = champion_from_data(document()).network
    assert network.forward([1] + [0] * 17)[0] == 2 * (2 - 1.75)
    assert network.forward([1] * 18)[0] == 2 * 2


def test_ties_go_to_the_lowest_empty_cell():
    flat = Network("relu", [(name, 0.0, [], []) for name in range(18, 27)])
    assert flat.move((0, 0)) == 0
    assert flat.move((0, 0b1)) == 1


def test_a_turned_board_gets_the_turned_move_which_is_the_hottest_empty_cell():
    network = read_champion(SAVED).network
    for position in all_positions(CLASSIC)[::61]:
        if moves := CLASSIC.legal_moves(position):
            heat = network.outputs(position)
            assert heat[network.move(position)] == max(heat[cell] for cell in moves)
            turned = [tuple(transform(bits, turn) for bits in position) for turn in symmetries(3)]
            assert (
                len({canonical(symmetries(3), CLASSIC.play(p, network.move(p)))[0] for p in turned})
                == 1
            )


def test_a_champion_refuses_other_games():
    with pytest.raises(ValueError, match="only the classic"):
        read_champion(SAVED).network.choose(make_game("classic", misere=True), (0, 0), Chance(1))


def test_a_file_of_version_1_opens_and_is_written_back_as_version_2():
    expected = SAVED.replace(b"\r\n", b"\n").decode()
    expected = expected.replace('"version": 1,', '"version": 2,\n  "game": "classic",')
    assert write_champion(read_champion(SAVED)) == expected


def test_a_file_of_version_2_names_its_game():
    text = (FIXTURES / "champion-v2.json").read_text()
    champion = read_champion(text)
    assert (champion.network.game, write_champion(champion)) == ("classic-misere", text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_as_an_editor_saves_it_reads_like_the_clean_one(encoding):
    text = json.dumps(json.loads(SAVED), indent="\t", sort_keys=True).replace("\n", "\r\n")
    assert champion_data(read_champion(text.encode(encoding))) == champion_data(
        read_champion(SAVED)
    )


def lone_nodes(count):
    return [{"id": 100 + name, "bias": 0, "from": [], "weights": []} for name in range(count)]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda d: d["nodes"][9].update({"from": [0, 28]}), "cycle through node 2[78]"),
        (lambda d: d["nodes"][10].update({"from": [28]}), "cycle through node 28"),
        (lambda d: d["nodes"][9].update(bias=float("nan")), "NaN"),
        (lambda d: d["nodes"][9].update(bias=1e99), "node 27 .* not a number"),
        (lambda d: d["nodes"][9].update(weights=[1, True]), "node 27 .* not a number"),
        (lambda d: d["nodes"][9].update(weights=[1]), "one weight for each"),
        (lambda d: d["nodes"].pop(9), "from node 27, which is missing"),
        (lambda d: d["nodes"].pop(4), "output node 22 is missing"),
        (lambda d: d["nodes"].append(d["nodes"][0]), "node 18 appears twice"),
        (lambda d: d["nodes"].extend(lone_nodes(300)), "limit of 256 hidden"),
        (lambda d: d["nodes"][1].update({"from": [0] * 8000, "weights": [0] * 8000}), "8000 links"),
        (lambda d: d.update(version=3, nodes=None), "newer version"),
        (lambda d: d.update(format="other"), "not a champion"),
        (lambda d: d.update(activation="eval"), "activation must be one of"),
        (lambda d: d.update(note="x" * MAX_BYTES), "larger than the limit of 1 MB"),
    ],
)
def test_a_bad_file_gets_its_cause(spoil, cause):
    data = document()
    spoil(data)
    with pytest.raises(BadDocument, match=cause):
        read_champion(json.dumps(data).encode())


junk = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 40) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("id"), inner),
    max_leaves=3,
)


@given(st.data(), junk)
def test_any_value_anywhere_is_refused_or_plays(data, value):
    spoilt = document()
    holder = data.draw(st.sampled_from([spoilt, spoilt["nodes"][9], spoilt["nodes"][9]["from"]]))
    holder[data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else [0]))] = value
    try:
        network = champion_from_data(spoilt).network
    except BadDocument:
        return
    assert network.move((0, 1)) in range(1, 9)


def test_the_defaults_and_presets_are_within_the_limits():
    assert set(settings.DEFAULTS) == set(settings.LIMITS) | set(settings.CHOICES)
    assert settings.checked(settings.DEFAULTS) == settings.DEFAULTS
    for name, preset in settings.PRESETS.items():
        assert settings.preset_of(settings.checked(preset)) == name
    assert settings.PRESETS["demo"]["rating_weight"] == 60


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"population": 9}, "population must be a whole number from 10"),
        ({"seed": True}, "seed must be"),
        ({"algorithm": ["neat"]}, "must be one of neat"),
        ({"colour": 1}, "no setting called colour"),
        (dict.fromkeys(settings.GAUNTLET, 0), "at least one opponent"),
        (None, "map of names"),
    ],
)
def test_bad_settings_get_their_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        settings.checked(changes)


def test_a_change_says_what_it_does_to_the_population():
    changes = [{"swiss_rounds": 3}, {"seed": 9}, {"seed": 9, "algorithm": "hyperneat"}]
    found = [settings.consequence(settings.DEFAULTS, settings.checked(each)) for each in changes]
    assert found == ["harmless", "restart", "switch"]
