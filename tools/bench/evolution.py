"""How strong the evolved opponent gets, by exact audit. A seed gives one run, so none is timed."""

from dataclasses import replace
from functools import partial
from math import inf
from statistics import mean, median
from typing import NamedTuple

from engine.evolution import trainer
from engine.evolution.behaviour import tables_of
from engine.evolution.fitness import fitness_of
from engine.evolution.gauntlet import play_gauntlet
from engine.evolution.problem import OPPONENTS
from engine.evolution.run import Run
from engine.evolution.species import select
from engine.players import ALGORITHM_TITLES, ALGORITHMS
from engine.players.training_settings import PRESETS

from .ablation import Ablation, ablation
from .seeds import SEEDS, Settings, on_each

_LIMIT = 500  # generations
_EARLY = 50
_MIXES: dict[str, Settings] = {
    "default": {},
    "no tournament": {"rating_weight": 0},
    "demo preset": PRESETS["demo"],
}
_MIX_LIMIT = 200


class Outcome(NamedTuple):
    proven_at: float  # infinity if it never was
    losing_lines: int
    early_loss_chance: float  # to a random mover
    ablations: tuple[Ablation, Ablation]  # early, and at the end


def run(long: bool) -> None:
    some = SEEDS[:10] if long else SEEDS[:2]
    print(f"Evolution: generations to zero losing lines, on seeds from {SEEDS[0]}")
    _print_proofs("NEAT", on_each(outcome, {}, SEEDS if long else SEEDS[:4]))
    _print_proofs("NEAT, misère", on_each(outcome, {"game": "classic-misere"}, some))
    for algorithm in ALGORITHMS[1:]:
        seeds = SEEDS if long and algorithm == "des-hyperneat" else some
        outcomes = on_each(outcome, {"algorithm": algorithm}, seeds)
        _print_proofs(ALGORITHM_TITLES[algorithm], outcomes)
        ours = median(each.early_loss_chance for each in outcomes)
        print(f"    At generation {_EARLY} it loses {ours:.2%} to a random mover")
        _print_ablations(outcomes)
    for mix, settings in _MIXES.items():
        outcomes = on_each(partial(outcome, limit=_MIX_LIMIT), settings, some)
        _print_proofs(f"NEAT for {_MIX_LIMIT} generations, {mix}", outcomes)
        swayed = mean(on_each(swayed_by_tournament, settings, some))
        print(f"    The tournament chooses {swayed:.1%} of the parents in the first {_EARLY}")


def outcome(settings: Settings, limit: int = _LIMIT) -> Outcome:
    early = _trained(trainer.start(settings), _EARLY)
    last = _trained(early, limit)
    return Outcome(
        proven_at=last.unbeatable_at or inf,
        losing_lines=sum(last.champion.audit.losing_lines),
        early_loss_chance=mean(early.champion.audit.loss_chance),
        ablations=(ablation(early), ablation(last)),
    )


def swayed_by_tournament(settings: Settings) -> float:
    """The mean share of a generation's parents that the gauntlet alone would not have chosen."""
    run, shares = trainer.start(settings), []
    for _ in range(_EARLY):
        field = trainer.evaluate(run)
        games = play_gauntlet(run.problem, tables_of(field), list(OPPONENTS))
        parents, otherwise = (
            set(select(run.population, fitness_of(judged, field, games)).parents)
            for judged in (run, replace(run, settings=run.settings | {"rating_weight": 0}))
        )
        shares.append(len(parents - otherwise) / len(parents))
        run = trainer.advance(run, field)
    return mean(shares)


def _trained(run: Run, generation: int) -> Run:
    while run.generation < generation and run.unbeatable_at is None:
        run = trainer.step(run)
    return run


def _print_proofs(title: str, outcomes: list[Outcome]) -> None:
    proofs = [each.proven_at for each in outcomes]
    seeds = ", ".join(
        f"{each.losing_lines} lines left" if each.losing_lines else f"{each.proven_at:g}"
        for each in outcomes
    )
    reached = sum(at < inf for at in proofs)
    print(f"  {title}: {reached} of {len(proofs)}, median {median(proofs):g} ({seeds})", flush=True)


def _print_ablations(outcomes: list[Outcome]) -> None:
    stages = zip(*(each.ablations for each in outcomes))
    for when, ablations in zip((f"At generation {_EARLY}", "At the end"), stages):
        whole, no_hidden, no_direct = map(median, zip(*ablations))
        print(
            f"    {when}, median losing lines: {whole:g}; without hidden neurons {no_hidden:g}; "
            f"without direct links {no_direct:g}"
        )
