"""Keep a research literature corpus as plain files in git.

    import litgit

    corpus = litgit.open("my-corpus")
    for hit in corpus.find("tidal lag").hits:
        print(hit.location, hit.text)

`litgit.init` makes a corpus. `litgit.api` has a call for every other command.
"""

__version__ = "0.1.0"

# The commit hook loads this file, so it imports nothing, not even `typing`. Type checkers go by the name.
TYPE_CHECKING = False

# Without `open`, so that `from litgit import *` does not hide Python's own.
__all__ = [
    "CheckReport",
    "FindResult",
    "ImportOptions",
    "ImportReport",
    "LitgitError",
    "NotFoundError",
    "OpenCorpus",
    "SearchResult",
    "Selection",
    "VerifyReport",
    "Years",
    "init",
]

if TYPE_CHECKING:
    from litgit.api import (
        CheckReport,
        FindResult,
        ImportOptions,
        ImportReport,
        LitgitError,
        NotFoundError,
        SearchResult,
        Selection,
        VerifyReport,
        Years,
    )
    from litgit.opened import OpenCorpus, init
    from litgit.opened import open as open
else:
    # Hidden from type checkers, which would otherwise accept any misspelt name.
    def __getattr__(name: str) -> object:
        if name != "open" and name not in __all__:
            raise AttributeError(f"module 'litgit' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module("litgit.opened" if name in ("OpenCorpus", "init", "open") else "litgit.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__, "open"})
