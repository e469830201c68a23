"""What the Lab's stage shows of a run: its curve, and a champion in full."""

from engine.evolution.behaviour import tables_of
from engine.evolution.encodings.neat import Neat
from engine.evolution.encodings.substrate import HasSubstrate
from engine.evolution.history import ChampionGenome
from engine.evolution.run import Run
from engine.evolution.substrate_picture import sheets_of
from engine.evolution.trainer import playable
from engine.messages import Portrait, RunCourse
from engine.players.network import FIRST_HIDDEN


def course_of(run: Run) -> RunCourse:
    lines = {record.generation: record.losing_lines for record in run.records}
    # A long run keeps only some of its records, but a champion knows its own generation.
    lines |= {each.generation: sum(each.audit.losing_lines) for each in run.champions}
    points: list[tuple[int, int]] = []
    for point in sorted(lines.items()):
        if not points or point[1] != points[-1][1]:
            points.append(point)
    marks = {
        name: (champion.generation, lines[champion.generation])
        for champion in reversed(run.champions)
        for name in champion.milestones
    }
    return {"points": points, "marks": marks, "champions": [c.generation for c in run.champions]}


def portrait_of(run: Run, champion: ChampionGenome) -> Portrait:
    network = playable(run, champion).network
    earlier = run.champions[max(run.champions.index(champion) - 1, 0)]
    innovations, known = _innovations(run, champion), set(_innovations(run, earlier))
    sheets = []
    if champion.genome is not None and isinstance(run.encoding, HasSubstrate):
        sheets = sheets_of(run.encoding.substrate(champion.genome))
    return {
        "generation": champion.generation,
        "table": "".join(map(str, tables_of(champion.behaviour).tolist())),
        "activation": network.activation,
        "neurons": network.neurons,
        "innovations": innovations,
        "new": [name for name, each in enumerate(innovations, FIRST_HIDDEN) if each not in known],
        "sheets": [sheet for sheet in sheets if sheet["kind"] == "hidden"],
    }


def _innovations(run: Run, champion: ChampionGenome) -> list[int]:
    """Of NEAT's hidden neurons, in running order."""
    if champion.genome is None or not isinstance(run.encoding, Neat):
        return []
    topology = champion.genome.topology
    numbers: list[int] = topology.hidden[topology.order].tolist()
    return numbers
