"""The screen that reviews and analyses, the puzzles made of a game's mistakes, and setting up."""
