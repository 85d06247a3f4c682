"""Which sources cite a stub, or are cited by it. The corpus keeps no graph, so three witnesses are heard."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from litgit import __version__
from litgit.corpus.cache import load_cache, save_cache
from litgit.corpus.catalog import living
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text, text_state
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import Source
from litgit.errors import LitgitError
from litgit.expand.candidates import Candidate, read_candidates
from litgit.expand.matching.held import Held
from litgit.importing.batches import Progress
from litgit.text.decoding import DecodingError
from litgit.text.wording import some_of

_NAME, _VERSION = "cited-in-texts.json", f"2/{__version__}"
_FIELDS = ("title", "authors", "year", "doi", "arxiv", "volume", "page")
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


@dataclass
class Neighbours:
    of: dict[str, set[str]]  # by a stub's id
    warnings: list[str] = field(default_factory=list)  # why some may be missing


def find_neighbours(
    corpus: Corpus, held: Held, stubs: Sequence[Source], progress: Progress | None = None
) -> Neighbours:
    found = Neighbours({stub.id: set(stub.record.texts("fetched", "seeds")) for stub in stubs})
    if not stubs:
        return found
    try:
        candidates = read_candidates(corpus)
    except LitgitError as error:
        candidates = []
        found.warnings.append(f"Degrees may be too low: {error}")
    for candidate in candidates:
        seeds = {edge.seed for edge in candidate.edges}
        if source := held.find(candidate):
            found.of.get(source, set()).update(seeds)
            for seed in filter(None, map(held.successor, seeds)):
                found.of.get(seed, set()).add(source)
    for citer, cited in citations_in_texts(corpus, held, found.warnings, progress):
        found.of.get(cited or "", set()).add(citer)
    found.of = {stub: set(filter(None, map(held.successor, names))) - {stub} for stub, names in found.of.items()}
    return found


def citations_in_texts(
    corpus: Corpus, held: Held, warnings: list[str], progress: Progress | None
) -> Iterator[tuple[str, str | None]]:
    """For each reference that a text prints: the citing source, and the cited one if the corpus has it or had it."""

    @cache  # many texts print the same reference
    def source_meant(reference: str) -> str | None:
        return held.find(Candidate(id="", printed="", **dict(zip(_FIELDS, json.loads(reference), strict=True))))

    lists = _reference_lists(corpus, held, warnings, progress)
    return ((citer, source_meant(reference)) for citer, (_, references) in lists.items() for reference in references)


def _reference_lists(
    corpus: Corpus, held: Held, warnings: list[str], progress: Progress | None
) -> dict[str, tuple[str | None, list[str]]]:
    """By source, its text's stamp and its references. Only texts that have changed are read."""
    tree, cached = WorkTree(corpus), load_cache(corpus, _NAME, _VERSION) or {}
    states = {entry.id: text_state(tree, entry) for entry in living(held.catalog)}
    unread = [id_ for id_, state in states.items() if not state.path and state.kind not in ("stub", "rejected")]
    lists = {id_: cached[id_] for id_, state in states.items() if id_ in cached and cached[id_][0] == state.stamp}
    new = [id_ for id_, state in states.items() if state.path and id_ not in lists]
    for done, id_ in enumerate(new, 1):
        try:
            lists[id_] = states[id_].stamp, _references(decode_text(tree.read(states[id_].path)))
        except (OSError, DecodingError):
            unread.append(id_)
        if progress:
            progress(done, len(new))
    if new:
        save_cache(corpus, _NAME, _VERSION, lists)
    if unread:
        warnings.append(f"Degrees may be too low, since these texts could not be read: {some_of(sorted(unread))}")
    return lists


def _references(text: str) -> list[str]:
    """Each as one string of JSON, which takes a fraction of the memory of its fields."""
    # The reader of references is slow to load, and has no work while the cache is whole.
    from litgit.expand.harvest.sightings import sighting_of_printed
    from litgit.expand.printed import references_in

    sightings = (sighting_of_printed(one, "", is_local=False) for one in references_in(text, with_contexts=False))
    return [_ENCODER.encode([getattr(one.work, name) for name in _FIELDS]) for one in sightings if one]
