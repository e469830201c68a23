"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict

from engine.app.panels import Choice, Empty, Picture


class Matchup(TypedDict):
    title: str
    rule: str


class Tile(TypedDict):
    picture: Picture
    name: str
    value: str
    label: str
    aim: str
    chosen: bool


class Tiles(TypedDict):
    games: list[Tile]
    has_options: bool
    lines: list[Choice]
    misere_name: str
    misere: bool


class Sheet(TypedDict):
    tiles: Tiles
    opponents: list[Choice]
    has_level: bool
    levels: list[Choice]
    share: str
    share_label: str
    how_it_plays: str
    has_side: bool
    plays_x: bool
    plays_o: bool
    side_note: str
    offers_opening: bool
    has_opening: bool
    opening_note: str


class Players(TypedDict):
    first: str
    second: str
    goals: list[Choice]
    can_restart: bool
    carry_over: str


class Match(TypedDict):
    goal: str
    score: str


class Tally(TypedDict):
    id: str
    name: str
    tone: str
    visit: int
    all_time: int


class Scores(TypedDict):
    tallies: list[Tally]
    has_streak: bool
    streak: int
    best: int
    rating: str
    about_rating: str
    has_no_games: bool
    record: str
    record_name: str
    has_two_sides: bool
    first_side: str
    second_side: str
    speech: str


class Seats(TypedDict):
    own: str
    own_side: str
    other: str
    other_side: str
    other_rating: str
    about: str


class Move(TypedDict):
    number: int
    side: str
    square: str


class Moves(TypedDict):
    rows: list[Move]
    most: int
    is_empty: bool
    tab_index: int


class Challenge(TypedDict):
    text: str
    is_puzzle: bool
    kind: str


class Ending(TypedDict):
    outcome: str | None


class Result(TypedDict):
    verdict: str
    why: str
    standing: str
    again: str
    again_style: str
    step_up: str
    review: str
    review_style: str


class Share(TypedDict):
    label: str
    link: str
    is_unsent: bool
    send: str
    copy_style: str


class Offer(TypedDict):
    lesson: str
    label: str


class Look(TypedDict):
    theme: str
    light_media: str
    dark_media: str


_Sheets = TypedDict("_Sheets", {"score-sheet": Empty}, total=False)


class Panels(_Sheets, total=False):
    matchup: Matchup
    sheet: Sheet
    players: Players
    match: Match
    scores: Scores
    seats: Seats
    moves: Moves
    challenge: Challenge
    ending: Ending
    result: Result
    share: Share
    offer: Offer
    look: Look
