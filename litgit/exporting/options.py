"""What a user can ask of an export."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from litgit.corpus.selection import Selection


@dataclass(frozen=True)
class ExportOptions:
    format: str | None = None  # by default, as the extension of `output` says, or else BibTeX
    words: Sequence[str] = ()
    selection: Selection = field(default_factory=Selection)
    cited_in: Sequence[str | os.PathLike[str]] = ()
    macros: Sequence[str] = ()  # the names of the user's own LaTeX commands
    output: str | os.PathLike[str] | None = None
    check: bool = False
    force: bool = False
    aliases: bool | None = None  # whether former keys are written too; by default, those that `output` already has
    with_local: bool = False  # whether the older tools' files hold local texts, and their measures
