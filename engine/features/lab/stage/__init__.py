"""The Lab's stage: a game, the learner that plays it, and its curve."""
