"""Tic-tac-toe without a page: no DOM, no clock, no storage and no global randomness."""
