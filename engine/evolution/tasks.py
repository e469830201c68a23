"""A generation's decoding and evaluation, cut into tasks that any worker can do."""

import zlib
from typing import Any

import numpy as np

from engine.evolution.arrays import Ints
from engine.evolution.behaviour import WIDTH, tables_of
from engine.evolution.encodings import EDITION, encoding_for
from engine.evolution.encodings.base import AnyEncoding
from engine.evolution.packing import Reader, pack_count
from engine.evolution.positions import EMPTY, OPEN
from engine.evolution.run import Run
from engine.players import ALGORITHMS
from engine.players.network import ACTIVATIONS


def make_tasks(run: Run, parts: int) -> list[bytes]:
    """Genomes are dealt out like cards, because neighbours are kin and cost about the same."""
    genomes = run.population.genomes
    algorithm, activation = run.settings["algorithm"], run.settings["activation"]
    kind = bytes([ALGORITHMS.index(algorithm), run.edition, ACTIVATIONS.index(activation)])
    hands = [genomes[part::parts] for part in range(parts)]
    return [b"".join([kind, pack_count(len(h)), *map(run.encoding.pack, h)]) for h in hands]


def read_task(task: bytes) -> tuple[AnyEncoding, str, list[Any]]:
    """The encoding, activation and genomes to evaluate."""
    reader = Reader(task)
    algorithm, edition, activation = reader.take(3)
    if algorithm >= len(ALGORITHMS) or edition > EDITION or activation >= len(ACTIVATIONS):
        raise ValueError("that is not a task")
    encoding = encoding_for(ALGORITHMS[algorithm], edition)
    return encoding, ACTIVATIONS[activation], [encoding.read(reader) for _ in range(reader.count())]


def stamp(task: bytes) -> bytes:
    """Starts a task's result, so that a stale or misplaced one is noticed."""
    return pack_count(zlib.crc32(task))


def merge_results(stamps: list[bytes], results: list[bytes], size: int) -> Ints:
    """The population's behaviours, in its own order."""
    behaviours = np.empty((size, WIDTH), dtype=np.uint8)
    for part, (expected, result) in enumerate(zip(stamps, results, strict=True)):
        reader, hand = Reader(result), behaviours[part :: len(stamps)]
        if reader.take(len(expected)) != expected:
            raise ValueError(f"result {part} belongs to another task")
        hand[:] = reader.array("u1", hand.size).reshape(hand.shape)
        reader.finish()
    tables = tables_of(behaviours)
    if tables.max() >= EMPTY.shape[1] or not EMPTY[np.arange(OPEN), tables].all():
        raise ValueError("a result holds an illegal move")
    return behaviours
