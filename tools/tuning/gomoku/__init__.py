"""Gomoku's network and balanced openings, from games that Numba compiles."""
