"""One work in the queue: its row, and the part of the detail that says why it is there."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from litgit.corpus.catalog import Catalog
from litgit.duplicates.bylines import Person, parse_people
from litgit.expand.candidates import Candidate, Edge
from litgit.expand.markdown import inert_markdown
from litgit.expand.queue.decisions import MOST_AUTHORS
from litgit.expand.queue.scoring import POINTS_A_SEED, POINTS_IF_WANTED, Method, Scored
from litgit.knowledge.queue_sheet import BY, FIND_IT, LINKS, WRITTEN, Mark
from litgit.text.cleaning import clean_line
from litgit.text.wording import counted, shorten, some_of

FLAGS = {
    "retracted": "the work has been retracted",
    "wanted": "a finding lists it as missing",
    "self": "most of the linked sources share an author with it",
    "bg": "it is cited only as background",
    "noabs": "it has no abstract, so only its title was searched for topic terms",
    "guess": "it was read from a printed reference, and no service has confirmed it",
    "cocited": "no seed cites it or is cited by it",
    "cited": "your paper cites it",
    "gone": "it is no longer among the candidates",
}
_MOST_SEEDS, _MOST_SENTENCES, _SENTENCES_OF_AN_EDGE = 8, 4, 2


@dataclass
class QueueItem:
    scored: Scored
    flags: list[str]
    mark: Mark = "skip"
    own_cells: Mapping[str, str] = field(default_factory=dict)  # in columns that people added

    @property
    def work(self) -> Candidate:
        return self.scored.work

    @property
    def title(self) -> str:
        return clean_line(self.work.title or self.work.printed or "")

    def row(self, columns: Sequence[str]) -> str:
        work, scored = self.work, self.scored
        classified = [edge for edge in work.edges if edge.intents or edge.influential is not None]
        cells = {
            "ref": f"`{work.ref}`",
            "tier": scored.tier,
            "score": str(scored.shown_score),
            "deg": str(scored.degree),
            "infl": f"{sum(bool(edge.influential) for edge in classified)}/{len(classified)}" if classified else "",
            "flags": " ".join(f"**{flag}**" if flag == "retracted" else flag for flag in self.flags),
            "year": str(work.year or ""),
            "title": inert_markdown(self.title),
            "venue": inert_markdown(work.venue or "", 60),
            "oa": "Y" if work.oa_pdf or work.arxiv or work.pmcid else "",
        }
        place = [name.lower() for name in columns].index("ref")
        shown = [
            self.own_cells.get(name, "") if name.lower() not in cells else cells[name.lower()] or "-"
            for name in columns
        ]
        shown[place - 1] = WRITTEN[self.mark]
        return f"| {' | '.join(shown)} |"

    def block(self, method: Method) -> list[str]:
        work = self.work
        lines = [f"### `{work.ref}` {inert_markdown(self.title) or '(no title)'}", ""]
        if work.authors:
            lines.append(f"- {BY}{inert_markdown(byline(work), 600)}")
        if links := links_of(work):
            lines.append(f"- {FIND_IT}{' '.join(f'<{link}>' for link in links)}")
        lines += [f"- {inert_markdown(reason, 1000)}" for reason in self.reasons(method)]
        lines += [
            f"- {inert_markdown(place)}: “{inert_markdown(sentence, 400)}”" for place, sentence in self.sentences()
        ]
        return [*lines, *([f"- Abstract: {inert_markdown(work.abstract, 400)}"] if work.abstract else []), ""]

    def reasons(self, method: Method) -> Iterator[str]:
        """Why it is in the queue, in plain text."""
        work, scored = self.work, self.scored
        if "retracted" in self.flags:
            yield "RETRACTED. Read the notice before you rely on it."
        if scored.wanted_by:
            yield f"Listed as missing in {some_of([f'findings/{name}.md' for name in scored.wanted_by])}."
        for verb, seeds in (("Cited by", work.seeds_back), ("Cites", work.seeds_fwd)):
            if seeds:
                yield f"{verb} {counted(len(seeds), 'seed')}: {some_of(seeds, _MOST_SEEDS)}."
        if work.cocited:
            together = (
                f"{counted(sum(work.cocited.values()), 'work')}, citing up to {counted(max(work.cocited), 'seed')}"
            )
            in_all = "" if work.cited_by is None else f" It has {counted(work.cited_by, 'citer')} in all."
            yield f"Cited together with the seeds by {together}.{in_all}"
        if scored.terms:
            yield f"Topic terms: {some_of(scored.terms, 12)}."
        if "gone" in self.flags:
            yield "No longer among the candidates. It stays for your mark or note."
        graph = f"{POINTS_A_SEED} × {counted(scored.degree, 'seed')}"
        parts = [graph if method == "degree" else f"{int(scored.graph)} for links and co-citations"]
        parts += [f"{'−' if scored.topic < 0 else '+'} {abs(scored.topic)} for its topic"] if scored.terms else []
        parts += [f"+ {POINTS_IF_WANTED} as wanted"] if scored.wanted_by else []
        # Not "Score 5", which the check for planted instructions takes for an order to a reviewer.
        yield f"Points: {' '.join(parts)} = {scored.shown_score}."

    def sentences(self) -> list[tuple[str, str]]:
        """Citing sentences, each with who wrote it. Every seed has its say before any has a second."""
        edges = sorted(self.work.edges, key=lambda edge: (not edge.influential, edge.dir, edge.seed))
        turns = ((edge, edge.contexts[turn : turn + 1]) for turn in range(_SENTENCES_OF_AN_EDGE) for edge in edges)
        said = {clean_line(contexts[0]): _speaker(edge) for edge, contexts in turns if contexts}
        return [(speaker, shorten(sentence, 400)) for sentence, speaker in said.items() if sentence][:_MOST_SENTENCES]


def flags_of(scored: Scored, catalog: Catalog, *, is_cited: bool = False, is_gone: bool = False) -> list[str]:
    work = scored.work
    intents = {intent for edge in work.edges for intent in edge.intents}
    holds = {
        "retracted": is_retracted(work),
        "wanted": bool(scored.wanted_by),
        "self": _is_self_citation(work, catalog),
        "bg": intents == {"background"},
        "noabs": not work.abstract,
        "guess": work.printed is not None,
        "cocited": bool(work.cocited) and not scored.degree,
        "cited": is_cited,
        "gone": is_gone,
    }
    return [flag for flag in FLAGS if holds[flag]]


def is_retracted(work: Candidate) -> bool:
    return work.retracted or (work.title or "").startswith(("RETRACTED:", "RETRACTED ARTICLE:"))


def byline(work: Candidate) -> str:
    return "; ".join(work.authors[:MOST_AUTHORS]) + (" et al." if len(work.authors) > MOST_AUTHORS else "")


def links_of(work: Candidate) -> list[str]:
    """Only to the registries. An address that a service gave could lead anywhere."""
    known = ((start, getattr(work, kind)) for kind, start in LINKS.items())
    return [start + quote(name, errors="replace") for start, name in known if name]


def _speaker(edge: Edge) -> str:
    return f"In {edge.seed}" if edge.dir == "back" else f"Of {edge.seed}"


def _is_self_citation(work: Candidate, catalog: Catalog) -> bool:
    people, seeds = parse_people(work.authors), {edge.seed for edge in work.edges}
    bylines = (parse_people(catalog[seed].authors or ()) for seed in seeds if people and seed in catalog)
    return 2 * sum(any(_is_same(one, other) for one in people for other in theirs) for theirs in bylines) > len(seeds)


def _is_same(one: Person, other: Person) -> bool:
    initials_agree = not (one.initials and other.initials) or not one.initials.isdisjoint(other.initials)
    return one.family == other.family and initials_agree
