"""`findings/<claim>.md`. litgit rewrites only what stands between its two comments; all else is people's."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from litgit.claims.hits import HITS_HEADER, HitRow, escape, read_hits, unescape
from litgit.corpus.coverage import decode_text
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError, NotFoundError
from litgit.text.cleaning import clean_line
from litgit.text.decoding import DecodingError
from litgit.text.folding import fold
from litgit.text.markers import CONFLICT_MARKER, GENERATED_BLOCK, NOTHING_FOUND
from litgit.text.wording import some_of

FINDINGS = "findings"
DECOMPOSITION, HITS, NOTHING, ABSENT, CONFIDENCE = _SECTIONS = (
    "Decomposition",
    "Hits",
    "Searched, nothing found",
    "Not in corpus",
    "Confidence",
)

_LONGEST_NAME = 60
_NAME = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d|add|none|list|prepare)$)[a-z0-9][a-z0-9_-]{0,99}")
_TITLE = re.compile(r"^#[ \xa0]+(.*)$", re.MULTILINE)
_HEADING = re.compile(r"^(?:(```|~~~)(?s:.*?)^\1|## +(.*))", re.MULTILINE)
_FACT = re.compile(r"\b(\w+)=(\w{1,200})\b")  # `int` refuses a number of thousands of digits
_READ = re.compile(rf"^{NOTHING_FOUND.pattern}.*\n?", re.MULTILINE)


@dataclass
class Finding:
    path: str
    text: str

    @classmethod
    def start(cls, path: str, claim: str) -> "Finding":
        finding = cls(path, f"# {escape(claim)}\n" + "".join(f"\n## {name}\n" for name in _SECTIONS))
        finding._replace(HITS, HITS_HEADER)
        return finding

    @property
    def name(self) -> str:
        return self.path.removeprefix(f"{FINDINGS}/").removesuffix(".md")

    @property
    def claim(self) -> str:
        title = _TITLE.search(self.text)
        return clean_line(unescape(title[1])) if title else ""

    @property
    def hits(self) -> list[HitRow]:
        return read_hits(self.text)

    @property
    def read_in_vain(self) -> list[str]:
        """The sources in which a reader found nothing, however closely they looked."""
        return [found[1] for found in _READ.finditer(self._body(NOTHING))]

    @property
    def read_through_in_vain(self) -> list[str]:
        """Without those that were only skimmed."""
        return [found[1] for found in _READ.finditer(self._body(NOTHING)) if found[2] == "read"]

    def block(self, section: str) -> tuple[dict[str, str], list[str]]:
        """What litgit last wrote there: the facts in its comment, and its lines."""
        found = GENERATED_BLOCK.search(self._body(section))
        return (dict(_FACT.findall(found[1])), found[2].strip().split("\n")) if found else ({}, [])

    def set_block(self, section: str, lines: list[str], facts: dict[str, str] | None = None) -> None:
        comment = "".join(f" {name}={value}" for name, value in (facts or {}).items())
        block = "\n".join([f"<!-- litgit{comment} -->", "", *lines, "", "<!-- /litgit -->"])
        body, count = GENERATED_BLOCK.subn(lambda _: block, self._body(section), 1)
        self._replace(section, body if count else f"{body}\n\n{block}")

    def add_hit(self, row: str) -> None:
        """Under the last table with litgit's columns. One that someone has rearranged is left as it is."""
        lines, columns = self._body(HITS).split("\n"), fold(HITS_HEADER)
        end = max((at for at, line in enumerate(lines) if "|" in line and fold(line) == columns), default=None)
        if end is None:
            lines += ["", HITS_HEADER, row]
        else:
            while end < len(lines) and "|" in lines[end]:
                end += 1
            lines.insert(end, row)
        self._replace(HITS, "\n".join(lines))

    def add_read_in_vain(self, source_id: str, note: str, *, skimmed: bool = False) -> None:
        body = self._body(NOTHING)
        how = "skimmed" if skimmed else "read"
        line = f"- `{source_id}`: {how}, and nothing found. {escape(clean_line(note))}".rstrip()
        end = max((found.end() for found in _READ.finditer(body)), default=0)
        before, after = body[:end].rstrip("\n"), body[end:].strip("\n")
        self._replace(NOTHING, f"{before}\n{line}\n\n{after}")

    def drop_read_in_vain(self, name: str) -> None:
        self._replace(NOTHING, _READ.sub(lambda found: "" if found[1] == name else found[0], self._body(NOTHING)))

    def _span(self, section: str) -> tuple[int, int] | None:
        headings = [found for found in _HEADING.finditer(self.text) if found[2] is not None]
        for found, following in zip(headings, [*headings[1:], None], strict=False):
            if fold(found[2]) == fold(section):
                return found.end(), following.start() if following else len(self.text)
        return None

    def _body(self, section: str) -> str:
        span = self._span(section)
        return self.text[span[0] : span[1]].strip("\n") if span else ""

    def _replace(self, section: str, body: str) -> None:
        if not (span := self._span(section)):
            self.text = f"{self.text.rstrip()}\n\n## {section}\n"
            span = len(self.text) - 1, len(self.text)
        after, body = self.text[span[1] :], body.strip("\n")
        self.text = self.text[: span[0]] + (f"\n\n{body}\n" if body else "\n") + (f"\n{after}" if after else "")


