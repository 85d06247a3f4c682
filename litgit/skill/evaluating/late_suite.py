"""A suite for a library that has none."""

from litgit.corpus.jsonfile import dump_json, parse_json
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.errors import LitgitError
from litgit.libraries.layout import SUITE, Library
from litgit.libraries.manifest import BookEntry, load_manifest
from litgit.libraries.markdown import Markdown, is_unwritten
from litgit.libraries.suite import WRITTEN_LATE, freeze_suite
from litgit.models.model import Model
from litgit.skill.evaluating.suites import make_suite


def write_new_suite(library: Library, purpose: str | None, model: Model | None, notify: Notify = ignore) -> None:
    if library.read_bytes(SUITE) is not None:
        raise LitgitError(f"{SUITE} exists. Edit it, or move it away first.")
    manifest = load_manifest(library)
    purpose = (purpose or manifest.purpose).strip()
    if not purpose:
        raise LitgitError("this library states no purpose to write the suite from. Give one with --purpose.")
    texts = {path: library.read(library.in_root(path)) or "" for path in library.references()}
    books = manifest.books or [
        BookEntry(slug=path, reference=path, title=next((part.title for part in Markdown(text).parts), path))
        for path, text in texts.items()
    ]
    suite = parse_json(make_suite(purpose, books, model, notify))
    if not texts or not all(map(is_unwritten, texts.values())):
        suite = {WRITTEN_LATE: True, **suite}
    library.write(SUITE, dump_json(suite))
    freeze_suite(library, amend=True)
