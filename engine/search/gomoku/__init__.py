"""Gomoku's search, and the small network that judges its squares."""
