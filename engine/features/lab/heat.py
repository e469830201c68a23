"""A network's outputs as a heat map."""

from engine.app.view import Note
from engine.players.network import Network
from engine.rules.match import Match
from engine.text import _, listed, number

HOTTEST = 4


def heat_levels(outputs: "list[float]", match: Match) -> "dict[int, int]":
    """Each empty cell's heat, from 0 for the lowest output among them to HOTTEST."""
    cells = match.legal_moves()
    low, high = min(outputs[cell] for cell in cells), max(outputs[cell] for cell in cells)
    if low == high:
        return dict.fromkeys(cells, HOTTEST)
    return {cell: round(HOTTEST * (outputs[cell] - low) / (high - low)) for cell in cells}


def heat_notes(network: Network, match: Match) -> "dict[int, Note]":
    """What the network makes of the position, for whichever side is to move."""
    if match.result:
        return {}
    outputs, chosen = network.outputs(match.position), network.move(match.position)
    notes = {}
    for cell, level in heat_levels(outputs, match).items():
        text = number(outputs[cell], 2, is_signed=True)
        notes[cell] = Note(text, _("output {output}", output=text), {"data-heat": str(level)})
    notes[chosen].speech = listed([notes[chosen].speech, _("the network's choice")])
    notes[chosen].attributes["data-favourite"] = ""
    return notes
