"""What bots have printed, as far as it is shown."""

from engine.text import _

_SHOWN = 6000  # characters


class Printout:
    """Either the start of it all, or the latest."""

    def __init__(self, keeps_start: bool = False) -> None:
        self._text, self._is_cut, self._keeps_start = "", False, keeps_start

    def add(self, text: str) -> None:
        if text and not (self._keeps_start and self._is_cut):
            text = self._text + text
            self._is_cut = self._is_cut or len(text) > _SHOWN
            self._text = text[:_SHOWN] if self._keeps_start else text[-_SHOWN:]

    def shown(self) -> str:
        if not self._is_cut:
            return self._text.rstrip("\n")
        if self._keeps_start:
            return self._text + "\n" + _("(The rest is left out.)")
        return _("(The start is left out.)") + "\n" + self._text.rstrip("\n")
