"""A whole run as versioned bytes. docs/formats.md describes the layout."""

import json
import zlib
from typing import Any

from engine.documents import BadDocument, check_size, check_version, is_number, is_whole, parse
from engine.evolution.behaviour import behaviours_of
from engine.evolution.crowning import crowned, first_champion
from engine.evolution.encodings import EDITION, encoding_for
from engine.evolution.history import MAX_CHAMPIONS, MAX_RECORDS, Record
from engine.evolution.hunter import MAX_PRESSURE, Pressure, no_pressure
from engine.evolution.packing import Reader, pack_count
from engine.evolution.problem import problem_for
from engine.evolution.run import Milestone, Run
from engine.evolution.species import THRESHOLD_RANGE, Population, Species
from engine.players.champion import MAX_GENERATION
from engine.players.training_settings import checked
from engine.text import _

MAGIC = b"tictactoe-population\n"
VERSION = 2
MAX_BYTES = 32_000_000  # before and after decompression
_MAX_HEADER_BYTES = 400_000
_HUGE = 10**15


def write_snapshot(run: Run) -> bytes:
    population = run.population
    header = {
        "settings": dict(sorted(run.settings.items())),
        "edition": run.edition,
        "generation": run.generation,
        "progress": run.milestone,
        "threshold": population.threshold,
        "next_species": population.next_name,
        "species": [[species.name, len(species.members)] for species in population.species],
        "champions": [champion.generation for champion in run.champions[1:]],
        "records": run.records,
    }
    text = json.dumps(header, separators=(",", ":")).encode()
    genomes = [*population.genomes, *(champion.genome for champion in run.champions[1:])]
    parts = [pack_count(len(text)), text, *(part.astype("<f8").tobytes() for part in run.pressure)]
    body = b"".join([*parts, *map(run.encoding.pack, genomes)])
    return MAGIC + pack_count(VERSION) + zlib.compress(body, 1)


def read_snapshot(data: bytes) -> Run:
    """Raises BadDocument with the cause. Champions are audited afresh, not taken on trust."""
    header, reader = _open(data)
    settings = header["settings"]
    encoding = encoding_for(settings["algorithm"], header["edition"])
    pressure = _read_pressure(reader, header["version"])
    species = tuple(
        Species(name, tuple(encoding.read(reader) for _member in range(size)))
        for name, size in header["species"]
    )
    kept = {generation: encoding.read(reader) for generation in header["champions"]}
    reader.finish()
    # Version 1 began with a random genome that nobody met, unless none ever bettered it.
    founder = kept.pop(0, None)
    if founder and header["generation"] and not kept:
        kept[1] = founder
    problem = problem_for(settings["game"])
    rows = behaviours_of(encoding, settings["activation"], list(kept.values()))
    champions = [crowned(problem, *champion, row) for champion, row in zip(kept.items(), rows)]
    return Run(
        settings,
        header["edition"],
        header["generation"],
        Population(species, header["threshold"], header["next_species"]),
        pressure,
        Milestone(*header["progress"]),
        (first_champion(problem), *champions),
        header["records"],
    )


def read_records(data: bytes) -> tuple[Record, ...]:
    """Only the history, which is much quicker to read than the run."""
    records: tuple[Record, ...] = _open(data)[0]["records"]
    return records


def _read_pressure(reader: Reader, version: int) -> Pressure:
    endings, positions = no_pressure()
    endings = reader.array("<f8", endings.size).reshape(endings.shape)
    if version > 1:
        positions = reader.array("<f8", positions.size)
    for part in (endings, positions):
        _require(bool(((part >= 1) & (part <= MAX_PRESSURE)).all()), "pressure")
    return Pressure(endings, positions)


def _open(data: bytes) -> tuple[dict[str, Any], Reader]:
    if not data.startswith(MAGIC):
        raise BadDocument(_("it is not a saved population"))
    version = check_version(Reader(data[len(MAGIC) : len(MAGIC) + 4]).count(), VERSION)
    reader = Reader(inflate(data[len(MAGIC) + 4 :]))
    header = parse(reader.take(reader.count()), _MAX_HEADER_BYTES)
    _require(isinstance(header, dict), "header")
    header = _checked_header(header | {"edition": 1} if version == 1 else header)
    return header | {"version": version}, reader


def inflate(data: bytes) -> bytes:
    inflater = zlib.decompressobj()
    try:
        body = inflater.decompress(data[: MAX_BYTES + 1], MAX_BYTES + 1)
    except zlib.error:
        raise BadDocument(_("it is damaged")) from None
    check_size(max(len(data), len(body)), MAX_BYTES)
    if not inflater.eof:
        raise BadDocument(_("it is cut off"))
    if inflater.unused_data:
        raise BadDocument(_("more data follows the end"))
    return body


def _checked_header(header: Any) -> dict[str, Any]:
    try:
        settings = checked(header.get("settings"))
    except ValueError as error:
        raise BadDocument(_("its settings cannot be used: {cause}", cause=error)) from None
    generation, species = header.get("generation"), header.get("species")
    _require(is_whole(header.get("edition"), 1, EDITION), "edition")
    _require(is_whole(generation, 0, MAX_GENERATION), "generation")
    _require(is_number(header.get("threshold"), *THRESHOLD_RANGE), "threshold")
    _require(_is_census(species, settings["population"]), "species")
    last_name = max(name for name, _size in species)
    _require(is_whole(header.get("next_species"), last_name + 1, _HUGE), "species")
    progress = header.get("progress")
    _require(isinstance(progress, list) and len(progress) == len(Milestone._fields), "progress")
    _require(all(is_whole(number, 0, _HUGE) for number in progress), "progress")
    champions, rows = header.get("champions"), header.get("records")
    _require(_ascend(champions, generation, MAX_CHAMPIONS), "champions")
    _require(isinstance(rows, list), "records")
    _require(all(_is_record(row, settings["population"]) for row in rows), "records")
    _require(_ascend([row[0] for row in rows], generation, MAX_RECORDS), "records")
    return {**header, "settings": settings, "records": tuple(Record(*row) for row in rows)}


def _is_census(species: Any, population: int) -> bool:
    return (
        isinstance(species, list)
        and all(isinstance(pair, list) and len(pair) == 2 for pair in species)
        and all(is_whole(name, 1, _HUGE) and is_whole(size, 1, _HUGE) for name, size in species)
        and len({name for name, _size in species}) == len(species)
        and sum(size for _name, size in species) == population
    )


def _is_record(row: Any, population: int) -> bool:
    return (
        isinstance(row, list)
        and len(row) == len(Record._fields)
        and all(is_number(value, 0, _HUGE) for value in row[:-1])
        and _is_census(row[-1], population)
    )


def _ascend(generations: Any, last: int, limit: int) -> bool:
    return (
        isinstance(generations, list)
        and len(generations) <= limit
        and all(is_whole(generation, 0, last) for generation in generations)
        and generations == sorted(set(generations))
    )


def _require(sound: object, field: str) -> None:
    if not sound:
        raise BadDocument(_('its "{field}" is damaged', field=field))
