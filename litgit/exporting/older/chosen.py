"""The chosen sources, and which of their texts may go out."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from litgit.corpus.catalog import Catalog
from litgit.corpus.coverage import decode_text
from litgit.corpus.record import Record
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import Source
from litgit.errors import describe_os_error
from litgit.exporting.older.delivering import Batch
from litgit.text.decoding import DecodingError
from litgit.text.wording import counted, some_of


@dataclass
class Rendering:
    """What a format makes of the sources."""

    text: str
    names: dict[str, str]  # under which each source that is in it went out
    batches: list[Batch] = field(default_factory=list)


class ChosenSources:
    def __init__(self, tree: WorkTree, catalog: Catalog, sources: Iterable[Source], *, with_local: bool) -> None:
        self.tree, self.catalog, self._with_local = tree, catalog, with_local
        self.sources = sorted(sources, key=lambda source: source.id)
        self.warnings: list[str] = []
        self.lacking: dict[str, str] = {}  # why a text that should go out does not

    def is_withheld(self, source: Source) -> bool:
        """An export may be committed or sent on, and should not depend on whose machine made it."""
        return is_local(source.record) and not self._with_local

    def text_of(self, source: Source) -> str | None:
        state = source.text
        if self.is_withheld(source) or state.kind in ("stub", "rejected"):
            return None
        try:
            if state.path:
                return decode_text(self.tree.read(state.path))
            self.lacking[source.id] = state.reason or state.kind
        except OSError as error:
            self.lacking[source.id] = f"its text cannot be read: {describe_os_error(error)}"
        except DecodingError as error:
            self.lacking[source.id] = f"its text {error}"
        return None

    def tell(self, message: str, names: Iterable[str], noun: str = "source") -> None:
        """Warns if there are any, with their number in place of `{}`."""
        if listed := list(names):
            self.warnings.append(f"{message.format(counted(len(listed), noun))}: {some_of(listed)}")


def is_local(record: Record) -> bool:
    return record.text("fulltext") == "local"
