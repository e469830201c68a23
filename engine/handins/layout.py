"""Divides a download among its students, by how its files and folders are laid out."""

import contextlib
from collections import Counter
from collections.abc import Iterator

from engine.handins import handin as handins
from engine.handins.archives import Archives
from engine.handins.bots import bots_among, defines_move, looks_like_a_bot, no_code, why_not_python
from engine.handins.handin import HandIn, Unused, is_document, passed_over, why_unusable
from engine.handins.header import signatures_in
from engine.handins.labels import (
    Label,
    is_common,
    is_for_a_helper,
    labels_in,
    original_name,
    platform_label,
    unnumbered,
)
from engine.handins.own_files import modules_of, words_in
from engine.handins.tree import File, Folder, Node, is_litter

Found = Iterator[HandIn | Unused | None]  # None is only a chance to pause
_SURELY_A_CLASS = 6  # bots under different names, in one folder


class Layout:
    """It rearranges the tree that it is given, so that each student's files are as they were."""

    def __init__(self, archives: Archives) -> None:
        self._archives = archives

    def divide(self, root: Folder) -> Found:
        """Raises ValueError if all that it holds is one zip, and that is refused."""
        folder = self._unwrapped(root)
        if folder.fault:
            raise ValueError(f"{folder.path}: {folder.fault}")
        if _is_one_project(folder):
            names = [each.name for each in [folder, *folder.parents] if each.name]
            if name := next((name for name in names if not is_common(name)), ""):
                yield from self._student(HandIn(name, "folder", folder.path), folder)
                return
        yield from self._class(root, folder)

    def _unwrapped(self, folder: Folder) -> Folder:
        """The first folder within that holds more than one folder or zip, and notes beside it."""
        while True:
            within = [node for node in folder.children if _may_be_work(node)]
            if len(within) != 1 or platform_label(within[0]):
                return folder
            if not isinstance(within[0], Folder) and not _is_zip(within[0]):
                return folder
            self._unpack(folder)
            folder = next(node for node in folder.children if isinstance(node, Folder))

    def _unpack(self, folder: Folder) -> None:
        folder.hold(
            self._archives.unpacked(node) if isinstance(node, File) and _is_zip(node) else node
            for node in folder.children
        )

    def _class(self, outer: Folder, folder: Folder) -> Found:
        """`folder` has the students, and `outer` is that or wraps it."""
        for wrapper in folder.parents[: len(folder.parts_from(outer))]:
            notes = [node for node in wrapper.children if isinstance(node, File)]
            yield from (Unused(file.path, "", why_unusable(file)) for file in notes)
        labels = labels_in(folder.children)
        groups: dict[tuple[str, str, str], dict[Node, Label]] = {}
        for node, label in labels.items():
            groups.setdefault(label[:3], {})[node] = label
        folder.hold(node for node in folder.children if node not in labels)
        for group in groups.values():
            yield from self._labelled(group)

        taken: set[Node] = set()
        yield from _loose_scripts(folder, taken)
        others = [node for node in folder.children if node not in taken]
        files = [node for node in others if isinstance(node, File) and not _is_zip(node)]
        yield from _loose_others(files, taken)
        yield from self._folders(
            [node for node in others if not isinstance(node, File) or _is_zip(node)]
        )

    def _labelled(self, group: dict[Node, Label]) -> Found:
        """What a platform has put one student's name on, under the names that it had before."""
        first, label = next(iter(group.items()))
        student_id = "" if label.platform == "classroom" else " ".join(label[:3])
        handin = HandIn(label.student, label.platform, first.path, student_id)
        work = [node for node in group if group[node].is_work and not is_litter(group[node].name)]
        kept: dict[str, Node] = {}
        for node in sorted(work, key=lambda node: -group[node].upload):
            name = group[node].name
            if label.platform == "canvas" and not _is_spelt_out(name, work):
                name = original_name(name)
            later = kept.setdefault(name, node)
            if later is node:
                node.name = name or node.name
            elif isinstance(node, File) and isinstance(later, File):
                yield passed_over(node.path, later.path)
            else:
                kept[node.path] = node
        nodes = list(kept.values())
        is_whole = len(nodes) == 1 and isinstance(nodes[0], Folder)
        folder = nodes[0] if is_whole else Folder("", first.path).hold(nodes)
        assert isinstance(folder, Folder)
        yield from self._student(handin, folder)

    def _folders(self, nodes: list[Node]) -> Found:
        """Each folder or zip is a student's, unless it holds a whole class, as a period's does."""
        inner: dict[Folder, Folder] = {}
        owners: dict[Folder, set[str]] = {}
        for node in nodes:
            folder = self._archives.unpacked(node) if isinstance(node, File) else node
            assert isinstance(folder, Folder)
            owners[folder] = set()
            with contextlib.suppress(OSError):  # which is said when it is read as a student's
                within = self._unwrapped(folder)
                inner[folder], owners[folder] = within, _owners_in(within)
            yield None
        if len(owners) > 2:  # what most of them have is a file that the assignment asked for
            uses = Counter(owner for each in owners.values() for owner in each)
            asked_for = {owner for owner, count in uses.items() if count > len(owners) / 2}
            owners = {folder: each - asked_for for folder, each in owners.items()}
        sizes = [len(each) for folder, each in owners.items() if each or _has_code(folder)]
        share = sum(size > 1 for size in sizes) / max(len(sizes), 1)
        for folder, own in owners.items():
            if folder in inner and _is_a_class(folder, inner[folder], len(own), share):
                yield from self._class(folder, inner[folder])
            elif is_common(folder.name) and not folder.fault and not _has_code(folder):
                yield Unused(folder.path, "", no_code())
            else:
                yield from self._student(HandIn(folder.name, "folder", folder.path), folder)

    def _student(self, handin: HandIn, folder: Folder) -> Found:
        try:
            while not any(
                file.suffix == ".py" and looks_like_a_bot(file) for file in folder.files()
            ):
                with_zips = dict.fromkeys(file.parent for file in folder.files() if _is_zip(file))
                if not with_zips:
                    break
                for each in with_zips:
                    self._unpack(each)
            yield from handins.from_folder(handin, folder)
        except (OSError, ValueError) as error:
            yield _failed(handin, error)


