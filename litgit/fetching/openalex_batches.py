"""Many DOIs at OpenAlex. One lookup is free and takes a fifth of a second; a hundred in a batch cost one credit."""

from collections.abc import Sequence
from math import ceil

from litgit.services.clock import MONTH
from litgit.services.failures import UnavailableError
from litgit.services.hub import Services
from litgit.services.work import Work

_FEWEST_FOR_A_BATCH = 20
# The address is limited in length too, so a batch of long DOIs holds fewer.
_DOIS_IN_A_BATCH, _BYTES_IN_A_BATCH = 100, 3000


def batch_credits(dois: Sequence[str]) -> int:
    if len(dois) < _FEWEST_FOR_A_BATCH:
        return 0
    return ceil(max(len(dois) / _DOIS_IN_A_BATCH, sum(len(doi) + 3 for doi in dois) / _BYTES_IN_A_BATCH))


def works_at_openalex(services: Services, dois: Sequence[str], *, max_age: float = MONTH) -> dict[str, Work]:
    """A head start, and no answer: what it lacks must be looked up singly, which works even with no credit left."""
    try:
        return services.openalex.works_by_doi(sorted(set(dois)), max_age=max_age) if batch_credits(dois) else {}
    except UnavailableError:
        return {}
