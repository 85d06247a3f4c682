"""Which function writes which of the older formats."""

from collections.abc import Callable

from litgit.exporting.older.corpus_map import write_corpus_map
from litgit.exporting.older.index import write_index
from litgit.exporting.older.tables import write_bibmap, write_manifest
from litgit.exporting.older.works import Rendering, Works

WRITERS: dict[str, Callable[[Works], Rendering]] = {
    "index-json": write_index,
    "bibmap": write_bibmap,
    "manifest": write_manifest,
    "corpus-map": write_corpus_map,
}
