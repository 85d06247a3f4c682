"""What an answering model may read under each condition. Its paths never reach the file system."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from litgit.libraries.layout import MASTER, REFERENCES
from litgit.libraries.markdown import Markdown, Part
from litgit.libraries.reference import DECISION_RULES, MENTAL_MODEL
from litgit.text.tokens import estimate_tokens

BASELINE, CORE, WITH_REFERENCES, TARGETED = "baseline", "core", "core_references", "core_targeted"
CONDITIONS = (BASELINE, CORE, WITH_REFERENCES)  # TARGETED is run only on request
WITHOUT_REFERENCES = (BASELINE, CORE)

_ADDRESS = re.compile(r"(.*?)(?:#L(\d{1,9}))?", re.DOTALL)


class RefusedError(Exception):
    """Its message goes to the model, and into the record."""


@dataclass
class ReferenceReader:
    """For one task under one condition."""

    snapshot: Mapping[str, str]
    condition: str
    loaded: list[str] = field(default_factory=list)
    retrievals: list[dict[str, Any]] = field(default_factory=list)
    _given: set[tuple[str, int]] = field(default_factory=set)

    @property
    def paths(self) -> list[str]:
        return [path for path in self.snapshot if path != MASTER] if self.condition not in WITHOUT_REFERENCES else []

    def read(self, asked: str, room: int) -> str:
        path, line = self._locate(asked)
        document = Markdown(self.snapshot[path])
        sections = [part for part in document.parts if part.level in (2, 3)]
        if self.condition != TARGETED or not sections:
            parts = [Part("", 0, 1, len(document.lines))]
        elif line is None:
            outline = "\n".join(f"{path}#L{part.start} {'#' * part.level} {part.title}" for part in sections)
            return self._hand_over(path, outline, [], room)
        else:
            parts = _with_context(document, sections, line)
        new = [part for part in parts if (path, part.start) not in self._given]
        if not new:
            raise RefusedError("you have read this already")
        text = "\n\n".join("\n".join(document.lines[part.start - 1 : part.end]) for part in new)
        return self._hand_over(path, text, new, room)

    def _locate(self, asked: str) -> tuple[str, int | None]:
        if not self.paths:
            raise RefusedError("there is nothing to read in this conversation")
        address = _ADDRESS.fullmatch(asked.strip().removeprefix("./"))
        assert address
        if address[1] == MASTER:
            raise RefusedError(f"you have {MASTER} already")
        for path in (address[1], f"{REFERENCES}/{address[1]}"):
            if path in self.paths:
                return path, int(address[2]) if address[2] else None
        raise RefusedError("that is not one of the skill's references")

    def _hand_over(self, path: str, text: str, parts: list[Part], room: int) -> str:
        tokens = estimate_tokens(text)
        if tokens > room:
            raise RefusedError("it does not fit in what is left of the context")
        self._given |= {(path, part.start) for part in parts}
        self.retrievals.append({"path": path, "lines": [[part.start, part.end] for part in parts], "tokens": tokens})
        if parts and path not in self.loaded:
            self.loaded.append(path)
        return text


def _with_context(document: Markdown, sections: list[Part], line: int) -> list[Part]:
    """A section alone would lose the conditions that the rest of the reference puts on it."""
    wanted = [part for part in sections if part.start == line]
    if not wanted:
        raise RefusedError("no section starts on that line; read the path alone for the list of sections")
    parts = {*wanted, *document.named(MENTAL_MODEL), *document.named(DECISION_RULES)}
    outermost = (one for one in parts if not any(other.start < one.start <= other.end for other in parts))
    return sorted(outermost, key=lambda part: part.start)
