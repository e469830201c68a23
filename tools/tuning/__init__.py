"""The scripts that made the tuned data in engine/."""
