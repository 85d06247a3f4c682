"""Keeping the candidates' file to a size that git and the hook handle well. No candidate and no edge is dropped."""

from collections.abc import Sequence

from litgit.corpus.layout import CANDIDATES
from litgit.errors import LitgitError
from litgit.expand.candidates import Candidate, dump_candidates
from litgit.expand.harvest.inheriting import KEPT, seal
from litgit.text.wording import counted, shorten

# The most seeds that a candidate has, and then the characters of its abstract and the sentences of each edge.
_ECONOMIES = ((1, 600, 1), (1, 250, 1), (2, 250, 1), (1, 0, 0), (2, 0, 0))


def fitted(candidates: Sequence[Candidate], limit: int) -> tuple[bytes, int]:
    """The file, and how many candidates were shortened for it. The least connected give way first."""
    shortened: set[str] = set()
    content = _sealed(candidates)
    for degree, characters, sentences in _ECONOMIES:
        # The rest is room for a merge with another branch's harvest.
        if len(content) <= limit * 2 // 3:
            break
        for candidate in candidates:
            if candidate.degree <= degree and KEPT not in candidate.other and _cut(candidate, characters, sentences):
                shortened.add(candidate.id)
        content = _sealed(candidates)
    if len(content) > limit:
        raise LitgitError(
            f"{CANDIDATES} would have {len(content):,} bytes for {counted(len(candidates), 'candidate')}, and "
            f"limits.text_bytes is {limit:,}. Name fewer seeds, lower --max-edges, or raise that number. "
            "Nothing was changed, and the services' replies are cached."
        )
    return content, len(shortened)


def _sealed(candidates: Sequence[Candidate]) -> bytes:
    for candidate in candidates:
        seal(candidate)
    return dump_candidates(candidates)


def _cut(candidate: Candidate, characters: int, sentences: int) -> bool:
    was_cut = len(candidate.abstract or "") > characters
    candidate.abstract = shorten(candidate.abstract, characters) if candidate.abstract and characters else None
    for edge in candidate.edges:
        was_cut |= len(edge.contexts) > sentences
        edge.contexts = edge.contexts[:sentences]
    return was_cut
