"""`litgit import` of a skill-literature directory."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from litgit.corpus.corpus import Corpus
from litgit.corpus.jsonfile import dump_json
from litgit.corpus.local import require_ignored
from litgit.corpus.sparse import SparseCheckout
from litgit.corpus.writes.outcome import Notify, Outcome
from litgit.corpus.writes.plan import Change, Plan
from litgit.errors import LitgitError
from litgit.importing.batches import Progress, text_warnings
from litgit.importing.decision import Decision, ImportItem
from litgit.importing.entries.narrowing import is_narrowed
from litgit.importing.holdings import Holdings
from litgit.importing.importer import carry_out
from litgit.importing.moving_in.skill_literature.deciding import OldWorkDecider
from litgit.importing.moving_in.skill_literature.describing import described
from litgit.importing.moving_in.skill_literature.fidelity import Fidelities
from litgit.importing.moving_in.skill_literature.folder import OldFolder
from litgit.importing.moving_in.skill_literature.gathering import INDEX, Gathering
from litgit.importing.moving_in.skill_literature.naming import Naming
from litgit.importing.moving_in.skill_literature.other_files import describe_from_zotero, find_originals, leave_the_rest
from litgit.importing.moving_in.skill_literature.texts import Texts
from litgit.importing.moving_in.skill_literature.works import OldWork, words
from litgit.importing.options import ImportOptions
from litgit.importing.planning import left_uncommitted
from litgit.importing.report import ImportReport
from litgit.text.folding import fold
from litgit.text.markers import HIDDEN_START
from litgit.text.wording import clauses, counted, printable, some_of

_SETTINGS = "index/skill-literature.json"


def move_in(
    corpus: Corpus, folder: Path, options: ImportOptions, *, progress: Progress | None, notify: Notify
) -> ImportReport:
    """Every entry of every index gets an item, and every file is taken or listed under `not_carried`."""
    if options.overrides or options.review or is_narrowed(options):
        raise LitgitError(f"{folder} is moved in whole and as it is, so fields cannot be given, nor entries chosen.")
    SparseCheckout(corpus).require_all_records()
    return carry_out(corpus, options, notify, lambda _: _plan(corpus, folder, options, progress))


def _plan(corpus: Corpus, folder: Path, options: ImportOptions, progress: Progress | None) -> ImportReport:
    old, holdings = OldFolder(folder, corpus.settings.limits), Holdings(corpus)
    gathered = Gathering(old)
    # A work comes before its parts, so that it gets the key that they share.
    works = sorted(gathered.works, key=lambda work: len(work.lineage()))
    texts, fidelities = Texts(old, works, dict(corpus.settings.substitutions)).of, Fidelities(works)
    describe_from_zotero(old, works)
    find_originals(old, works)
    said = {work: described(work, texts.get(work), old, corpus.settings) for work in works}
    naming = Naming(holdings, {work: fields["title"] for work, fields in said.items()}, restore=options.restore)
    _keep_parts_apart(said, naming)
    decider, decisions = OldWorkDecider(holdings, old, naming, options), {}
    for done, work in enumerate(works, 1):
        decisions[work] = decider.decide(work, said[work], texts.get(work), fidelities.of(work))
        if progress:
            progress(done, len(works))
    files = {path: content for decision in decisions.values() for path, content in decision.files.items()}
    require_ignored(corpus, files)
    files |= _settings(holdings, old, gathered)
    leave_the_rest(old)

    items = [item for work in works for item in _items(folder, work, decisions[work])]
    items += [
        ImportItem(printable(str(folder / one.path)), "failed", None, one.remark, key=one.key)
        for one in gathered.failed
    ]
    lost = [work for work in works if work.absent and work not in texts and not any(c in texts for c in work.children)]
    for work in lost:
        old.leave(work.mentions[0].path, f"the text of {work.name}", work.absent or "")
    warnings = text_warnings(
        (made.record, [n for n, line in enumerate(texts[work].text.split("\n"), 1) if HIDDEN_START in line])
        for work, made in decisions.items()
        if made.record and work in texts
    )
    if stubs := [naming.ids[work] for work in lost if holdings.catalog.get(naming.ids[work]) is None]:
        warnings.append(
            f"The old index names {counted(len(stubs), 'text')} that could not be found or read, so these are stubs: "
            f"{some_of(stubs)}. Put the files back and import the folder again, to fill them."
        )
    rewritten = (path for made in decisions.values() if made.status == "updated" for path in made.files)
    edited = frozenset(path for path in rewritten if path in holdings.uncommitted)
    warnings += left_uncommitted(edited)
    written = sorted(f"- {made.id}" for made in decisions.values() if made.files)
    message = "\n".join([f"import: {counted(len(written), 'source')} from a skill-literature directory", "", *written])
    originals = [made.original for made in decisions.values() if made.original]
    plan = Plan([Change(message, files, edited)] if files else [], originals, branch=options.branch)
    return ImportReport(items, plan, Outcome(warnings=warnings), not_carried=old.left)


def _keep_parts_apart(said: dict[OldWork, dict[str, Any]], naming: Naming) -> None:
    """Parts often bear their work's title, and `merge --certain` would keep the text of only one."""
    alike: defaultdict[tuple[OldWork, str], list[str]] = defaultdict(list)
    for work, fields in said.items():
        if work.parent and naming.heir(work) == naming.ids[work]:
            earlier = alike[work.parent, fold(fields["title"])]
            fields |= {"distinct_from": list(earlier)} if earlier else {}
            earlier.append(naming.ids[work])


def _settings(holdings: Holdings, old: OldFolder, gathered: Gathering) -> dict[str, bytes]:
    """What the index said of itself means nothing to litgit, but may be somebody's notes."""
    if not gathered.settings:
        return {}
    content = dump_json(old.portable(gathered.settings))
    if not holdings.tree.stamp(_SETTINGS):
        return {_SETTINGS: content}
    if holdings.tree.read(_SETTINGS) != content:
        old.leave(INDEX, some_of(list(map(words, gathered.settings))), f"{_SETTINGS} holds other values, and stays")
    return {}


def _items(folder: Path, work: OldWork, made: Decision) -> Iterator[ImportItem]:
    title = made.record.text("title") if made.record else None
    has_text = made.record.text("fulltext") != "no" if made.record else None
    first, *others = work.mentions
    reason = clauses(first.remark if made.status == "added" else None, made.reason) or None
    item = ImportItem(printable(str(folder / first.path)), made.status, made.id, reason, title, has_text, first.key)
    yield replace(item, conflicts=made.conflicts)
    for other in others:
        status = "unchanged" if made.files else made.status
        remark = other.remark or "describes the same source as another entry"
        yield ImportItem(printable(str(folder / other.path)), status, made.id, remark, key=other.key)
