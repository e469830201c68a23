"""Neuroevolution of classic-game players. Runs in workers and tools, never on the page."""
