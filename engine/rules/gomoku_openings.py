"""Gomoku's balanced openings. They are in the text file of the same name."""

from engine.rules.game import Game


def listed(game: Game) -> "list[str]":
    with open(__file__.rpartition(".")[0] + ".txt", "rb") as file:
        lines = [line.strip() for line in file.read().split(b"\n")]
    return [line.decode() for line in lines if line and not line.startswith(b"#")]
