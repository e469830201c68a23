"""The evolving opponent without its page: who plays, when to train, what to save and to draw."""
