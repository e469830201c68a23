"""Shares and times, as the lab writes them."""

from engine.text import _


def percent(share: float) -> str:
    """Never rounds a real chance down to nothing."""
    if 0 < share < 0.001:
        return _("under 0.1%")
    return _("{share}%", share=f"{share * 100:.1f}" if 0 < share < 0.1 else round(share * 100))


def duration(seconds: float) -> str:
    if seconds < 120:
        return _("{n} s", n=f"{seconds:.1f}" if seconds < 10 else round(seconds))
    return _("{n} min", n=round(seconds / 60))
