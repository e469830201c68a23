"""Everything that is saved, as one file."""
