"""`litgit local record`: making a corrected local text the one that the record describes."""

from collections.abc import Sequence
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.corpus.layout import local_text_path, record_path
from litgit.corpus.local import clean_text, local_texts_of, sha256_of
from litgit.corpus.record import Record
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import Source, named_sources
from litgit.corpus.sparse import sparse_of
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.corpus.writes.owing import uncommitted_paths
from litgit.corpus.writes.plan import Change, Plan
from litgit.importing.originals.carrying_citations import Carried, CorpusQuotes, carried_files, carry_locations
from litgit.sharing.report import LocalItem, LocalReport
from litgit.sharing.running import carried_out, invalid_record, is_local, message_for
from litgit.text.decoding import DecodingError
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted, some_of

_CONSEQUENCE = (
    "No conversion gives a corrected text, so colleagues now need your file. Until they have it, their quote checks "
    "say unchecked. Look over citations that have no quote: litgit cannot tell whether their lines moved."
)


def record_texts(
    corpus: Corpus, names: Sequence[str], *, dry_run: bool = False, notify: Notify = ignore
) -> LocalReport:
    """Commit the hash that each source's file under `local/` now has, and the new locations of its quotes."""
    return carried_out(corpus, lambda: _plan(corpus, names), dry_run, notify)


def _plan(corpus: Corpus, names: Sequence[str]) -> LocalReport:
    tree, loose = WorkTree(corpus), set(uncommitted_paths(corpus))
    items, moves = [], list[Carried]()
    files: dict[str, bytes | Path] = {}
    for source in named_sources(corpus, names):
        content = _corrected(tree, source)
        if isinstance(content, LocalItem):
            items.append(content)
            continue
        carried = carry_locations(corpus, source.id, tree.read(source.text.path) if source.text.path else b"", content)
        if broken := carried.broken_quotes:
            told = f"{counted(len(broken), 'quote')} would not verify ({some_of(broken)}); mend that or the text first"
            items.append(LocalItem(source.id, "failed", told))
            continue
        facts = {"text_sha256": sha256_of(content), "token_count": estimate_tokens(decode_text(content))}
        files[record_path(source.id)] = Record({**source.record.fields, **facts}).to_bytes()
        moves.append(carried)
        moved = f"citations carried over: {some_of(carried.moved)}" if carried.moved else None
        items.append(LocalItem(source.id, "recorded", moved))
    if not files:
        return LocalReport(items)
    files |= carried_files(corpus, moves)
    # A quote that was mended to fit the new text can only be committed together with its hash.
    recorded = [item.id for item in items if item.status == "recorded"]
    quotes = CorpusQuotes(corpus)
    quoting = {path for source_id in recorded for path, _ in quotes.by_source.get(source_id, ())}
    edited = sorted(loose & {*files, *quoting})
    waiting = [f"Left for `litgit commit --all`, together with your edits in {some_of(edited)}."] if edited else []
    change = Change(message_for("record", recorded), files, frozenset(files if edited else ()))
    return LocalReport(items, Plan([change]), Outcome(warnings=[_CONSEQUENCE, *waiting]))


def _corrected(tree: WorkTree, source: Source) -> bytes | LocalItem:
    """The text to record, or why there is none."""
    path = local_text_path(source.id)
    if not is_local(source):
        return LocalItem(source.id, "failed", "its text is not local; `litgit commit --all` commits corrections")
    if source.text.path == path:
        return LocalItem(source.id, "unchanged", "its text is the recorded one")
    if not local_texts_of(tree).stamp(path):
        return LocalItem(source.id, "failed", f"there is no file {path}; `litgit local restore` makes it")
    if obstacle := sparse_of(tree).obstacle([record_path(source.id)]) or invalid_record(source):
        return LocalItem(source.id, "failed", obstacle)
    try:
        content = clean_text(tree.read(path))
    except DecodingError as error:
        return LocalItem(source.id, "failed", f"{path} {error}")
    return content if content.strip() else LocalItem(source.id, "failed", f"{path} is empty")
