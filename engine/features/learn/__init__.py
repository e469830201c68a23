"""The Learn screen: past games, ratings, what to work on, the rules, and opening a game."""
