"""Packs of puzzles, and the puzzle of the day."""
