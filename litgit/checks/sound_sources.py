"""The sources in whose record and text a full check has found nothing, remembered while nothing changes.

What is spared is only what those two files decide by themselves. Every check between sources, or against the history,
still sees them all.
"""

import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from itertools import compress
from operator import eq

import litgit
from litgit.checks.problem import Problem
from litgit.checks.rules import Rules
from litgit.corpus.cache import load_cache, save_cache
from litgit.corpus.catalog import Catalog
from litgit.corpus.layout import RECORD_NAME, TEXT_NAME, source_of
from litgit.corpus.settings import Settings
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.survey import stamp_of
from litgit.resources import resource_folder

_CACHE = "sound-files.json"
_NEWS_WORTH_SAVING = 16
_TEXT_END = f"/{TEXT_NAME}"


class SoundSources:
    def __init__(self, tree: WorkTree, paths: Iterable[str], rules: Rules, settings: Settings) -> None:
        """`paths` are all of the tree's. The stamps are taken now, before any check has read the files."""
        self._corpus, records = tree.corpus, tree.record_stamps()
        with_text = sorted({source_of(path) or "" for path in paths if path.endswith(_TEXT_END)} & records.keys())
        texts = dict(zip(with_text, tree.stamps_in_sources(with_text, TEXT_NAME), strict=True))
        # A link in a text's place has no stamp, and must not pass for no text.
        self._marks = {source: f"{stamp} {texts.get(source, '')}" for source, stamp in records.items() if stamp}
        # Compared in full, as a checksum could be made to collide.
        self._grounds = repr((rules.settings, settings, sorted(rules.accepted)))
        self._version = _code_version()
        grounds, sources, marks = load_cache(self._corpus, _CACHE, self._version) or (None, [], [])
        is_same = map(eq, map(self._marks.get, sources), marks)
        self.known: set[str] = set(compress(sources, is_same)) if grounds == self._grounds else set()

    def remember(self, problems: Iterable[Problem], catalog: Catalog) -> None:
        """After every check has run, and before the settings have turned any off."""
        faulty = {source_of(p.path) for p in problems if p.path.endswith((f"/{RECORD_NAME}", _TEXT_END))}
        # A local source's record also decides what its route may hold.
        news = [s for s in self._marks.keys() - self.known - faulty if catalog[s].fulltext != "local"]
        if len(news) >= _NEWS_WORTH_SAVING:
            sources = sorted([*self.known, *news])
            marks = [self._marks[source] for source in sources]
            save_cache(self._corpus, _CACHE, self._version, (self._grounds, sources, marks))


def _code_version() -> str:
    """Changes with any file of litgit's, so that nobody has to remember to raise a number along with a check."""
    stamps = (
        stamp for folder in (*litgit.__path__, str(resource_folder("schemas"))) for stamp in _stamps_under(folder)
    )
    return f"{zlib.crc32(' '.join([sys.version, *sorted(stamps)]).encode()):08x}"


def _stamps_under(folder: str) -> Iterator[str]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir():
                yield stamp_of(entry.stat())
            elif entry.name != "__pycache__":
                yield from _stamps_under(entry.path)