def _failed(handin: HandIn, error: Exception) -> HandIn:
    handin.entry, handin.cause = "", getattr(error, "strerror", None) or str(error)
    return handin


def _loose_scripts(folder: Folder, taken: set[Node]) -> Found:
    """Those directly in a class's folder. It adds whatever they use to `taken`."""
    scripts = []
    for file in _scripts(folder):
        try:
            modules_of(file)
            scripts.append(file)
            yield None
        except OSError as error:
            taken.add(file)
            yield _failed(HandIn(file.stem, "file", file.path), error)
    bots = bots_among(scripts, folder)
    used = {module for bot in bots for module in modules_of(bot)}
    for file in [*bots, *(file for file in scripts if file not in used)]:
        is_signed = any(each.is_own for each in signatures_in(file.contents()))
        is_a_test = file not in bots and not modules_of(file).isdisjoint(bots)
        is_a_helper = is_for_a_helper(file.stem) and not looks_like_a_bot(file)
        if (is_a_test or is_a_helper) and not is_signed:
            continue
        handin = HandIn(file.stem, "file", file.path)
        try:
            yield from handins.from_entry(handin, file, has_own_folder=False)
        except OSError as error:
            yield _failed(handin, error)
        taken.update([file, *handin.files.values()])
    for each in {parent for file in taken for parent in file.parents if parent.parent is folder}:
        if each is not folder and not _has_own_bot(
            each
        ):  # or it is a classmate's, and borrowed from
            taken.add(each)


def _has_own_bot(folder: Folder) -> bool:
    try:
        return any(file.suffix == ".py" and defines_move(file) for file in folder.files())
    except (OSError, ValueError):
        return True


