"""What a user can ask of an import."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from litgit.convert.document import ReadOptions
from litgit.errors import LitgitError
from litgit.importing.entries.merging import Preference
from litgit.importing.records.overrides import Reviewer


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    copy: bool = False
    local: bool = False  # commit no text, whatever the corpus's settings say
    dry_run: bool = False
    commit: bool = True
    commit_each: bool = False
    branch: str | None = None
    jobs: int | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)  # its limits are the corpus's, whatever it says
    overrides: Mapping[str, Any] = field(default_factory=dict)  # fields of the record, for every document
    review: Reviewer | None = None
    prefer: Preference | None = None  # who wins a conflict; with None, what is here stays and the conflict stays open
    restore: bool = False  # bring back what was removed
    attachments: bool = True  # convert the files that entries name
    # Whether to ask the services about each document; with None, the corpus's setting says. Only `import_any` asks.
    lookup: bool | None = None
    stub: bool = False  # of an identifier or an address, take the record alone
    # These narrow the bibliographies. An entry must have one of each that is given.
    keys: Sequence[str] = ()  # citation keys, or Zotero's item keys
    tags: Sequence[str] = ()
    collections: Sequence[str] = ()
    zotero_base: Path | None = None  # the folder at which Zotero's relative links start

    def require_no_services(self, call: str) -> None:
        """For a call that sends nothing, and would otherwise pass over these options in silence."""
        for name, is_given in (("lookup", self.lookup), ("stub", self.stub)):
            if is_given:
                raise LitgitError(f"{call}() asks no service, so it cannot honour {name}=True. import_any() does.")
