"""Moving in a lit-tools corpus."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from litgit.corpus.writes.outcome import Notify, ignore

if TYPE_CHECKING:
    from litgit.corpus.corpus import Corpus
    from litgit.importing.batches import Progress
    from litgit.importing.options import ImportOptions
    from litgit.importing.report import ImportReport

OLD_SETTINGS = "lit-corpus.json"


def is_lit_tools(folder: Path) -> bool:
    """By its settings; or, since all of those are optional, by its texts and its table of them."""
    has_table = any(os.path.isfile(folder / "index" / name) for name in ("bibmap.tsv", "MANIFEST.tsv"))
    return os.path.lexists(folder / OLD_SETTINGS) or (has_table and os.path.isdir(folder / "texts"))


def move_in(
    corpus: "Corpus",
    folder: Path,
    options: "ImportOptions | None" = None,
    *,
    progress: "Progress | None" = None,
    notify: Notify = ignore,
) -> "ImportReport":
    """In one commit. The folder is only read."""
    # Every folder that is imported is first shown to `is_lit_tools`, which needs none of this.
    from litgit.importing.moving_in.lit_tools.moving import run
    from litgit.importing.options import ImportOptions

    return run(corpus, folder, options or ImportOptions(), progress, notify)
