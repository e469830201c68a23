"""The computer's searched moves in the big games."""
