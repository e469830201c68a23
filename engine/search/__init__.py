"""The opponents for the big games. Pure Python, for the worker and the command line."""
