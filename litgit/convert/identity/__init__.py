"""Which work a document is, judged offline from the document itself."""

from litgit.convert.identity.evidence import Identity
from litgit.convert.identity.proposal import identify

__all__ = ["Identity", "identify"]
