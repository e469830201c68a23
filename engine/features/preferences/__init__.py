"""The Settings screen: pieces, sound and theme."""
