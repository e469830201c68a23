"""Divides a download among its students, by how its files and folders are laid out."""

from collections import Counter
from collections.abc import Iterator

from engine.handins import handin as handins
from engine.handins.archives import Archives
from engine.handins.bots import bots_among, looks_like_a_bot, why_not_python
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
from engine.handins.tree import File, Folder, Node
from engine.text import _

Found = Iterator[HandIn | Unused]
_SURELY_A_CLASS = 4  # bots under different names, in one folder


class Layout:
    """It rearranges the tree that it is given, so that each student's files are as they were."""

    def __init__(self, archives: Archives) -> None:
        self._archives = archives

    def divide(self, root: Folder) -> Found:
        """Raises ValueError if all that it holds is one zip, and that is refused."""
        folder = self._unwrapped(root)
        if folder.fault and not any(map(platform_label, [folder, *folder.parents])):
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
        others = Folder("", "").hold(node for node in folder.children if node not in taken)
        self._unpack(others)
        yield from _loose_others(
            [node for node in others.children if isinstance(node, File)], taken
        )
        yield from self._folders([node for node in others.children if isinstance(node, Folder)])

    def _labelled(self, group: dict[Node, Label]) -> Found:
        """What a platform has put one student's name on, under the names that it had before."""
        first, label = next(iter(group.items()))
        handin = HandIn(label.student, label.platform, first.path, " ".join(label[:3]))
        work = [node for node in group if group[node].is_work]
        kept: dict[str, Node] = {}
        for node in sorted(work, key=lambda node: -group[node].upload):
            name = group[node].name
            if label.platform == "canvas" and not _is_spelt_out(name, work):
                name = original_name(name)
            later = kept.setdefault(name, node)
            if later is node:
                node.name = name or node.name
            elif isinstance(node, File) and isinstance(later, File):
                yield passed_over(node, later)
            else:
                kept[node.path] = node
        nodes = list(kept.values())
        is_whole = len(nodes) == 1 and isinstance(nodes[0], Folder)
        folder = nodes[0] if is_whole else Folder("", first.path).hold(nodes)
        assert isinstance(folder, Folder)
        yield from self._student(handin, folder)

    def _folders(self, folders: list[Folder]) -> Found:
        """Each is a student's, unless it holds a class of its own, as one for each period would."""
        inner, owners = {}, {}
        for folder in folders:
            try:
                inner[folder] = self._unwrapped(folder)
                owners[folder] = _owners_in(inner[folder])
            except (OSError, ValueError):  # which is said when it is read as a student's
                owners[folder] = set()
        uses = Counter(owner for each in owners.values() for owner in each)
        if len(folders) > 2:  # what most folders have is a file that the assignment asked for
            asked_for = {owner for owner, count in uses.items() if count > len(folders) / 2}
            owners = {folder: each - asked_for for folder, each in owners.items()}
        sizes = [len(each) for folder, each in owners.items() if each or _has_code(folder)]
        least = 2 if sum(size > 1 for size in sizes) > len(sizes) / 2 else _SURELY_A_CLASS
        for folder in folders:
            if (
                folder in inner
                and (len(owners[folder]) >= least or _is_a_class(inner[folder]))
                or is_common(folder.name)
                and len(owners[folder]) == 1
            ):
                yield from self._class(folder, inner[folder])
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
        except OSError as error:
            taken.add(file)
            yield _failed(HandIn(file.stem, "file", file.path), error)
    bots = bots_among(scripts, folder)
    used = {module for bot in bots for module in modules_of(bot)}
    strays = [file for file in scripts if file not in used and modules_of(file).isdisjoint(bots)]
    for file in [*bots, *strays]:
        is_signed = any(each.is_own for each in signatures_in(file.contents()))
        if is_for_a_helper(file.stem) and not looks_like_a_bot(file) and not is_signed:
            continue
        handin = HandIn(file.stem, "file", file.path)
        try:
            yield from handins.from_entry(handin, file, has_own_folder=False)
        except OSError as error:
            yield _failed(handin, error)
        for each in [file, *handin.files.values()]:
            taken.update([each, *each.parents])


def _loose_others(files: list[File], taken: set[Node]) -> Found:
    """A document under a name of its own is taken for that student's hand-in."""
    known = {unnumbered(node.stem) for node in taken}
    by_name: dict[str, list[File]] = {}
    for file in files:
        name = file.stem.removesuffix(".py")
        if file.suffix == ".py":
            yield Unused(file.path, "", _("it has no move function, and no bot imports it"))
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
    return is_document(file) and not is_common(name) and unnumbered(name) not in known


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
    return any(name in words_in(script) for script in scripts)


def _owners_in(folder: Folder) -> set[str]:
    """The names directly in it that could each be a different student's."""
    scripts = _scripts(folder)
    bots = [file for file in scripts if looks_like_a_bot(file)]
    helpers = {module for bot in bots for module in modules_of(bot) - {bot}}
    packages = {parent for module in helpers for parent in module.parents}
    others = [node for node in folder.children if node not in scripts and _has_code(node)]
    stems = [node.stem for node in [*bots, *others] if node not in helpers and node not in packages]
    return {stem for stem in stems if not is_common(stem) or stem != unnumbered(stem)}


def _is_a_class(folder: Folder) -> bool:
    """Whatever the folders beside it are like."""
    if any(map(platform_label, folder.children)):
        return True
    try:
        scripts = _scripts(folder)
        bots = [file for file in scripts if looks_like_a_bot(file)]
        firsts = [each for file in bots for each in signatures_in(file.contents())[:1]]
    except OSError:
        return False
    within = [node for node in folder.children if isinstance(node, Folder) and _has_code(node)]
    if not scripts and sum(not is_common(each.name) for each in within) > 1:
        return True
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
