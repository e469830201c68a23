"""Undo, hints, values, reviews, the game tree and shared games."""
