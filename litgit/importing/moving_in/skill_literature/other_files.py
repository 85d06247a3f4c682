"""What lies around the texts: the Zotero export, the originals, and files that have no place in a corpus."""

import posixpath

from litgit.bibliography.reading import read_bibliography
from litgit.errors import LitgitError
from litgit.importing.moving_in.skill_literature.folder import OldFolder, is_original
from litgit.importing.moving_in.skill_literature.works import OldWork, words
from litgit.text.wording import counted

_ZOTERO = "zotero-library.json"
_MAGIC = (b"%PDF-", b"AT&TFORM")


def describe_from_zotero(old: OldFolder, works: list[OldWork]) -> None:
    """The export is a whole library, so only the items of indexed works are taken."""
    if _ZOTERO not in old.files:
        return None
    old.used.add(_ZOTERO)
    try:
        entries = read_bibliography(old.root / _ZOTERO, _ZOTERO, old.limits).entries
    except (LitgitError, OSError) as error:
        return old.leave(_ZOTERO, "the file", str(error))
    by_name = {
        name: place
        for place, entry in enumerate(entries)
        for name in (*entry.aliases, entry.key, entry.fields.get("zotero_key"))
        if name and not entry.fault
    }
    taken = set()
    for work in (work for work in works if not work.parent):
        names = (words(work.fields.get("zotero_key")), words(work.fields.get("bib_key")), work.name)
        if (place := next((by_name[name] for name in names if name in by_name), None)) is not None:
            work.described = old.portable(entries[place].fields)
            taken.add(place)
    if rest := len(entries) - len(taken):
        old.leave(_ZOTERO, counted(rest, "item"), "in no index; `litgit import` of this file adds them as stubs")
    return None


def find_originals(old: OldFolder, works: list[OldWork]) -> None:
    for work in sorted(works, key=lambda work: len(work.lineage())):
        stems = [f"pdfs/{words(work.fields.get(key))}" for key in ("bib_key", "zotero_key")] + [f"pdfs/{work.name}"]
        stems = [posixpath.splitext(work.file)[0], *stems] if work.file else stems
        said = [work.fields.get(key) for key in ("source_path", "zotero_path")]
        found = [old.find(path) for path in (*(f"{stem}{end}" for stem in stems for end in (".pdf", ".djvu")), *said)]
        beside = [path for path in old.by_folder[work.folder] if is_original(path)] if work.folder is not None else []
        free = [path for path in (*found, *beside[: len(beside) == 1]) if path in old.files and path not in old.used]
        candidates = (path for path in (work.original, *free) if path and is_original(path))
        work.original = next((path for path in candidates if _is_document(old, path)), None)
        old.used.update(filter(None, [work.original]))


def _is_document(old: OldFolder, path: str) -> bool:
    try:
        with (old.root / path).open("rb") as file:
            head = file.read(1024)
    except OSError:
        head = b""
    if not (is_one := any(magic in head for magic in _MAGIC)):
        old.leave(path, "the file", "cannot be read as a PDF or DjVu file")
    return is_one


def leave_the_rest(old: OldFolder) -> None:
    for path in sorted(old.files - old.used):
        if posixpath.basename(path).startswith(".literature.db"):
            old.leave(path, "the file", "is a search index; litgit builds its own")
        elif is_original(path):
            old.leave(path, "the file", "belongs to no entry; `litgit import` of this file adds it")
        else:
            old.leave(path, "the file", "is no work's text, and no index names it")
