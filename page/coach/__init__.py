"""The coach: undo, hints, values, review, puzzles, the game tree and shared games."""

from engine.app.coach.coach import Coach
from page.coach.analyst import Analyst
from page.coach.links_panel import LinksPanel
from page.coach.puzzle_panel import PuzzlePanel
from page.coach.review_panel import ReviewPanel
from page.coach.tools import Tools
from page.coach.tree_panel import TreePanel
from page.dom import by_id
from page.features import add_markup, add_styles
from page.shell import Page


def mount(page: Page) -> None:
    add_styles("page/coach/squares.css")
    add_styles("page/coach/panels.css")
    add_markup(by_id("coach"), "page/coach/drawer.html")
    add_markup(by_id("opponent-panels"), "page/coach/cards.html")
    add_markup(by_id("under-board"), "page/coach/tools.html")
    coach = Coach(page.session)
    Tools(page, coach)
    Analyst(page, coach)
    ReviewPanel(page, coach)
    PuzzlePanel(page)
    TreePanel(page, coach)
    LinksPanel(page)
