"""Balanced openings for the player's own games."""
