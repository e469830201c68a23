"""Guided games of about a minute, which teach a rule by playing it."""
