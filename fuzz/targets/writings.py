"""What people write or type: manuscripts, findings, the files that steer a search, locations and identifiers."""

from functools import partial
from pathlib import Path

from fuzz.target import as_file, as_text, require, target
from litgit.checks.files.front_matter import check_front_matter
from litgit.claims.findings import Finding
from litgit.claims.hits import HITS_HEADER, hit_row, read_hits
from litgit.claims.locations import find_locations, parse_location
from litgit.claims.matching.fragments import with_marks
from litgit.claims.matching.spelling import spell_quote
from litgit.claims.searching.decomposing import decompose
from litgit.claims.verifying.quotations import read_quotations
from litgit.fetching.identifiers import recognise_identifier, why_no_identifier
from litgit.knowledge.glossary import parse_glossary
from litgit.knowledge.guides import parse_guide
from litgit.knowledge.named_sources import apparent_names
from litgit.knowledge.queue_sheet import parse_sheet
from litgit.knowledge.topic_terms import parse_topic_terms
from litgit.knowledge.traps import read_traps
from litgit.manuscripts.printing import paragraphs_of
from litgit.manuscripts.quotations import find_quotations
from litgit.manuscripts.reading import read_manuscript
from litgit.manuscripts.sentences import Sentences
from litgit.manuscripts.tex import Definitions
from litgit.search.phrases.rephrasing import rephrase
from litgit.search.ranked.terms import terms
from litgit.text.folding import fold
from litgit.text.identifiers import bare_doi

_GLOSSARY = parse_glossary("| idea | ocean | signals |\n|---|---|---|\n| delay | tidal lag; TL | phase shift |\n")


def _manuscript(suffix: str, data: bytes, scratch: Path) -> None:
    definitions = Definitions()
    manuscript = read_manuscript([as_file(data, scratch / f"paper.{suffix}")], None, definitions)
    for sentences in [Sentences(paragraph) for paragraph in paragraphs_of(manuscript, definitions, bool)]:
        for mention in sentences.mentions:
            sentences.paragraph.place(mention.start)
        list(find_quotations(sentences, bool, ()))


for _suffix in ("tex", "md", "typ", "org", "aux", "bcf", "bbl"):
    target(f"manuscript-{_suffix}")(partial(_manuscript, _suffix))


@target("findings")
def findings(data: bytes, _: Path) -> None:
    read_quotations(as_text(data))
    finding = Finding("findings/lag.md", as_text(data))
    before = (finding.claim, len(finding.hits), finding.read_in_vain)
    finding.block("Not in corpus")
    finding.add_hit(hit_row("ek2001", "ek_2001:L3", "Waves break.", "same", "Says so."))
    require(len(finding.hits) >= before[1], "adding a hit loses no other")


@target("quotes")
def quotes(data: bytes, _: Path) -> None:
    words = " ".join(as_text(data).split())
    with_marks(words)
    spell_quote(words)
    rows = read_hits(f"{HITS_HEADER}\n{hit_row('holm1998', 'holm_1998:L1', words, 'same', words)}\n")
    require(len(rows) == 1, "a quote stays in its row")


@target("cards")
def cards(data: bytes, _: Path) -> None:
    text = as_text(data)
    parse_guide("card", "sources/holm_1998/card.md", text)
    list(check_front_matter("sources/holm_1998/card.md", text, "card"))
    read_quotations(text, "holm_1998")
    list(apparent_names(text))


@target("glossary")
def glossary(data: bytes, _: Path) -> None:
    rephrase(parse_glossary(as_text(data), ["ocean"]), ["tidal lag"])


@target("topic-terms")
def topic_terms(data: bytes, _: Path) -> None:
    parse_topic_terms(as_text(data))


@target("traps")
def traps(data: bytes, _: Path) -> None:
    read_traps(as_text(data))


@target("queue")
def queue(data: bytes, _: Path) -> None:
    parse_sheet(as_text(data))


@target("locations")
def locations(data: bytes, _: Path) -> None:
    parse_location(as_text(data))
    list(find_locations(as_text(data)))


@target("queries")
def queries(data: bytes, _: Path) -> None:
    query = data.decode(errors="surrogateescape")  # as Python hands over an argument
    fold(query)
    terms(query)
    rephrase(_GLOSSARY, [query])
    decompose(query, [], _GLOSSARY)


@target("identifiers")
def identifiers(data: bytes, _: Path) -> None:
    word = data.decode(errors="surrogateescape")
    bare_doi(word)
    if not recognise_identifier(word):
        why_no_identifier(word)
