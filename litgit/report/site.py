"""Writing the site."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.corpus.layout import SOURCES, WRITING_NAMES
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import Source
from litgit.errors import LitgitError, describe_os_error
from litgit.expand.matching.held import Held
from litgit.expand.wanted.listing import Wanted, describe_wanted
from litgit.importing.batches import Progress
from litgit.knowledge.guides import split_front_matter
from litgit.knowledge.traps import traps_by_source
from litgit.report.citations import find_citations
from litgit.report.drawing import draw
from litgit.report.findings import Quote, ShownFinding, read_findings
from litgit.report.folder import SiteFolder
from litgit.report.options import SiteOptions
from litgit.report.overview import Overview
from litgit.report.passages import text_lines
from litgit.report.prose import Section, sections_of
from litgit.report.sources import ShownSource, read_sources
from litgit.report.table import table_script
from litgit.text.decoding import DecodingError
from litgit.text.wording import counted

WANTED_PER_PAGE = 100
# More than the longest prose has. A table of readings may have millions, which would take gigabytes to write.
_MOST_LINES = 750_000
_ASSETS = ("site.css", "figures.css", "table.js", "graph.js", "icon.svg")
_IGNORE_ALL = (
    "# Written by litgit, so that git ignores this folder. `litgit report -o FOLDER` writes one to publish.\n*\n"
)


@dataclass(frozen=True)
class SiteReport:
    folder: Path
    index: Path  # the page to open
    pages: int
    removed: int  # files of an earlier report
    sources: int
    findings: int
    quotes: int
    unverified: int
    wanted: int
    citations: int  # between sources
    texts: int  # given in full
    local_withheld: int  # local texts of which nothing was taken
    warnings: list[str]


def write_report(
    corpus: Corpus,
    folder: str | os.PathLike[str] | None = None,
    options: SiteOptions | None = None,
    *,
    reading: Progress | None = None,
    writing: Progress | None = None,
) -> SiteReport:
    """Into the folder, or else `report/` in the corpus, which git ignores. Nothing is sent, and nothing committed."""
    options = options or SiteOptions()
    try:
        target = SiteFolder(corpus, folder)
        site = _Site(corpus, options, reading)
        makers = ({".gitignore": lambda: _IGNORE_ALL} if target.is_default else {}) | site.makers()
        removed = target.write(makers.keys(), _made(makers, writing))
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        raise LitgitError(f"the report cannot be written: {describe_os_error(error)}{place}") from None
    local = sum(source.entry.fulltext == "local" and bool(source.text.path) for source in site.sources.values())
    if local and options.local_texts:
        site.warnings.append(f"The report draws on {counted(local, 'local text')}. Do not publish it.")
    return SiteReport(
        folder=target.path,
        index=target.path / "index.html",
        pages=sum(name.endswith(".html") for name in makers),
        removed=removed,
        sources=len(site.sources),
        findings=len(site.findings),
        quotes=sum(len(finding.quotes) for finding in site.findings),
        unverified=sum(finding.unverified for finding in site.findings),
        wanted=len(site.wanted),
        citations=site.citations.total,
        texts=len(site.given),
        local_withheld=0 if options.local_texts else local,
        warnings=site.warnings,
    )


def _made(makers: dict[str, Callable[[], str]], progress: Progress | None) -> Iterator[tuple[str, bytes]]:
    for done, (name, make) in enumerate(makers.items(), 1):
        yield name, make().encode()
        if progress:
            progress(done, len(makers))


class _Site:
    def __init__(self, corpus: Corpus, options: SiteOptions, progress: Progress | None) -> None:
        from litgit.report.rendering import make_environment

        self._tree, self._options, held = WorkTree(corpus), options, Held(corpus)
        self.warnings: list[str] = []
        self.sources = sources = read_sources(self._tree, held.catalog, self.warnings)
        self.findings = read_findings(self._tree, held.catalog, sources, options, self.warnings)
        self.citations = find_citations(corpus, held, sources, self.warnings, progress)
        stubs = (source for source in sources.values() if source.text.kind == "stub" and source.entry.fulltext == "no")
        self.wanted = sorted(map(self._wanted, stubs), key=lambda one: (-one.degree, one.id))
        readable = (source for source in sources.values() if source.text.path and not options.withholds(source.entry))
        self.given = {source.id for source in readable} if options.texts else set()
        self._traps = traps_by_source(self._tree, held.catalog)
        self._quoted: dict[str, list[tuple[ShownFinding, int, Quote]]] = defaultdict(list)
        for finding in self.findings:
            for number, quote in enumerate(finding.quotes, 1):
                self._quoted[quote.source.id if quote.source else ""].append((finding, number, quote))
        self._parents = {id_: held.successor(source.entry.parent_doc or "") for id_, source in sources.items()}
        self._parts: dict[str | None, list[str]] = defaultdict(list)
        for part, parent in self._parents.items():
            self._parts[parent].append(part)
        shared = {"sources": sources, "citations": self.citations, "given": self.given, "options": options}
        self._environment = make_environment(corpus.root, name=corpus.name, **shared)

    def makers(self) -> dict[str, Callable[[], str]]:
        """For each file, what makes its content. Pages are made one at a time, since texts can be large."""
        sources, page = list(self.sources.values()), self._page
        overview, assets = Overview(sources), files("litgit.report") / "assets"
        makers: dict[str, Callable[[], str]] = {".nojekyll": str}
        makers |= {f"assets/{name}": partial((assets / name).read_text, "utf-8") for name in _ASSETS}
        makers["assets/sources.js"] = partial(table_script, sources, self.citations)
        for source in sources:
            makers[f"source/{source.page}"] = partial(self._source_page, source)
            if source.id in self.given:
                makers[f"text/{source.page}"] = partial(self._text_page, source)
        for finding in self.findings:
            makers[f"finding/{finding.page}"] = partial(page, "finding", "../", finding=finding)
        total = len(self.wanted)
        starts = range(0, total or 1, WANTED_PER_PAGE)
        names = ["wanted.html", *(f"wanted-{number}.html" for number in range(2, len(starts) + 1))]
        for at, start in enumerate(starts):
            stubs = self.wanted[start : start + WANTED_PER_PAGE]
            makers[names[at]] = partial(page, "wanted", pages=names, at=at, stubs=stubs, start=start, total=total)
        makers["sources.html"] = partial(page, "sources", overview=overview)
        makers["all-sources.html"] = partial(page, "all_sources")
        makers["findings.html"] = partial(page, "findings", findings=self.findings)
        makers["graph.html"] = partial(page, "graph", overview=overview, drawing=draw(self.sources, self.citations))
        # Last, so that it tells of whatever could not be read for the other pages.
        makers["index.html"] = partial(
            page, "index", overview=overview, findings=self.findings, wanted=total, warnings=self.warnings
        )
        return makers

    def _wanted(self, stub: ShownSource) -> Wanted:
        wanted = describe_wanted(Source(stub.id, stub.record, stub.text), sorted(self.citations.neighbours(stub.id)))
        if wanted.title in (None, stub.title):
            return wanted
        # A search for a title that is a path would give the path away.
        return replace(wanted, links=[link for link in wanted.links if "/scholar?q=" not in link])

    def _page(self, template: str, root: str = "", **values: Any) -> str:
        return self._environment.get_template(f"{template}.html").render(root=root, **values)

    def _source_page(self, source: ShownSource) -> str:
        # A summary that litgit proposed is a piece of the text.
        has_summary = source.id in self.given or source.record.is_edited("summary")
        return self._page(
            "source",
            "../",
            source=source,
            summary=source.record.text("summary") if has_summary else None,
            # Doubts and warnings may repeat words of the text.
            doubts=source.record.texts("doubts") + source.record.texts("quality", "warnings"),
            is_withheld=self._options.withholds(source.entry),
            traps=self._traps.get(source.id, ()),
            quoted=self._quoted.get(source.id, ()),
            parent=self._parents[source.id],
            own_parts=self._parts.get(source.id, ()),
            writings=list(self._writings(source)) if self._options.notes else (),
        )

    def _writings(self, source: ShownSource) -> Iterator[tuple[str, list[Section]]]:
        if note := source.record.text("note"):
            yield "Note in the record", sections_of(note)
        # Cards and highlights can add up to much of a text.
        for name in () if self._options.withholds(source.entry) else WRITING_NAMES:
            path = f"{SOURCES}/{source.id}/{name}"
            if self._tree.stamp(path) and (written := self._read(path)):
                yield name.removesuffix(".md").capitalize(), sections_of(split_front_matter(written).body)

    def _text_page(self, source: ShownSource) -> str:
        text = self._read(source.text.path)
        lines = text_lines(text, source.record.text("source_format"), _MOST_LINES)
        cut_after = _MOST_LINES if text.count("\n", 0, -1) >= _MOST_LINES else None
        del text  # it may take 200 MB, and the page several times that
        return self._page("text", "../", source=source, lines=lines, cut_after=cut_after)

    def _read(self, path: str) -> str:
        try:
            return decode_text(self._tree.read(path))
        except (OSError, DecodingError) as error:
            reason = describe_os_error(error) if isinstance(error, OSError) else f"it {error}"
            self.warnings.append(f"{path} is left out: {reason}")
            return ""