def load_findings(tree: WorkTree) -> tuple[list[Finding], dict[str, str]]:
    """All that can be decoded; and what is wrong with each that cannot, or that is in conflict."""
    top = tree.corpus.root / FINDINGS
    files = [] if top.is_symlink() else [Path(folder, name) for folder, _, names in os.walk(top) for name in names]
    paths = sorted(file.relative_to(tree.corpus.root).as_posix() for file in files if file.suffix == ".md")
    paths += sorted(path for path in tree.left_out if path.startswith(f"{FINDINGS}/") and path.endswith(".md"))
    findings, unreadable = [], {}
    for path in filter(tree.stamp, paths):
        try:
            findings.append(Finding(path, decode_text(tree.read(path))))
            if CONFLICT_MARKER.search(findings[-1].text):
                unreadable[path] = "it holds git's conflict markers"
        except (OSError, DecodingError) as error:
            unreadable[path] = str(error)
    return findings, unreadable


def finding_named(findings: list[Finding], name: str) -> Finding:
    """By its name, path or claim, or else the start of its name."""
    bare = re.sub(rf"^(?:.*/)?{FINDINGS}/|\.md$", "", name.replace(os.sep, "/"))
    found = [finding for finding in findings if finding.name == bare or is_same_claim(finding.claim, name)]
    found = found or [finding for finding in findings if bare and finding.name.startswith(bare)]
    if len(found) > 1:
        raise LitgitError(f"{name!r} could be any of {some_of([finding.name for finding in found], 8)}")
    if not found:
        known = f"There are: {some_of([f.name for f in findings], 8)}" if findings else '`litgit claim "…"` starts one.'
        raise NotFoundError(f"there is no finding {name!r}. {known}")
    return found[0]


def is_same_claim(one: str, other: str) -> bool:
    """Not folded: a sign or a decimal point makes another claim."""
    return clean_line(one).rstrip(".?!。").lower() == clean_line(other).rstrip(".?!。").lower()


def new_path(tree: WorkTree, claim: str, name: str | None) -> str:
    if name is not None and not _NAME.fullmatch(name):
        raise LitgitError(f"{name!r} cannot name a finding. Use lower-case letters, digits and hyphens.")
    if name is None:
        from anyascii import anyascii

        words = "-".join(re.findall("[a-z0-9]+", anyascii(claim).lower()))
        name = words if len(words) <= _LONGEST_NAME else words[: _LONGEST_NAME + 1].rsplit("-", 1)[0][:_LONGEST_NAME]
        # A name that was cut could be another claim's too, on another branch.
        if name != words or not _NAME.fullmatch(name) or os.path.lexists(tree.corpus.root / FINDINGS / f"{name}.md"):
            name = f"{name or 'claim'}-{hashlib.sha256(claim.encode()).hexdigest()[:4]}"
    if os.path.lexists(tree.corpus.root / FINDINGS / f"{name}.md"):
        raise LitgitError(f"{FINDINGS}/{name}.md is there already, for another claim. Give another --name.")
    return f"{FINDINGS}/{name}.md"
