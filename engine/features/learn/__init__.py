"""The Learn screen: the player's games, what to work on, and opening a game."""
