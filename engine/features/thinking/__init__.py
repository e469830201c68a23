"""How the computer thinks: the game tree, and a search of it that can be watched."""
