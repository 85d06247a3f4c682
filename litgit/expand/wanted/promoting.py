"""`litgit wanted --promote-dir`: PDFs that someone has got by hand become the texts of their stubs."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from litgit.convert.workers import Failure
from litgit.corpus.catalog import Catalog, Entry, by_original, follow_moves, is_undone, living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import Source
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.errors import LitgitError, describe_os_error
from litgit.expand.ingest.completing import known_of_stub
from litgit.expand.wanted.stubs import read_stubs
from litgit.fetching.fronts import Front, read_fronts
from litgit.fetching.judging import Judgement, Sought, judge, version_of
from litgit.importing.batches import Progress
from litgit.importing.importer import import_works
from litgit.importing.inputs import InputFile, LeftOut, examine_files
from litgit.importing.online.batch import Fetched
from litgit.importing.options import ImportOptions
from litgit.services.work import TextVersion
from litgit.text.folding import fold
from litgit.text.names import family_name
from litgit.text.wording import some_of

NO_PDF = "is not a PDF"
_ALIKE = 75  # percent; only titles that are so near are looked at closely


@dataclass(frozen=True)
class Promoted:
    input: str
    status: Literal["promoted", "untouched", "failed"]
    id: str | None = None  # of the stub
    by: str | None = None  # doi, arxiv, title or abstract
    reason: str | None = None
    version: TextVersion | None = None


@dataclass(frozen=True)
class PromotionReport:
    items: list[Promoted]
    outcome: Outcome = field(default_factory=Outcome)


def promote_folder(
    corpus: Corpus,
    folder: str | os.PathLike[str],
    options: ImportOptions | None = None,
    *,
    reading: Progress | None = None,
    converting: Progress | None = None,
    notify: Notify = ignore,
) -> PromotionReport:
    """An item for all that is directly in the folder and not hidden. The files are only read."""
    limits, paths = corpus.settings.limits, _listed(Path(folder).expanduser())
    catalog = load_catalog(WorkTree(corpus), limits.nesting)
    items = {path: Promoted(str(path), "untouched", reason=_why_no_pdf(path)) for path in paths}
    pdfs = [path for path in paths if items[path].reason is None]
    new: dict[str, Path] = {}
    imported = by_original(catalog)
    # Of several copies, `paper.pdf` stands for `paper (1).pdf`.
    for path, file in sorted(zip(pdfs, examine_files(pdfs, limits), strict=True), key=lambda pair: len(pair[0].name)):
        items[path] = replace(items[path], reason=_why_not_new(file, new, imported, catalog))
        if isinstance(file, InputFile) and items[path].reason is None:
            new[file.sha256] = path
    stubs = _Stubs(read_stubs(corpus, catalog)[0], catalog)
    for path, front in zip(new.values(), read_fronts(list(new.values()), limits, reading), strict=True):
        if isinstance(front, Failure):
            items[path] = replace(items[path], reason=front.reason.replace("pass --password", "see `litgit import`"))
        else:
            items[path] = stubs.match(str(path), front)
    told = _without_rivals(list(items.values()))
    works = [Fetched(i.input, {}, "", i.id, Path(i.input), i.version or "unknown") for i in told if i.id and i.by]
    if not works:
        return PromotionReport(told)
    report = import_works(corpus, works, options, progress=converting, notify=notify)
    results = {item.input: item for item in report.items}
    for at, item in enumerate(told):
        if result := results.get(item.input):
            told[at] = replace(item, status="promoted" if result.has_text else "failed", reason=result.reason)
    return PromotionReport(told, report.outcome)


def _listed(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except NotADirectoryError:
        raise LitgitError(f"{folder} is not a folder. `litgit import` takes a single file.") from None
    except OSError as error:
        raise LitgitError(f"{folder} cannot be read: {describe_os_error(error)}") from None


def _why_no_pdf(path: Path) -> str | None:
    if os.path.isdir(path):
        return "is a folder, and was not looked into"
    if not os.path.isfile(path):
        return NO_PDF
    try:
        with path.open("rb") as file:
            if b"%PDF-" in file.read(1024):
                return None
    except OSError as error:
        return f"cannot be read: {describe_os_error(error)}"
    return "is named like a PDF, but is none" if path.suffix.lower() == ".pdf" else NO_PDF


def _why_not_new(
    file: InputFile | LeftOut, new: dict[str, Path], imported: dict[str | None, Entry], catalog: Catalog
) -> str | None:
    if isinstance(file, LeftOut):
        return file.reason
    if file.sha256 in new:
        return f"is the same file as {new[file.sha256].name}"
    if (entry := imported.get(file.sha256)) and not is_undone(catalog, entry.id):
        return f"was imported already, as {follow_moves(catalog, entry.id)[-1]}"
    return None


class _Stubs:
    def __init__(self, stubs: Sequence[Source], catalog: Catalog) -> None:
        self._sought = {stub.id: _sought(stub) for stub in stubs}
        self._titles = {id_: fold(sought.titles[0]) for id_, sought in self._sought.items() if sought.titles}
        self._named: defaultdict[str, list[str]] = defaultdict(list)
        for id_, sought in self._sought.items():
            for name in filter(None, (*sought.dois, sought.arxiv)):
                self._named[fold(name)].append(id_)
        self._untitled: defaultdict[str, list[Source]] = defaultdict(list)  # by the first author
        for stub in stubs:
            if stub.id not in self._titles and (authors := self._sought[stub.id].authors):
                self._untitled[fold(family_name(authors[0]))].append(stub)
        self._with_text = {e.doi: e.id for e in living(catalog) if e.doi and e.id not in self._sought}

    def match(self, name: str, front: Front) -> Promoted:
        verdicts = {id_: judge(front, self._sought[id_]) for id_ in self._near(front)}
        right = {id_: verdict for id_, verdict in verdicts.items() if verdict.answer == "yes"}
        named = {id_: verdict for id_, verdict in right.items() if _is_identifier(verdict.by)}
        holder = next(filter(None, (self._with_text.get(o.identity.doi or "") for o in front.openings)), None)
        if holder and not named:
            return Promoted(name, "untouched", reason=f"has the DOI of {holder}, which is no stub")
        if len(chosen := named or right) > 1:
            return Promoted(name, "untouched", reason=f"could be any of {some_of(sorted(chosen))}")
        for id_, verdict in chosen.items():
            return Promoted(name, "promoted", id_, verdict.by, version=version_of(front, verdict))
        return Promoted(name, "untouched", reason=_why_none(front, verdicts, self._lacking_a_title(front)))

    def _lacking_a_title(self, front: Front) -> list[str]:
        """Stubs made from references that print none. A page also cites its author's other works, so these may be."""
        firsts = {fold(family_name(name)) for opening in front.openings for name in opening.identity.authors[:1]}
        stubs = (stub for first in firsts for stub in self._untitled.get(first, ()))
        return sorted(stub.id for stub in stubs if str(stub.record.number("year") or "") in front.text)

    def _near(self, front: Front) -> list[str]:
        from rapidfuzz import fuzz, process

        near = {id_ for id_, title in self._titles.items() if title and title in front.folded}
        for own in (opening.identity for opening in front.openings):
            near.update(id_ for name in (own.doi, own.arxiv) if name for id_ in self._named.get(fold(name), ()))
            title = fold(own.title)
            hits = process.extract(title, self._titles, scorer=fuzz.partial_ratio, score_cutoff=_ALIKE, limit=20)
            near.update(id_ for *_, id_ in hits)
        return sorted(near)


