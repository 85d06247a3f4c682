"""What a tool is given, and the arguments that several tools share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from litgit.agent.mcp.replies import Cursor
from litgit.corpus.corpus import Corpus
from litgit.corpus.selection import Selection, Years
from litgit.errors import LitgitError

Text = Annotated[str, Field(min_length=1, max_length=2000)]
SourceName = Annotated[Text, Field(description="A source's id, key, alias or DOI, or the start of an id or key.")]
FindingName = Annotated[Text, Field(description="A finding's name, the start of that, or its claim.")]
Authors = Annotated[list[Text] | None, Field(max_length=20, description="Only works by all of these people.")]
Tags = Annotated[list[Text] | None, Field(max_length=20, description="Only works with all of these tags or keywords.")]
Traditions = Annotated[list[Text] | None, Field(max_length=20, description="Only works in one of these traditions.")]
FromYear = Annotated[int | None, Field(description="Only works of this year or later.")]
ToYear = Annotated[int | None, Field(description="Only works of this year or earlier.")]


@dataclass(frozen=True)
class Call:
    """The corpus is opened anew for each, so that nothing is remembered of its earlier state."""

    corpus: Corpus
    project: Path
    may_write: bool
    max_tokens: int
    cursor: Cursor | None


def selection_of(
    authors: list[str] | None, first: int | None, last: int | None, tags: list[str] | None, traditions: list[str] | None
) -> Selection:
    if first is not None and last is not None and first > last:
        raise LitgitError("from_year is after to_year")
    years = [] if first is None and last is None else [Years(first, last)]
    return Selection(authors=authors or (), years=years, tags=tags or (), traditions=traditions or ())
