"""Reads a class's download: who handed in what, and what cannot be used."""

from typing import NamedTuple

from engine.handins.archives import ALL_ZIPS, MAX_ENTRIES, Archives
from engine.handins.handin import HandIn, Unused, passed_over, stray
from engine.handins.header import Signature, tidy_name
from engine.handins.labels import is_common, is_for_a_helper, words_of
from engine.handins.layout import Found, Layout
from engine.handins.tree import Folder, too_many_files
from engine.names import sort_key
from engine.text import _

MAX_STUDENTS = 2000


class Download(NamedTuple):
    students: list[HandIn]  # by name
    unused: list[Unused]


def handins_in(root: Folder, archives: Archives) -> Found:
    """Raises ValueError with the cause if the whole is refused.

    The students' files can be read until `archives` is closed.
    """
    students = unused = 0
    for found in Layout(archives).divide(root):
        students += isinstance(found, HandIn)
        unused += isinstance(found, Unused)
        if students > MAX_STUDENTS:
            raise ValueError(_("it has over {n} students", n=MAX_STUDENTS))
        if unused > ALL_ZIPS * MAX_ENTRIES:
            raise ValueError(too_many_files(ALL_ZIPS * MAX_ENTRIES))
        yield found


def download_of(found: list[HandIn | Unused | None]) -> Download:
    """From all that `handins_in` gave, since a name is judged beside the others."""
    handins = [each for each in found if isinstance(each, HandIn)]
    unused = [each for each in found if isinstance(each, Unused)]
    _name(handins)
    handins = _once_each(handins, unused)
    handins.sort(key=lambda each: (sort_key(each.name), each.source))
    failed = [
        Unused(each.source, each.name, each.cause, each.id) for each in handins if not each.entry
    ]
    return Download([each for each in handins if each.entry], failed + sorted(set(unused)))


def _name(handins: list[HandIn]) -> None:
    """By its header, unless that has a name which came with the starter or with a copy."""
    signers: dict[str, list[HandIn]] = {}
    for handin in handins:
        handin.name = tidy_name(handin.name) or "?"
        for name in {each.name for each in handin.signatures}:
            signers.setdefault(name, []).append(handin)
    borrowed = {name: _Signers(name, each) for name, each in signers.items()}
    for handin in handins:
        own = [each for each in handin.signatures if not borrowed[each.name].deny(each, handin)]
        if own:
            handin.name, handin.named_by = own[0].name, "header"


class _Signers:
    """The hand-ins that have one name in their headers."""

    def __init__(self, name: str, handins: list[HandIn]) -> None:
        self._count = len({each.name for each in handins})  # that the layout tells apart
        self._has_owner = any(_are_alike(name, each.name) for each in handins)

    def deny(self, signature: Signature, handin: HandIn) -> bool:
        """Two may well be namesakes, and bot(1).py is no better a name than any."""
        if self._count < 2 or _are_alike(signature.name, handin.name):
            return False
        is_borrowed = self._count > 2 or (self._has_owner and handin.named_by != "file")
        return not signature.is_own or (is_borrowed and not is_common(handin.name))


def _are_alike(signed: str, label: str) -> bool:
    """As Ada Lovelace is to ada_bot and to lovelaceada."""
    words = words_of(signed)
    is_run_together = bool(words) and all(word in label.lower() for word in words)
    return is_run_together or any(len(word) > 2 for word in words & words_of(label))


def _once_each(handins: list[HandIn], unused: list[Unused]) -> list[HandIn]:
    """Only a platform's number shows two different hand-ins to be one student's. Then the later
    counts, if it can be used. Otherwise both stay, since two students may have one name."""
    kept: dict[object, HandIn] = {}
    with_bots = {handin.name for handin in handins if handin.has_bot}
    for handin in handins:
        stem = handin.entry.rpartition(".")[0]
        if not (handin.id or handin.has_bot) and handin.name in with_bots and is_for_a_helper(stem):
            unused.append(stray(handin.source))
            continue
        key = handin.id or (handin.name, handin.digest or handin.source)
        earlier = kept.setdefault(key, handin)
        if earlier is handin:
            continue
        is_better = handin.digest != earlier.digest and bool(handin.entry)
        kept[key], other = (handin, earlier) if is_better else (earlier, handin)
        if other.source != kept[key].source:
            unused.append(passed_over(other.source, kept[key].source))
    return list(kept.values())
