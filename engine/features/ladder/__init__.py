"""The ladder of characters, on Challenges."""
