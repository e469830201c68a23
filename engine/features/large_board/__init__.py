"""Playing on a board whose squares are smaller than a finger, and too many to recite."""
