"""`index/candidates.jsonl`: the works next to the corpus in the citation graph."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from litgit.bibliography.values import find_arxiv, find_doi
from litgit.corpus.corpus import Corpus
from litgit.corpus.jsonfile import DEFAULT_NESTING, JsonError, parse_json
from litgit.corpus.layout import CANDIDATES
from litgit.corpus.schema import violations
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError, describe_os_error
from litgit.expand.candidate_ids import REF_LENGTH, give_ids, is_usable_id
from litgit.text.decoding import DecodingError, decode
from litgit.text.markers import CONFLICT_MARKER

_TEXTS = (
    "volume",
    "page",
    "pmid",
    "pmcid",
    "openalex",
    "semantic_scholar",
    "title",
    "venue",
    "type",
    "oa_pdf",
    "abstract",
    "printed",
)
_KNOWN = {*_TEXTS, *"id doi arxiv year authors cited_by retracted seeds_back seeds_fwd edges cocited".split()}
_KNOWN_OF_EDGE = {"seed", "dir", "contexts", "intents", "influential", "via", "line"}
_OPENALEX = re.compile(r"(?:https?://(?:api\.)?openalex\.org/(?:works/)?)?(W[0-9]+)")
_YEAR = re.compile(r"(?<![0-9])[0-9]{4}(?![0-9])")
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


@dataclass
class Edge:
    seed: str  # a source's id
    dir: Literal["back", "fwd"]  # back: the seed cites the candidate
    contexts: list[str] = field(default_factory=list)  # the citing sentences
    intents: list[str] = field(default_factory=list)
    influential: bool | None = None
    via: list[str] = field(default_factory=list)  # the services that know of it, and `text` for a reference list
    line: int | None = None  # of the reference, in the seed's text
    other: Mapping[str, Any] = field(default_factory=dict)


@dataclass(kw_only=True)
class Candidate:
    id: str  # its first ten characters are the reference in the queue, and stay the same from harvest to harvest
    doi: str | None = None
    arxiv: str | None = None
    pmid: str | None = None
    pmcid: str | None = None
    openalex: str | None = None
    semantic_scholar: str | None = None
    title: str | None = None
    year: int | None = None
    authors: list[str] = field(default_factory=list)
    venue: str | None = None
    volume: str | None = None
    page: str | None = None  # the first
    type: str | None = None
    cited_by: int | None = None
    oa_pdf: str | None = None
    abstract: str | None = None
    retracted: bool = False
    printed: str | None = None  # the reference as printed, if that is all that is known; the fields are then guesses
    edges: list[Edge] = field(default_factory=list)
    # For each number of seeds, how many works that cite so many of them also cite this one.
    cocited: dict[int, int] = field(default_factory=dict)
    other: Mapping[str, Any] = field(default_factory=dict)  # keys that litgit does not know
    # Where a row had a value in another form, such as authors as text: what was read, and what was written.
    as_written: Mapping[str, tuple[Any, Any]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def ref(self) -> str:
        return self.id[:REF_LENGTH]

    @property
    def seeds_back(self) -> list[str]:
        return sorted({edge.seed for edge in self.edges if edge.dir == "back"})

    @property
    def seeds_fwd(self) -> list[str]:
        return sorted({edge.seed for edge in self.edges if edge.dir == "fwd"})

    @property
    def degree(self) -> int:
        return len({edge.seed for edge in self.edges})


def read_candidates(corpus: Corpus) -> list[Candidate]:
    """In the file's order, each with a reference of its own. Empty if there is no file."""
    tree = WorkTree(corpus)
    if tree.is_link(CANDIDATES):
        raise LitgitError(f"{CANDIDATES} is a link, which litgit does not follow. Put the file itself there.")
    try:
        content = tree.read(CANDIDATES) if tree.stamp(CANDIDATES) else b""
    except OSError as error:
        raise LitgitError(f"{CANDIDATES} cannot be read: {describe_os_error(error)}") from None
    return parse_candidates(content, corpus.settings.limits.nesting)


def parse_candidates(content: bytes, nesting: int = DEFAULT_NESTING) -> list[Candidate]:
    candidates = [_candidate(row) for row in _rows(content, nesting)]
    uses = Counter(candidate.ref for candidate in candidates)
    unnamed = [candidate for candidate in candidates if uses[candidate.ref] > 1 or not is_usable_id(candidate.id)]
    for candidate in unnamed:
        if candidate.id:
            candidate.other = {"former_id": candidate.id, **candidate.other}
        candidate.id = ""
    give_ids(candidates if unnamed else ())
    return candidates


def dump_candidates(candidates: Iterable[Candidate]) -> bytes:
    """One line each, in the order given."""
    return "".join([f"{_ENCODER.encode(candidate_row(candidate))}\n" for candidate in candidates]).encode()


