"""Every feature: where its code is, what it needs, which addresses it opens, and what it saves.

The frame, the build and the tests know of a feature only from here.
"""

from engine.features.play.opponents import OPPONENTS as OPPONENTS
from engine.text import N_

IMPORTING = "importing"  # an item that stands while a backup is being restored


class Entry:
    """Each list is a text of words."""

    def __init__(
        self,
        path: str,  # of its class, in engine.features
        builds_on: str = "",  # features whose code or markup it uses
        needs: str = "",  # features that its constructor is handed, under their names
        section: "tuple[str, str] | None" = None,  # the name and title of one whose top it fills
        views: str = "",  # "learn/tree" is the address ?screen=learn&view=tree
        links: str = "",  # "moves" is an address that ends in #moves=...
        items: str = "",  # of the small saves
        starts_with: str = "",  # items that make it load at the start, if they are saved
        scores: str = "",  # items that its `reset_scores` clears
    ) -> None:
        self.module, _, self.class_name = ("engine.features." + path).rpartition(".")
        self.folder, self.section = path.partition(".")[0], section
        self.is_built_in = self.folder in ("play", "offline")  # it comes with the first load
        self.needs, self.views, self.links = needs.split(), views.split(), links.split()
        self.items, self.starts_with = items.split(), starts_with.split()
        self.scores, self.loads_first = scores.split(), builds_on.split() + self.needs


FEATURES = {
    "matchup": Entry("play.matchup.Matchup", items="settings games last-game players pairs"),
    "scores": Entry("play.scoreboard.Scoreboard", items="scores run ratings"),
    "ending": Entry("play.result_card.ResultCard"),
    "game_card": Entry("play.game_card.GameCard"),
    "next_challenge": Entry("play.next_challenge.NextChallenge"),
    "feedback": Entry("play.feedback.Feedback"),
    "keys": Entry("play.keys.Keys"),
    "offer": Entry("play.lesson_offer.LessonOffer", items="lessons"),
    "sharing": Entry("play.sharing.Sharing"),
    "offline": Entry("offline.feature.Offline"),
    "persistence": Entry("offline.persistence.Persistence"),
    "search": Entry("search.feature.Searcher"),
    "openings": Entry("openings.feature.Openings", needs="matchup"),
    "chooser": Entry("chooser.feature.Chooser"),
    "large_board": Entry("large_board.feature.LargeBoard"),
    "coach": Entry("coach.feature.Coach", links="moves", items="coach"),
    "learn": Entry(
        "learn.feature.Learn",
        builds_on="coach chooser",
        section=("learn", N_("Learn")),
        items="history",
    ),
    "analysis": Entry(
        "analysis.feature.Analyser",
        builds_on="chooser",
        needs="coach",
        views="learn/review learn/analysis learn/mistakes learn/setup",
    ),
    "thinking": Entry("thinking.feature.Thinking", needs="coach", views="learn/tree learn/search"),
    "lessons": Entry("lessons.feature.Lessons", builds_on="coach", views="learn/lesson"),
    "puzzles": Entry(
        "puzzles.feature.Puzzles", needs="coach", views="challenges/calendar", items="puzzles"
    ),
    "ladder": Entry(
        "ladder.feature.Ladder",
        needs="puzzles",
        section=("challenges", N_("Challenges")),
        items="ladder",
    ),
    "training": Entry(
        "training.feature.Training", needs="persistence", items="training rating rating-misere"
    ),
    "learners": Entry("learners.feature.Learners", items="learners"),
    "lab": Entry(
        "lab.feature.Lab",
        builds_on="chooser",
        needs="training sharing learners",
        section=("lab", N_("Lab")),
        items="stage",
    ),
    "experiments": Entry(
        "experiments.feature.Experiments", builds_on="chooser", needs="lab training persistence"
    ),
    "shared_network": Entry("shared_network.feature.SharedNetworks", links="network"),
    "bots": Entry(
        "bots.feature.Bots",
        builds_on="lab chooser",
        needs="training offline sharing",
        views="lab/bots lab/bot lab/loss lab/teach",
        links="assignment",
        items="bots assignments student tutorial",
    ),
    "arena": Entry(
        "arena.feature.Arena",
        builds_on="lab training chooser",
        needs="bots",
        views="lab/arena lab/projector lab/knockout",
        items="arena arena-results arena-games",
    ),
    "classroom": Entry(
        "classroom.feature.Classroom",
        builds_on="lab training chooser",
        needs="bots persistence",
        views="lab/class",
        items="classes classroom",
    ),
    "friends": Entry(
        "friends.feature.Friends",
        needs="sharing",
        links="play join invite reply",
        items="remote remote-games remote-rooms remote-people remote-forgotten",
        starts_with="remote-games",
        scores="remote-people remote-games",
    ),
    "preferences": Entry(
        "preferences.feature.Preferences", links="language", items="preferences pieces"
    ),
    "backup": Entry(
        "backup.feature.Backup",
        builds_on="preferences",
        needs="offline",
        section=("settings", N_("Settings")),
        links="restored",
        starts_with=IMPORTING,
    ),
}

# The same facts, by what is looked up.
SECTIONS = {"play": (N_("Play"), "")}  # the title of each, and the feature that fills its top
SECTIONS.update({e.section[0]: (e.section[1], name) for name, e in FEATURES.items() if e.section})
VIEWS = {view: name for name, entry in FEATURES.items() for view in entry.views}
LINKS = {link: name for name, entry in FEATURES.items() for link in entry.links}
ITEMS = [item for entry in FEATURES.values() for item in entry.items]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import panels as frame
    from engine.features.analysis import panels as analysis
    from engine.features.arena import panels as arena
    from engine.features.backup import panels as backup
    from engine.features.bots import panels as bots
    from engine.features.chooser import panels as chooser
    from engine.features.classroom import panels as classroom
    from engine.features.coach import panels as coach
    from engine.features.experiments import panels as experiments
    from engine.features.friends import panels as friends
    from engine.features.lab import panels as lab
    from engine.features.ladder import panels as ladder
    from engine.features.large_board import panels as large_board
    from engine.features.learn import panels as learn
    from engine.features.learners import panels as learners
    from engine.features.lessons import panels as lessons
    from engine.features.offline import panels as offline
    from engine.features.play import panels as play
    from engine.features.preferences import panels as preferences
    from engine.features.puzzles import panels as puzzles
    from engine.features.shared_network import panels as shared_network
    from engine.features.thinking import panels as thinking
    from engine.features.training import panels as training

    class Panels(
        frame.Panels,
        analysis.Panels,
        arena.Panels,
        backup.Panels,
        bots.Panels,
        chooser.Panels,
        classroom.Panels,
        coach.Panels,
        experiments.Panels,
        friends.Panels,
        lab.Panels,
        ladder.Panels,
        large_board.Panels,
        learn.Panels,
        learners.Panels,
        lessons.Panels,
        offline.Panels,
        play.Panels,
        preferences.Panels,
        puzzles.Panels,
        shared_network.Panels,
        thinking.Panels,
        training.Panels,
    ):
        """All that a view can hold."""
