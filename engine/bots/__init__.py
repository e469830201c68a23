"""Bots that people write: running one, auditing it, and the arena's bookkeeping.

The page imports `forfeit` and `arena`. The rest runs a bot's code, so it stays in the sandbox.
"""