def _loose_others(files: list[File], taken: set[Node]) -> Found:
    """A document under a name of its own is taken for that student's hand-in."""
    known = {unnumbered(node.stem) for node in taken}
    by_name: dict[str, list[File]] = {}
    for file in files:
        name = file.stem.removesuffix(".py")
        if file.suffix == ".py":
            yield handins.stray(file.path)
        elif why_not_python(file) and name not in known or _is_named_work(file, name, known):
            by_name.setdefault(name, []).append(file)
        else:
            yield Unused(file.path, "", why_unusable(file))
    for name, own in by_name.items():
        handin = HandIn(name, "file", own[0].path)
        try:
            yield handins.from_other(handin, own)
        except OSError as error:
            yield _failed(handin, error)


def _is_named_work(file: File, name: str, known: set[str]) -> bool:
    if is_common(name) or unnumbered(name) in known:
        return False
    try:
        return is_document(file) or (file.suffix in ("", ".txt") and defines_move(file))
    except OSError:
        return False


def _scripts(folder: Folder) -> list[File]:
    return [node for node in folder.children if isinstance(node, File) and node.suffix == ".py"]


def _is_zip(node: Node) -> bool:
    return isinstance(node, File) and node.suffix == ".zip"


def _is_code(node: Node) -> bool:
    return isinstance(node, File) and (node.suffix in (".py", ".zip") or bool(why_not_python(node)))


def _has_code(node: Node) -> bool:
    try:
        return any(map(_is_code, node.files() if isinstance(node, Folder) else [node]))
    except (OSError, ValueError):
        return True


def _may_be_work(node: Node) -> bool:
    if isinstance(node, Folder) or _is_code(node) or platform_label(node):
        return True
    return is_document(node) and not is_common(node.stem)


def _is_spelt_out(name: str, work: list[Node]) -> bool:
    """Whether the student's code has it so, as it would for data that was always book-1.txt."""
    if name.lower().endswith(".py") or name == original_name(name):
        return False
    scripts = [node for node in work if isinstance(node, File) and node.suffix == ".py"]
    try:
        return any(name in words_in(script) for script in scripts)
    except OSError:  # which is said when it is read as a student's
        return False


def _owners_in(folder: Folder) -> set[str]:
    """The names directly in it that could each be a different student's."""
    scripts = _scripts(folder)
    bots = [file for file in scripts if looks_like_a_bot(file)]
    helpers = {module for bot in bots for module in modules_of(bot) - {bot}}
    packages = {parent for module in helpers for parent in module.parents}
    others = [node for node in folder.children if node not in scripts and _has_code(node)]
    stems = [node.stem for node in [*bots, *others] if node not in helpers and node not in packages]
    return {stem for stem in stems if not is_common(stem) or stem != unnumbered(stem)}


def _is_a_class(outer: Folder, folder: Folder, owners: int, share: float) -> bool:
    """`outer` wraps it, and that `share` of the folders beside it could have several owners too."""
    if owners >= _SURELY_A_CLASS or any(map(platform_label, folder.children)):
        return True
    if owners == 1 and is_common(outer.name):  # such as late/ada.py
        return True
    if owners > 1 and (share > 0.5 or (share == 0.5 and not _scripts(folder))):
        return True
    bots = [file for file in _scripts(folder) if looks_like_a_bot(file)]
    firsts = [each for file in bots for each in signatures_in(file.contents())[:1]]
    return len({each.name.casefold() for each in firsts if each.is_own}) > 1


def _is_one_project(folder: Folder) -> bool:
    """Whether all that was given is one student's folder."""
    try:
        bots = [file for file in _scripts(folder) if looks_like_a_bot(file)]
        found = list(bots_among(bots or _scripts(folder), folder))
        others = [node for node in folder.children if isinstance(node, Folder) and _has_code(node)]
        packages = {parent for bot in found for each in modules_of(bot) for parent in each.parents}
        return (
            len(found) == 1
            and is_common(found[0].stem)
            and not _owners_in(folder)
            and not labels_in(folder.children)
            and all(each in packages or is_for_a_helper(each.name) for each in others)
        )
    except OSError:
        return False
