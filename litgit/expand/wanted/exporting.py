"""`WANTED.md`: the stubs as a page to hand to a librarian. It is an export, and may be deleted."""

from collections.abc import Sequence
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import WANTED_EXPORT
from litgit.errors import LitgitError, describe_os_error
from litgit.expand.markdown import inert_markdown
from litgit.expand.wanted.links import doi_link
from litgit.expand.wanted.listing import Wanted
from litgit.exporting.destination import Destination
from litgit.git.repository import find_repository
from litgit.text.cleaning import clean_line
from litgit.text.decoding import DecodingError, decode

_MARK = "<!-- Exported by `litgit wanted --export`, which overwrites this file. -->"


def export_wanted(corpus: Corpus, stubs: Sequence[Wanted], path: Path, *, dry_run: bool = False) -> list[str]:
    """Replaces only an earlier export. Returns warnings."""
    destination = Destination(corpus, path)
    try:
        is_ours = not destination.content or decode(destination.content).text.lstrip().startswith(_MARK)
    except DecodingError:
        is_ours = False
    except OSError as error:
        raise LitgitError(f"{path} cannot be read: {describe_os_error(error)}") from None
    if not is_ours:
        raise LitgitError(f"{path} is there already, and is not litgit's export. Move it, or name another file.")
    if not dry_run:
        destination.write(wanted_markdown(stubs))
    if destination.real == corpus.root.resolve() / WANTED_EXPORT and _is_left_untracked(corpus):
        return [f"git does not ignore {WANTED_EXPORT}. `litgit init` adds the rule to the corpus's .gitignore."]
    return []


def wanted_markdown(stubs: Sequence[Wanted]) -> str:
    lines = [_MARK, "", "# Wanted", "", "`deg` counts the sources that cite the work or are cited by it.", ""]
    lines += ["| deg | year | title | venue | doi |", "| --- | --- | --- | --- | --- |", *map(_row, stubs)]
    dois = [doi for stub in stubs if stub.doi and "`" not in (doi := clean_line(stub.doi))]
    lines += ["", "## DOIs", "", "```", *dict.fromkeys(dois), "```"] if dois else []
    return "\n".join([*lines, ""])


def _row(stub: Wanted) -> str:
    title = inert_markdown(stub.title or stub.id) + (" (a guess)" if stub.is_guessed else "")
    link = f"[{inert_markdown(stub.doi)}]({doi_link(stub.doi)})" if stub.doi else "-"
    return f"| {stub.degree} | {stub.year or '-'} | {title} | {inert_markdown(stub.venue or '-')} | {link} |"


def _is_left_untracked(corpus: Corpus) -> bool:
    if find_repository(corpus.root) is None:
        return False
    path = corpus.prefix + WANTED_EXPORT
    return not (corpus.repository.ignores(path) or corpus.repository.is_committed(path))
