"""The players of the library and the command line, and the processes that they think in."""
