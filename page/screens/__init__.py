"""The markup and styles of each feature, in a folder of the same name."""
