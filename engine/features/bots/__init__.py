"""The player's own bots: writing, playing and auditing them, and the arena."""