def _sought(stub: Source) -> Sought:
    known = known_of_stub(stub.record)
    given = known.description
    titles, dois = (given.title,) if given.title else (), (given.doi,) if given.doi else ()
    return Sought(titles, tuple(given.authors), dois, given.arxiv, known.work.abstract)


def _is_identifier(by: str | None) -> bool:
    return by in ("doi", "arxiv")


def _why_none(front: Front, verdicts: dict[str, Judgement], untitled: list[str]) -> str:
    if not front.openings:
        return judge(front, Sought()).reason
    for id_, verdict in verdicts.items():
        if verdict.answer == "unsure" and verdict.is_near:
            return f"may be {id_}, but {verdict.reason}"
    for id_, verdict in verdicts.items():
        if verdict.is_near:
            return f"is not {id_}: it {verdict.reason}"
    if untitled:
        return (
            f"may be {some_of(untitled)}, by its author and year, but there is no title to compare. "
            "Give the stub its title or DOI with `litgit edit`, and promote again"
        )
    return "matches no stub"


def _without_rivals(items: list[Promoted]) -> list[Promoted]:
    """Of different files for one stub, only the single one that bears its identifier is taken."""
    claims: defaultdict[str | None, list[Promoted]] = defaultdict(list)
    for item in items:
        claims[item.id].append(item)
    settled = []
    for item in items:
        rivals = claims[item.id] if item.id else [item]
        if rivals != [item] and [one for one in rivals if _is_identifier(one.by)] != [item]:
            others = some_of([os.path.basename(one.input) for one in rivals if one is not item])
            item = Promoted(item.input, "untouched", reason=f"matches {item.id}, but so does {others}")
        settled.append(item)
    return settled
