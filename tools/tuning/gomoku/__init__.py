"""Gomoku's generated data: its network, balanced openings and puzzles."""
