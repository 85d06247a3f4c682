"""Invented works, and the files that hold them: texts, PDFs, a bibliography and the entries of a papis library."""

import hashlib
import json
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.speed.prose import Prose

_PARAGRAPHS = 54  # about 60 KB
# So that each occurs about 80 times in a corpus of any size, which fills the 50 hits of `find`.
_OPENINGS_FOR_A_TEXT = 4
_REFERENCES = 20
_ONE_COPY_IN = 25


@dataclass(frozen=True)
class Work:
    key: str
    title: str
    authors: tuple[str, ...]  # as "Family, Given"
    year: int
    journal: str
    pages: str
    doi: str

    @property
    def fields(self) -> dict[str, str | int]:
        """As BibTeX names them."""
        fields: dict[str, str | int] = {"title": self.title, "author": " and ".join(self.authors), "year": self.year}
        fields |= {"journal": self.journal, "volume": str(self.year - 1970), "pages": self.pages, "doi": self.doi}
        return {name: value for name, value in fields.items() if value}

    @property
    def reference(self) -> str:
        family, given = self.authors[0].split(", ")
        return f"{given[0]}. {family}. {self.title}. {self.journal}, {self.year}."


def invent(count: int, series: str, *, with_copies: bool) -> list[Work]:
    """A copy is the work before it, a year later and with no DOI, for `duplicates` to find."""
    draw = random.Random(series)
    prose = Prose(draw)
    journals = [f"Journal of {prose.name()}" for _ in range(400)]
    works: list[Work] = []
    for number in range(count):
        key, page = f"{series}{number}", draw.randint(2, 2000)
        if with_copies and number % _ONE_COPY_IN == 1:
            works.append(replace(works[-1], key=key, year=works[-1].year + 1, pages="", doi=""))
            continue
        authors = tuple(f"{prose.name()}, {prose.name()}" for _ in range(draw.randint(1, 7)))
        title = f"{prose.name()} {prose.words(draw.randint(4, 12))} {prose.name().lower()}"
        year, pages = draw.randint(1980, 2024), f"{page}--{page + draw.randint(3, 20)}"
        works.append(Work(key, title, authors, year, draw.choice(journals), pages, f"10.5555/{key}"))
    return works


def write_bibliography(path: Path, works: Sequence[Work]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        for work in works:
            fields = "".join(f"  {name} = {{{value}}},\n" for name, value in work.fields.items())
            file.write(f"@article{{{work.key},\n{fields}}}\n")
    return path


def write_texts(folder: Path, works: Sequence[Work]) -> None:
    """Markdown with front matter, sections, and references to other works of the corpus."""
    prose = Prose(random.Random("texts"), _OPENINGS_FOR_A_TEXT * len(works))
    for work in works:
        front = {"title": work.title, "author": work.authors, "year": work.year, "doi": work.doi}
        head = "".join(f"{name}: {json.dumps(value)}\n" for name, value in front.items() if value)
        cited = prose.draw.choices(works, k=_REFERENCES)
        references = "\n\n".join(f"[{number}] {other.reference}" for number, other in enumerate(cited, 1))
        text = f"---\n{head}---\n\n# {work.title}\n\n{_body(prose, '##')}\n\n## References\n\n{references}\n"
        (folder / f"{work.key}.md").write_text(text, "utf-8")


def write_pdfs(folder: Path, works: Sequence[Work]) -> None:
    """Set like the sample papers, in one or two columns. They lack real PDFs' embedded fonts, formulas and figures."""
    from examples.make_samples import Manuscript, Typesetter

    prose = Prose(random.Random(works[0].key))
    for number, work in enumerate(works):
        paper = Manuscript(
            title=work.title,
            authors=", ".join(" ".join(reversed(author.split(", "))) for author in work.authors),
            affiliations=f"University of {prose.name()}",
            masthead=f"{work.journal}, vol. {work.fields['volume']} ({work.year})",
            running_head=work.authors[0].partition(",")[0],
            abstract=prose.paragraphs(1)[0],
            body=_body(prose, "#"),
            references=[other.reference for other in prose.draw.choices(works, k=_REFERENCES)],
            metadata={},
            doi=work.doi,
            columns=1 + number % 2,
        )
        Typesetter(paper, folder / f"{work.key}.pdf").write()


def write_papis_entry(path: Path, work: Work) -> Path:
    """With the fields that papis adds to an entry that it imports. JSON is YAML."""
    names = [dict(zip(("family", "given"), author.split(", "), strict=True)) for author in work.authors]
    added = {"ref": work.key, "type": "article", "author_list": names}
    entry = {**work.fields, **added, "papis_id": hashlib.sha256(work.key.encode()).hexdigest()[:32]}
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{name}: {json.dumps(value)}\n" for name, value in entry.items()), "utf-8")
    return path


def _body(prose: Prose, heading_mark: str) -> str:
    blocks = []
    for number, paragraph in enumerate(prose.paragraphs(_PARAGRAPHS)):
        if number % 10 == 0:
            blocks.append(f"{heading_mark} {number // 10 + 1} {prose.phrase(3)}")
        blocks.append(paragraph)
    return "\n\n".join(blocks)
