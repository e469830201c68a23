"""The two files of `train`, for every algorithm: what was trained, and its history."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .. import files
from ..terminal import tell


@dataclass(frozen=True)
class Destinations:
    out: Path | None
    out_kind: files.Kind
    csv: Path | None
    csv_kind: files.Kind
    force: bool

    def check(self, game: str, game_in: Callable[[bytes], str]) -> None:
        """Before any training. Raises ValueError or OSError with the cause."""
        out, csv, noun = self.out, self.csv, self.out_kind.noun.removeprefix("a ")
        if not (out or csv):
            raise ValueError(f"give --out FILE for the {noun}, --csv FILE for the history, or both")
        if out and csv and os.path.realpath(out) == os.path.realpath(csv):
            raise ValueError("--out and --csv name the same file")
        data = files.check(out, self.out_kind) if out else b""
        if data and not self.force and (other := game_in(data)) != game:
            raise ValueError(f"{out} holds a {noun} of another game, {other}; --force replaces it")
        if csv:
            files.check(csv, self.csv_kind)

    def save(
        self, save_out: Callable[[Path, bool], str] | None, history: Callable[[], str], stop: str
    ) -> None:
        """`stop` says how far it got, if it did not finish.

        Each file is tried even if the other fails, and both before a word is said, since the
        terminal may have closed.
        """
        news, faults = [stop] if stop else [], []
        if self.out and save_out:
            try:
                # Whoever stops a run has not seen what --force would put in the old file's place.
                news.append(save_out(self.out, self.force and not stop))
            except OSError as error:
                faults.append(str(error))
        if self.csv:
            try:
                news.append(self._save_history(self.csv, history(), is_partial=bool(stop)))
            except OSError as error:
                faults.append(str(error))
        for line in news:
            tell(line)
        if faults:
            raise OSError("; ".join(faults))

    def _save_history(self, csv: Path, text: str, is_partial: bool) -> str:
        if not is_partial:
            return f"Wrote the history to {files.save(csv, self.csv_kind, text)}"
        # A file does not say whether it is complete, so any may be.
        kept = f"{csv} may be complete, and was kept"
        return (
            f"Wrote the partial history to {files.save(csv, self.csv_kind, text, lambda _: kept)}"
        )
