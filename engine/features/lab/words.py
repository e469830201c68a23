"""Shares, times and file names, as the lab writes them."""

from engine.text import _, number


def percent(share: float) -> str:
    """Never rounds a real chance down to nothing."""
    if 0 < share < 0.001:
        return _("under {share}%", share=0.1)
    return _("{share}%", share=number(share * 100, 1) if 0 < share < 0.1 else round(share * 100))


def duration(seconds: float) -> str:
    if seconds < 120:
        return _("{n} s", n=number(seconds, 1) if seconds < 10 else round(seconds))
    return _("{n} min", n=round(seconds / 60))
