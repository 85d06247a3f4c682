"""A file with the text that was made of it, while it waits for a decision."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from litgit.convert.files import Conversion
from litgit.corpus.record import Record
from litgit.importing.documents.pairing import Paper
from litgit.importing.inputs import InputFile
from litgit.importing.records.of_documents import new_record


class Converted:
    """`draft` holds the text, if there is one. `overrides` are the fields that a person gave for the record."""

    __slots__ = ("conversion", "draft", "file", "overrides")

    def __init__(
        self, file: InputFile, conversion: Conversion, draft: Path, overrides: Mapping[str, Any] | None = None
    ) -> None:
        self.file, self.conversion, self.draft, self.overrides = file, conversion, draft, overrides or {}

    @property
    def text_sha256(self) -> str | None:
        return self.conversion.text_sha256

    def read_text(self) -> str:
        return self.draft.read_text("utf-8") if self.text_sha256 else ""

    def own_record(self) -> Record:
        """What the file says of itself. It has no id yet."""
        return new_record("", self.file, self.conversion)

    def as_paper(self) -> Paper:
        return Paper(self.own_record(), self.read_text)
