"""Finds bots, and whose they are, among files. Nothing here runs one, or runs on MicroPython."""
