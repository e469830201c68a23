"""The arena: a tournament among bots, levels, champions and learners."""
