"""Moving in a lit-tools corpus. Every folder that is imported is shown to `is_lit_tools`, so this loads no more."""

import os
from pathlib import Path

OLD_SETTINGS = "lit-corpus.json"


def is_lit_tools(folder: Path) -> bool:
    """By its settings; or, since all of those are optional, by its texts and its table of them."""
    has_table = any(os.path.isfile(folder / "index" / name) for name in ("bibmap.tsv", "MANIFEST.tsv"))
    return os.path.lexists(folder / OLD_SETTINGS) or (has_table and os.path.isdir(folder / "texts"))
