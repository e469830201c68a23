"""Tic-tac-toe and its bigger games, as a library and a command line."""
