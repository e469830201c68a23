"""Ratings and tournament pairing."""
