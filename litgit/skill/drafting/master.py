"""Writing the master. Only its marks are replaced, so whatever a person has written there stays."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from litgit.libraries.layout import MASTER, TOPIC_INDEX
from litgit.libraries.manifest import BookEntry, Manifest
from litgit.libraries.markdown import is_unwritten
from litgit.libraries.master import Master
from litgit.libraries.reference import Reference
from litgit.skill.drafting import digests, guidance, prompts, voice
from litgit.skill.drafting.desk import PROMPT_TOKENS, Desk, GivenUpError
from litgit.skill.drafting.repairing import Fault, Mendable, repair, withhold
from litgit.skill.drafting.replies import Piece, clipped, required, sentence
from litgit.skill.drafting.saving import save_file
from litgit.skill.drafting.slots import MARK, WITHHELD_MARK, is_bare
from litgit.skill.drafting.topics import References, shared_topics, with_topics
from litgit.skill.markdown.escaping import as_cell, as_yaml
from litgit.skill.markdown.fitting import fit_master
from litgit.skill.markdown.linking import files_in, names_file
from litgit.skill.markdown.master import LONGEST_DESCRIPTION
from litgit.skill.markdown.templates import cited
from litgit.skill.naming import titled
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import shorten

_MOST_REVISIONS = 2  # for one book
NOTES_ON_A_BOOK = 2000  # tokens, for its trigger and for the review of the core
_LEAST_SHARE = 60  # tokens of notes on a book


@dataclass(frozen=True, kw_only=True)
class MasterOutcome:
    path: str  # from the project
    status: Literal["drafted", "filled", "written", "waiting", "edited"]
    tokens: int | None = None
    revised: list[str] = field(default_factory=list)  # the headings of the core's sections that gained a paragraph
    topics: int = 0
    repairs: int = 0


def has_bare_core(master: Master) -> bool:
    return master.router is not None and is_bare(master, _front_lines(master) + 1, master.router.start - 1)


def _front_lines(master: Master) -> int:
    return len(master.lines) - len(Master(master.body).lines)


def draft_master(
    desk: Desk, manifest: Manifest, start: str, references: References, books: dict[str, str]
) -> MasterOutcome:
    """`start` is the text with marks. `references` are those that are written, and `books` the texts by slug."""
    library, path = desk.library, desk.library.in_root(MASTER)
    found, master = library.read(path), Master(start)
    desk.notify(f"{MASTER}: {'writing the core' if has_bare_core(master) else 'filling in what is unwritten'}")
    writer = _Writer(desk, manifest, master, references)
    writer.write()
    if writer.triggered and not master.capabilities:
        desk.warnings.append(f"litgit cannot tell which part of {MASTER} is its core. See whether a judgement changes")
    mendable = Mendable(
        path=MASTER,
        text=writer.text,
        pieces=writer.pieces,
        names=[item.name for _, reference in references for item in reference.items if not item.is_nameless],
        books=books,
        beside={book.reference: reference.text for book, reference in references},
        size_faults=lambda _: writer.size_faults(),
    )
    repairs = repair(desk, mendable)
    withhold(desk, mendable)
    new = {book.slug for book in writer.triggered}
    topics = [topic for topic in shared_topics(references) if has_bare_core(master) or new & set(topic.slugs)]
    text, index = with_topics(writer.text(), library.read(library.in_root(TOPIC_INDEX)), topics)
    files = fit_master(text, index, keep_core=not has_bare_core(master))
    if library.read(path) != found:
        return MasterOutcome(path=path, status="edited")
    for name in sorted(files, key=lambda name: name == MASTER):
        save_file(desk, name, files[name])
    return MasterOutcome(
        path=path,
        status="drafted" if has_bare_core(master) else "filled",
        tokens=Master(files[MASTER]).body_tokens,
        revised=writer.revised,
        topics=len(topics),
        repairs=repairs,
    )


class _Writer:
    def __init__(self, desk: Desk, manifest: Manifest, master: Master, references: References) -> None:
        self.desk, self.manifest, self.master, self.references = desk, manifest, master, references
        self.purpose = clipped(manifest.purpose, 100)
        self.triggered: list[BookEntry] = []
        self.revised: list[str] = []
        self._fills: dict[tuple[int, int], list[Piece]] = {}  # by line and column
        self._additions: dict[int, list[Piece]] = {}  # by the line that they follow
        self._core: list[Piece] = []
        self._front = _front_lines(master)
        self._router = master.router.start if master.router else len(master.lines) + 1

    @property
    def pieces(self) -> list[Piece]:
        return [piece for pieces in (*self._fills.values(), *self._additions.values()) for piece in pieces]

    @property
    def _is_established(self) -> bool:
        """Whether the core was written for earlier books, so that one without a trigger is news to it."""
        return any(files_in(line) and not is_unwritten(line) for line in self.master.lines[self._router :])

    def write(self) -> None:
        for number, line in enumerate(self.master.lines, 1):
            for mark in MARK.finditer(line):
                if mark[0] != WITHHELD_MARK and (texts := self._texts_or_none(number, mark)):
                    self._fills[number, mark.start()] = pieces = [Piece(text) for text in texts]
                    self._core += pieces if self._front < number < self._router else []
        for book, reference in self.references if self._is_established else ():
            is_part = any(one.text_sha256 == book.text_sha256 for one in self._before(book))
            if book in self.triggered and not is_part:
                self._revise(book, reference)

    def text(self) -> str:
        lines = []
        for number, line in enumerate(self.master.lines, 1):
            lines.append(self._filled(number, line))
            lines += [f"\n{piece.text}" for piece in self._additions.get(number, ())]
        return "\n".join(lines) + "\n"

    def size_faults(self) -> list[Fault]:
        longest = sorted(self._core, key=lambda piece: -len(piece.text))[:4]
        return [Fault(piece, "It is too long. Cut it by a third.", growth=-1) for piece in longest]

    def _before(self, book: BookEntry) -> Sequence[BookEntry]:
        return self.manifest.books[: self.manifest.books.index(book)]

    def _filled(self, number: int, line: str) -> str:
        def words(mark: re.Match[str]) -> str:
            texts = [piece.text for piece in self._fills.get((number, mark.start()), ())]
            if texts and number <= self._front:
                return as_yaml(" ".join(texts))[1:-1] if '"' in line[: mark.start()] else as_yaml(" ".join(texts))
            text = ("\n\n" if mark[0] == line.strip() else " ").join(texts) or mark[0]
            return as_cell(text) if line.lstrip().startswith("|") else text

        filled = MARK.sub(words, line)
        before = line.partition("[[")[0].rstrip()
        # The purpose, which opens the description, is often typed without a full stop.
        return sentence(before) + filled[len(before) :] if number <= self._front and filled != line else filled

    def _texts_or_none(self, number: int, mark: re.Match[str]) -> list[str]:
        """A mark that is skipped stays, for a person or a later run."""
        try:
            return self._texts_for(number, mark)
        except GivenUpError as error:
            self.desk.skip(f'"{shorten(mark[1], 60)}" in {MASTER}', error)
            return []

    def _texts_for(self, number: int, mark: re.Match[str]) -> list[str]:
        line, hint = mark.string, mark[1]
        heading = next((part for part in reversed(self.master.parts) if part.start <= number), None)
        if number <= self._front:
            return [shorten(self._framing["description"], max(LONGEST_DESCRIPTION - 1 - len(line) + len(mark[0]), 60))]
        if number < self._router and mark[0] == line.strip():
            if heading is None or heading.level == 1:
                return voice.in_voice(self.desk, [self._framing["opening"]])
            return self._section(heading.title, hint)
        if book := next((book for book in self.manifest.books if names_file(line, book.reference)), None):
            if "task" in hint or "depth" in hint:
                return self._trigger(book, "trigger" if "task" in hint else "contribution")
            return self._gap(self._notes_on(book), f"In a table's row for the book: {hint}", is_core=False)
        if "this book" in hint and "scope" in hint:
            book = max(self.manifest.books, key=lambda one: line.rfind(cited(one), 0, mark.start()))
            if not (notes := self._notes_on(book)):
                return []
            return [sentence(self.desk.ask(prompts.scope_addition(notes), lambda r: required(r, "scope", 70)))]
        if "Scope" in line[: mark.start()]:
            return [self._framing["scope"]]
        return self._gap(self._notes, line, is_core=number < self._router)

    def _gap(self, notes: str, place: str, *, is_core: bool) -> list[str]:
        prompt = prompts.gap(notes, clipped(place, 120), is_core=is_core)
        return [self.desk.ask(prompt, lambda reply: required(reply, "text", 200))] if notes else []

    def _section(self, heading: str, hint: str) -> list[str]:
        # The model repeats whatever it is not shown, so it gets as much of each paragraph as there is room for.
        sizes = self.desk.sizes
        room = 150 + max(self.desk.model.context_tokens - sizes.reply - sizes.material - PROMPT_TOKENS, 0)
        each = max(room // max(len(self._core), 1), 25)
        written = clipped("\n".join(clipped(piece.text, each) for piece in self._core), room)
        question = dict(guidance.CORE).get(heading) or clipped(json.dumps(f"{heading}: {hint}"), 50)
        paragraphs = voice.section(self.desk, self.purpose, self._notes, question, written)
        if heading == guidance.DISPUTES and len({book.text_sha256 for book, _ in self.references}) > 1:
            paragraphs += voice.disagreements(self.desk, self.purpose, self._notes)
        return paragraphs

    def _trigger(self, book: BookEntry, key: str) -> list[str]:
        if not (notes := self._notes_on(book)):
            return []

        def read(reply: Any) -> dict[str, str]:
            return {"trigger": required(reply, "trigger", 45), "contribution": required(reply, "contribution", 25)}

        text = self.desk.ask(prompts.trigger(notes), read)[key].removesuffix(".")
        self.triggered += [] if book in self.triggered else [book]
        return [text]

    def _revise(self, book: BookEntry, reference: Reference) -> None:
        """By adding to a section, never by rewriting it: the words there may be a person's."""
        half, made = min(self.desk.sizes.material // 2, NOTES_ON_A_BOOK), 0
        notes = digests.of_reference(titled(book), reference, half)
        for part in self.master.capabilities:
            if made == _MOST_REVISIONS or is_unwritten(under := self.master.under(part)):
                continue
            if added := voice.revision(self.desk, clipped(f"{part.title}\n{under.strip()}", half), notes):
                last = max(at for at in range(part.start, part.end + 1) if self.master.lines[at - 1].strip(" -"))
                self._additions.setdefault(last, []).extend(map(Piece, added))
                self.revised += [] if part.title in self.revised else [part.title]
                made += 1

    def _notes_on(self, book: BookEntry) -> str:
        found = (reference for one, reference in self.references if one == book)
        return "".join(
            digests.of_reference(titled(book), one, min(self.desk.sizes.material, NOTES_ON_A_BOOK)) for one in found
        )

    @cached_property
    def _notes(self) -> str:
        most = self.desk.sizes.material - 100
        share = max(min(most // max(len(self.references), 1) - 1, self.desk.sizes.notes), _LEAST_SHARE)
        notes = "\n\n".join(digests.of_reference(titled(book), one, share) for book, one in self.references)
        if estimate_tokens(notes) > most:
            self.desk.warnings.append(
                "the model's context holds notes on only the first books, so the core may slight the rest"
            )
        return clipped(notes, most)

    @cached_property
    def _framing(self) -> dict[str, str]:
        def read(reply: Any) -> dict[str, str]:
            return {key: sentence(required(reply, key, 130)) for key in ("description", "opening", "scope")}

        return self.desk.ask(prompts.framing(self.purpose, self._notes), read)
