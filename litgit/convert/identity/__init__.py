"""Which work a document is, judged offline from the document itself."""

from litgit.convert.document import Document
from litgit.convert.identity.evidence import Identity

__all__ = ["Identity", "identify"]


def identify(document: Document, file_name: str) -> Identity:
    """What the document, and failing that its file's name, says of itself."""
    # Its patterns are slow to compile, and most users of this package want only `Identity`.
    from litgit.convert.identity.proposal import propose

    return propose(document, file_name)
