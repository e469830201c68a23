"""Why a file or a worker could not be had, in words. The page's scripts give only a name."""

from engine.text import N_, _

_CAUSES = {
    "unreachable": N_("there is no connection"),
    "broken": N_("the connection broke off"),
    "refused": N_("the site's host refuses {file} (error {status})"),
    "damaged": N_("{file} arrived cut off or changed"),
    "unloadable": N_("{file} could not be loaded"),
    "stalled": N_("the download has stalled"),
    "full": N_("this browser's storage is full"),
    "unsupported": N_("this browser cannot run its WebAssembly"),
    "memory": N_("there is not enough memory"),
    "silent": N_("it stopped answering"),
}


def fault_words(cause: str, path: str = "", status: int = 0) -> str:
    words = _CAUSES.get(cause, N_("it crashed"))
    file = path.rpartition("/")[2]
    is_part = file.endswith(".bin") and cause != "refused"  # for which its type is the point
    return _(words, file=file.rsplit(".", 3)[0] if is_part else file, status=status)
