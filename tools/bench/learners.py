"""What the matchboxes and Q-learning reach in 5,000 games, and what they cost the page."""

import re
import time
from statistics import mean, median

from engine.learning.course import Course
from engine.learning.file import KINDS
from engine.learning.settings import TEACHERS
from engine.players import LEARNERS, LEARNT_GAMES
from engine.rules import game_from_key

from .seeds import SEEDS, Settings, on_each
from .training import driven, longest_task

GAMES = 5000
_PATIENCE = 300_000  # in milliseconds


def run(long: bool) -> None:
    seeds = SEEDS if long else SEEDS[:2]
    print(f"Learners: after {GAMES:,} games, on each of {len(seeds)} seeds")
    for name in LEARNERS:
        for game in LEARNT_GAMES:
            for teacher in TEACHERS:
                settings = {"algorithm": name, "game": game, "teacher": teacher}
                lines, as_x, as_o, proofs = zip(*on_each(_outcome, settings, seeds))
                proofs = tuple(proof for proof, count in zip(proofs, lines) if not count)
                when = f", first at {min(proofs)} to {max(proofs)} games" if proofs else ""
                print(
                    f"  {name}, {game}, against {teacher}: {len(proofs)} proven{when}; median "
                    f"losing lines {median(lines):,.0f}; loses to a random mover {mean(as_x):.1%} "
                    f"as X (at most {max(as_x):.1%}) and {mean(as_o):.1%} as O",
                    flush=True,
                )
    _on_the_page()


def _on_the_page() -> None:
    print("  On the stage: opened, paced for ten games, at full speed to its stop, and then played")
    with driven() as (driver, browser):
        page = driver.page
        driver.view("")
        page.locator("#stage-game[data-outcome]").wait_for()  # evolution's opening game is over
        for name in LEARNERS:
            browser.start_tracing(categories=["toplevel"])
            page.uncheck("#full-speed")
            page.check(f"[name=learner][value={name}]")
            page.click("#train")
            page.locator("#stage-step b", has_text=re.compile(r"\d\d")).wait_for(timeout=_PATIENCE)
            page.check("#full-speed")
            began = time.perf_counter()
            page.locator("#train", has_not_text="Pause").wait_for(timeout=_PATIENCE)
            seconds, games = time.perf_counter() - began, page.inner_text("#stage-step b")
            page.click("#stage-play")
            while not page.get_attribute("#board", "data-result"):
                if page.get_attribute("#board", "data-turn") == "X":
                    page.locator("[data-cell][data-mark='']").first.click()
                page.wait_for_timeout(500)
            page.click("#look-inside")
            print(
                f"  {name}: {games} games in {seconds:.1f} s; longest task {longest_task(browser)}"
            )


def _outcome(settings: Settings) -> tuple[int, float, float, int]:
    """Its losing lines, its chances of losing as X and as O, and the game of its first proof."""
    learner = KINDS[settings["algorithm"]](game_from_key(settings["game"]), settings["seed"])
    learner.settings["teacher"] = settings["teacher"]
    course, proof = Course(learner), 0
    while learner.games < GAMES:
        for _game in range(min(course.batch, GAMES - learner.games)):
            learner.practise()
        audit = course.audit()
        proof = proof or (0 if audit.losing_lines else learner.games)
    return audit.losing_lines, audit.seats["X"].loss_chance, audit.seats["O"].loss_chance, proof
