"""The analysis board, and setting up a position for it."""
