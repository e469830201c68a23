"""The players that a folder gives an arena: every bot in it, whoever's it is."""

from pathlib import Path

from engine.handins import tree
from engine.handins.bots import PROJECT_NAMES, bots_among, no_code, why_not_python
from engine.handins.tree import File, Folder, Node


def bots_in(folder: Folder) -> tuple[dict[File, bool], dict[Node, str]]:
    """Each bot's file, there or in the folders within, and whether it has its folder to itself.

    Then whatever else may have been handed in as a bot, and why it is none.
    """
    files, unfit = _files_by_student(folder)
    scripts = [file for file in files if file.suffix == ".py"]
    if max(len(scripts), len(folder.children)) > tree.MAX_FILES:
        return {}, {folder: tree.too_many_files(tree.MAX_FILES) + "; name the bots in it"}
    bots = bots_among(scripts, folder)
    beside = [bot for bot in bots if bot.parent is folder]
    if any(bots[bot] for bot in beside if bot.name in PROJECT_NAMES):  # the rest is that bot's own
        return bots, {}
    with_code = {parent for script in scripts for parent in script.parents} - {folder}
    for file in files:
        is_beside_code = file.parent in with_code or file.parent.file(file.stem + ".py") in bots
        if not is_beside_code and (cause := _why_not_python(file)):
            unfit[file] = cause
    if not beside:  # or else a folder may well hold its data
        known = set[Node](with_code).union(unfit, *(node.parents for node in unfit))
        empty = [node for node in folder.children if isinstance(node, Folder) and node not in known]
        unfit |= dict.fromkeys(empty, no_code())
    in_order = dict(sorted(unfit.items(), key=lambda item: item[0].parts_from(folder)))
    return bots, in_order if bots or unfit else {folder: no_code()}


def why_unfit(path: Path) -> str:
    """Of a file that is not Python, unless it may be meant as a champion."""
    file = File(path.name, str(path), 16, lambda: path.open("rb"))
    if cause := _why_not_python(file):
        return cause
    may_be_json = file.suffix == ".json" or b"{" in file.contents()
    return "" if may_be_json else "it is neither a .py file nor a champion"


def _why_not_python(file: File) -> str:
    return "it is an archive; unpack it" if file.suffix == ".zip" else why_not_python(file)


def _files_by_student(folder: Folder) -> tuple[list[File], dict[Node, str]]:
    """A folder within it that cannot be looked through costs only itself."""
    files = [node for node in folder.children if isinstance(node, File)]
    unfit: dict[Node, str] = {}
    for node in folder.children:
        try:
            files += node.files() if isinstance(node, Folder) else []
        except (ValueError, OSError) as error:
            unfit[node] = str(error)
    return files, unfit
