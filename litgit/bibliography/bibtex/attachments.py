"""The files that an entry points to, as Zotero, Better BibTeX, JabRef, Mendeley and BibDesk write them."""

import base64
import plistlib
import re
from urllib.parse import unquote

from litgit.bibliography.latex import to_plain

_FILE_FIELD = re.compile(r"file|pdf|local-url|bdsk-file-\d+")
_WEB_ADDRESS = re.compile(r"(?:https?|ftp)\\?://", re.IGNORECASE)
_LATEX_ESCAPE = re.compile(r"\{\\(?:[^{}]|\{[^{}]*+\})*+\}")
_ESCAPED_OR_SIGN = re.compile(r"\\[\\:;_&%#$]|[:;]|[^\\:;]++|\\")
_EXTENSION = re.compile(r"\.[A-Za-z0-9]{2,5}$")
_FILE_TYPE = re.compile(r"(?:application|text|image|audio|video)/[\w.+-]+|[\w +-]*")
_DRIVE = re.compile(r"[A-Za-z]:")
_ROOTS = ("home/", "Users/", "Volumes/", "media/", "mnt/")
_DOCUMENTS = (".pdf", ".epub", ".djvu")


def is_file_field(name: str, value: str) -> bool:
    """A web address in such a field is kept like any unknown field."""
    return _FILE_FIELD.fullmatch(name) is not None and not _WEB_ADDRESS.match(value)


def attached_files(fields: list[tuple[str, str]]) -> list[str]:
    """Documents before snapshots."""
    paths = [path for name, value in fields for path in (_bibdesk if name.startswith("bdsk") else _listed)(value)]
    paths = [path for path in dict.fromkeys(paths) if path and not _WEB_ADDRESS.match(path)]
    return sorted(paths, key=lambda path: not path.lower().endswith(_DOCUMENTS))


def _listed(value: str) -> list[str]:
    value = re.sub(r"(?<!\s)\s*\n\s*", " ", value).replace("$\\backslash$", "\\")
    if value.lower().startswith("file:/"):
        path = unquote(re.sub(r"^file:(?://(?:localhost)?)?", "", value, flags=re.IGNORECASE))
        return [path[1:] if _DRIVE.match(path, 1) else path]
    items = _items(_LATEX_ESCAPE.sub(lambda found: to_plain(found[0]), value))
    # Better BibTeX does not escape a lone path, so a semicolon may be part of it.
    if all(len(parts) == 1 for parts in items) and not all(_EXTENSION.search(parts[0]) for parts in items):
        items = [[";".join(parts[0] for parts in items).strip(";")]]
    return [_path(parts) for parts in items]


def _items(value: str) -> list[list[str]]:
    """Split at semicolons and then at colons, but not at those that are escaped or follow a drive's letter."""
    items: list[list[list[str]]] = [[[]]]
    for found in _ESCAPED_OR_SIGN.finditer(value):
        piece, part = found[0], items[-1][-1]
        is_drive = len(part) == 1 and re.fullmatch(r"[A-Za-z]|https?", part[0].strip())
        if piece == ";":
            items.append([[]])
        elif piece == ":" and not (is_drive and value.startswith(("\\", "/"), found.end())):
            items[-1].append([])
        elif piece == "\\\\" and not part and not value.startswith("\\", found.end()):
            part.append(piece)  # a network share, not escaped
        else:
            part.append(piece[-1] if piece[0] == "\\" else piece)
    return [["".join(part) for part in parts] for parts in items]


def _path(parts: list[str]) -> str:
    if len(parts) > 2:
        # A description may have colons of its own.
        place = next((at for at in range(1, len(parts)) if _EXTENSION.search(parts[at])), 1)
    else:
        place = 1 if len(parts) == 2 and not (parts[0] and _FILE_TYPE.fullmatch(parts[1])) else 0
    path = parts[place].strip()
    # Mendeley leaves out the first slash.
    return f"/{path}" if place and not parts[0] and path.startswith(_ROOTS) else path


def _bibdesk(value: str) -> list[str]:
    try:
        archive = plistlib.loads(base64.b64decode(value), fmt=plistlib.FMT_BINARY)
    except (ValueError, RecursionError, MemoryError):
        return []
    if not isinstance(archive, dict):
        return []
    # Older versions archive the keys and the values in one list.
    objects = archive.get("$objects")
    found = objects if isinstance(objects, list) else [archive.get("relativePath")]
    return [path for path in found if isinstance(path, str) and _EXTENSION.search(path)]
