"""The arena, whose screens for a projector take the whole window and its keys."""