def candidate_row(candidate: Candidate) -> dict[str, Any]:
    """As in the file: the keys that every reader of the format expects, and the others where they say something."""
    row: dict[str, Any] = {"id": candidate.id}
    for key in ("doi", "arxiv", "title", "year", "authors", "venue", "type", "cited_by", "oa_pdf", "abstract"):
        row[key] = getattr(candidate, key)
    for key in ("volume", "page", "pmid", "pmcid", "openalex", "semantic_scholar", "retracted", "printed"):
        if value := getattr(candidate, key):
            row[key] = value
    row |= {key: written for key, (read, written) in candidate.as_written.items() if row.get(key) == read}
    row |= {"seeds_back": candidate.seeds_back, "seeds_fwd": candidate.seeds_fwd}
    row["edges"] = [_edge_row(edge) for edge in candidate.edges]
    if candidate.cocited:
        row["cocited"] = {str(seeds): citers for seeds, citers in sorted(candidate.cocited.items())}
    return {**row, **candidate.other}


def _edge_row(edge: Edge) -> dict[str, Any]:
    row: dict[str, Any] = {"seed": edge.seed, "dir": edge.dir, "contexts": edge.contexts, "intents": edge.intents}
    row["influential"] = edge.influential
    if edge.via:
        row["via"] = edge.via
    if edge.line:
        row["line"] = edge.line
    return {**row, **edge.other}


def _rows(content: bytes, nesting: int) -> Iterator[dict[str, Any]]:
    try:
        text = decode(content).text
    except DecodingError as error:
        raise LitgitError(f"{CANDIDATES} {error}") from None
    for number, line in enumerate(text.split("\n"), 1):
        if not (line := line.strip().removeprefix("\ufeff")):
            continue
        try:
            row = parse_json(line.encode(), nesting)
        except JsonError as error:
            why = "it is git's conflict marker" if CONFLICT_MARKER.match(line) else str(error).replace("the file", "it")
            raise LitgitError(
                f"{CANDIDATES}:{number}: this line does not parse: {why}. Mend it, or take it out."
            ) from None
        if not isinstance(row, dict):
            raise LitgitError(f"{CANDIDATES}:{number}: this line holds no JSON object. Make it one, in braces.")
        for violation in violations("candidate", row):
            raise LitgitError(f"{CANDIDATES}:{number}: {violation.message}")
        if not all(edge.get("seed") for edge in row.get("edges") or ()):
            raise LitgitError(f"{CANDIDATES}:{number}: an edge names no seed. Give it a source's id, or take it out.")
        yield row


def _candidate(row: dict[str, Any]) -> Candidate:
    as_written = {}

    def read(key: str, reader: Callable[[str], Any]) -> Any:
        if not isinstance(written := row.get(key), str):
            return int(written) if isinstance(written, float) else written
        if (value := reader(written)) != written:
            as_written[key] = (value, written)
        return value

    given = row.get("id") or ""
    candidate = Candidate(
        id=given,
        doi=read("doi", find_doi) or find_doi(given),
        arxiv=read("arxiv", find_arxiv),
        year=read("year", _year),
        authors=read("authors", _authors) or [],
        cited_by=read("cited_by", int),
        retracted=bool(row.get("retracted")),
        edges=_edges(row),
        cocited={int(seeds): int(citers) for seeds, citers in (row.get("cocited") or {}).items()},
        other={key: value for key, value in row.items() if key not in _KNOWN},
        as_written=as_written,
        **{key: str(text) for key in _TEXTS if (text := row.get(key))},
    )
    candidate.openalex = read("openalex", _openalex) or _openalex(given)
    return candidate


def _edges(row: dict[str, Any]) -> list[Edge]:
    """A seed that only `seeds_back` or `seeds_fwd` names has an edge too."""
    back, forward = row.get("seeds_back") or (), row.get("seeds_fwd") or ()
    edges = []
    for given in row.get("edges") or ():
        seed, direction = given["seed"], given.get("dir")
        is_forward = direction == "fwd" or (direction != "back" and seed in forward and seed not in back)
        edges.append(
            Edge(
                seed,
                "fwd" if is_forward else "back",
                given.get("contexts") or [],
                given.get("intents") or [],
                given.get("influential"),
                given.get("via") or [],
                int(given["line"]) if given.get("line") else None,
                {key: value for key, value in given.items() if key not in _KNOWN_OF_EDGE},
            )
        )
    known = {(edge.seed, edge.dir) for edge in edges}
    edges += [Edge(seed, "back") for seed in dict.fromkeys(back) if (seed, "back") not in known]
    edges += [Edge(seed, "fwd") for seed in dict.fromkeys(forward) if (seed, "fwd") not in known]
    return [edge for edge in edges if edge.seed]


def _year(written: str) -> int | None:
    return int(found[0]) if (found := _YEAR.search(written)) else None


def _openalex(written: str) -> str | None:
    return found[1] if (found := _OPENALEX.fullmatch(written)) else None


def _authors(written: str) -> list[str]:
    from litgit.bibliography.name_lists import split_people
    from litgit.bibliography.people import is_et_al, written_name

    return [written_name(name) for name in split_people(written).names if name.family and not is_et_al(name.family)]
