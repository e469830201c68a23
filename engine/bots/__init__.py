"""Bots that people write: running one, auditing and marking it, and the arena's bookkeeping.

What `session.py` imports runs a bot's code, so it stays in the sandbox. The page has `client.py`.
"""
