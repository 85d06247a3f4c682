"""Whether a file that is not UTF-8 can be saved as that without changing a letter."""

import re
import unicodedata
from collections.abc import Callable

from litgit.checks.files.reading import is_guessed
from litgit.corpus.corpus import Corpus
from litgit.corpus.snapshot import part_of_commit
from litgit.git.history import commits_touching
from litgit.repairing.repair import NotRepairedError
from litgit.text.decoding import DecodingError, decode
from litgit.text.wording import shorten, some_of

_WORD = re.compile(r"[\w\x80-\U0010ffff]+")
_MOST_VERSIONS = 20


def require_faithful(text: str, encoding: str, earlier: Callable[[], str]) -> None:
    """A guess is believed only if an earlier version of the file has each word that rests on it."""
    if not is_guessed(encoding):
        return
    if "\ufffd" in text:
        raise NotRepairedError("has bytes that stand for no known character. Save it as UTF-8.")
    known = set(_WORD.findall(unicodedata.normalize("NFC", earlier())))
    if doubtful := [shorten(w, 40) for w in dict.fromkeys(_WORD.findall(text)) if not w.isascii() and w not in known]:
        raise NotRepairedError(
            f"is not UTF-8, and its encoding can only be guessed. As {encoding} it reads {some_of(doubtful)}, "
            "which git's history does not confirm. Save it as UTF-8 in the program that wrote it."
        )


def last_sure_version(corpus: Corpus, path: str) -> str:
    """The file as it was last committed in an encoding that is no guess. Empty if it never was."""
    for commit in commits_touching(corpus.repository, [corpus.prefix + path])[:_MOST_VERSIONS]:
        tree = part_of_commit(corpus, commit, [path])
        try:
            text, encoding = decode(tree.read(path) if tree.stamp(path) else b"")
        except DecodingError:
            continue
        if text and not is_guessed(encoding):
            return text
    return ""
