"""Named runs that nobody plays against, repeated over seeds and compared."""
