"""All the names of other features' items that a backup looks into.

Importing them would download those features too, so a test holds them to the manifest.
"""

from engine.text import N_

BOTS = "bots/"
CLASSES = "classes/stamps"
LADDER = "ladder"
LEARNERS = "learners/"
REMOTE_GAMES = "remote-games"
REMOTE_PEOPLE = "remote-people"
PRIVATE = {"remote": "password"}  # by item, a field that stays out of exports
# What an import's question calls the items that it does not count.
LISTED = (
    (N_("puzzle progress"), ("puzzles",)),
    (N_("ladder progress"), (LADDER,)),
    (N_("a rating"), ("rating", "rating-misere", "ratings")),
    (N_("assignments that you have set"), ("assignments",)),
    (N_("an arena's results"), ("arena-results", "arena-games")),
    (N_("two players' names and matches"), ("players", "pairs")),
    (N_("invites to live games"), ("remote-rooms",)),
)
