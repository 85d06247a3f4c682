"""What to tell of a record that one side renamed, merged away or removed while the other changed it.

Such a conflict spans several folders, and a driver may write only its own file. So it names the way through.
"""

import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from litgit.corpus.layout import RECORD_NAME, SOURCES
from litgit.corpus.record import KEEP_LOCAL, Record
from litgit.corpus.schema import known_fields
from litgit.editing.names import is_id
from litgit.git.merging import blob_id, incoming_commit
from litgit.reconciling.objects import Fields, differing
from litgit.reconciling.pieces import BASE, OURS, THEIRS
from litgit.reconciling.records import OF_THE_CONVERSION, OF_THE_ORIGINAL
from litgit.reconciling.replaying import edit_options, is_pasteable
from litgit.text.wording import printable, shorten, some_of

_WHO = {OURS: "HEAD", THEIRS: "the incoming side"}
_BOOKKEEPING = ("provenance", "proposed", "doubts", "imported")
_OF_LOCAL = ("fulltext", "text_sha256", KEEP_LOCAL)
_OF_THE_TEXT = (*OF_THE_CONVERSION, *OF_THE_ORIGINAL)
_CONCLUDE = "settle any other conflict, and conclude the merge or rebase"
_UNCHECKED = "(commit with --no-verify, since the checks fail until the last step)"


def explain_fates(path: str, sides: Sequence[Fields], files: Sequence[Path]) -> str | None:
    """Lines that begin with two spaces are commands. None if no tombstone is at stake."""
    records, place = list(map(Record, sides)), PurePosixPath(path)
    dead = [side for side in (OURS, THEIRS) if records[side].is_tombstone]
    targets = [target for side in dead if (target := records[side].text("moved_to"))]
    if not dead or records[BASE].is_tombstone or place.parent.parent.name != SOURCES:
        return None
    if not (is_pasteable(path) and all(map(is_id, (place.parent.name, *targets)))):
        return "one side left a tombstone here. Keeping it drops whatever the other side changed in this record."
    advice = _Advice(place, records, files)
    lines = advice.two_fates() if len(dead) == 2 else advice.fate_and_change(dead[0], OURS + THEIRS - dead[0])
    return "\n".join(lines) or None


def _is_local(record: Record) -> bool:
    return record.text("fulltext") == "local" or bool(record.fields.get(KEEP_LOCAL))


def _named(keys: Iterable[str]) -> str:
    return some_of([printable(shorten(key, 40)) for key in keys], 20)


def _command(*words: str) -> str:
    return f"  {shlex.join(words)}"


class _Advice:
    def __init__(self, place: PurePosixPath, records: Sequence[Record], files: Sequence[Path]) -> None:
        self._id, self._sources = place.parent.name, place.parent.parent
        self._records, self._files = records, files

    def two_fates(self) -> list[str]:
        mine, yours = (self._records[side].text("moved_to") for side in (OURS, THEIRS))
        if mine == yours:
            return []
        told = f"{self._fate(OURS)}, and {self._fate(THEIRS)}."
        if mine and yours:
            return [
                f"{told} To keep both for now:",
                *self._keep_tombstone(OURS, [mine, yours]),
                f"Then {_CONCLUDE} {_UNCHECKED}. If they are one work:",
                *self._litgit("merge", [mine, yours]),
            ]
        target = mine or yours or ""
        return [
            f"{told} The work is now in {target}, whichever line you keep. To follow the move:",
            *self._keep_tombstone(OURS if mine else THEIRS, [target]),
            f"Then {_CONCLUDE}. If the work should still go:",
            *self._litgit("remove", [target]),
        ]

    def fate_and_change(self, dead: int, alive: int) -> list[str]:
        base, edited, target = self._records[BASE], self._records[alive], self._records[dead].text("moved_to")
        gained = [name for name in edited.texts("aliases") if name not in base.texts("aliases") and name != self._id]
        if target in gained:
            return [
                f"the two sides merged in opposite directions: {_WHO[dead]} merged {self._id} into {target}, and "
                f"{_WHO[alive]} {target} into {self._id}. Each deleted the text that the other kept, so settling the "
                "records alone can leave no text. Take one side whole. That drops what else the other side changed in "
                "these folders, which stays in its commits.",
                *self._either_side(
                    [target or "", *self._folders(gained)], "For HEAD's:", "Or for the incoming side's:"
                ),
            ]
        told = f"{self._fate(dead)}, and {_WHO[alive]} {self._deed(edited, self._folders(gained))}."
        if target:
            return self._carry_over(told, dead, alive, target)
        headings = {alive: "To keep the source, with that change:", dead: "To remove it, and drop that change:"}
        return [told, *self._either_side(self._folders(gained), headings[OURS], headings[THEIRS])]

    def _fate(self, side: int) -> str:
        target = self._records[side].text("moved_to")
        return f"{_WHO[side]} " + (f"renamed or merged {self._id} into {target}" if target else f"removed {self._id}")

    def _changed(self, edited: Record) -> list[str]:
        """The fields, apart from those that only follow from another change."""
        base = self._records[BASE]
        implied = (*_BOOKKEEPING, *(_OF_LOCAL if _is_local(base) != _is_local(edited) else ()))
        return [key for key in differing(dict(base.fields), dict(edited.fields)) if key not in implied]

    def _deed(self, edited: Record, absorbed: list[str]) -> str:
        base = self._records[BASE]
        if not base.fields:
            return "added it too" + ", with its text kept local" * _is_local(edited)
        deeds = [f"merged {some_of(absorbed)} into it"] if absorbed else []
        if _is_local(edited) and not _is_local(base):
            deeds.append("took its text out of the commits with `litgit local keep`")
        elif _is_local(base) and not _is_local(edited):
            deeds.append("shared its text with `litgit local share`")
        if changed := self._changed(edited):
            deeds.append(f"changed {_named(changed)}")
        return " and ".join(deeds) or "changed only litgit's notes of where its fields came from"

    def _carry_over(self, told: str, dead: int, alive: int, target: str) -> list[str]:
        base, edited = self._records[BASE], self._records[alive]
        changed = self._changed(edited) if base.fields else []
        old, new = dict(base.fields), dict(edited.fields)
        options = {key: [] if key in _OF_THE_TEXT else edit_options(key, old, new) for key in changed}
        by_hand = [key for key in changed if not options[key]]
        turns_local = _is_local(edited) and not _is_local(base)
        turns_shared = _is_local(base) and not _is_local(edited)
        is_missed = any(key in ("bib_key", "aliases") or key not in known_fields() for key in changed)
        lines = [
            f"{told} That belongs in {target} now, and keeping the tombstone alone drops it. First keep the tombstone:",
            *self._keep_tombstone(dead, [target] if turns_local else []),
        ]
        if turns_shared or not base.fields:  # the work's files are in the new folder, and here a second time
            lines[1:] = [self._restore(dead, [])]
        if turns_local:
            lines += [f"Keep the text of {target} out of this commit:", *self._litgit("local keep", [target])]
        lines.append(f"Then {_CONCLUDE}{f' {_UNCHECKED}' if is_missed else ''}.")
        if words := [word for key in changed for word in options[key]]:
            lines.append(f"Make the change again. It replaces what {target} has in these fields:")
            lines += self._litgit("edit", [target], words)
        if turns_shared:
            lines += ["Share the text again, in a clone that has it:", *self._litgit("local share", [target])]
        if not set(by_hand).isdisjoint(_OF_THE_TEXT):
            lines.append(f"The text changed too. See that {target} has the one you want, and none is left here.")
        if by_hand or not base.fields:
            what = _named(by_hand) or "what it lacks"
            lines.append(f"Copy {what} into the record of {target} by hand, from this version:")
            lines.append(_command("git", "show", blob_id(self._files[alive])))
        return lines

    def _folders(self, names: Iterable[str]) -> list[str]:
        """Those of the names that were sources of their own."""
        return [name for name in names if is_id(name) and Path(self._sources, name, RECORD_NAME).is_file()]

    def _pathspec(self, *parts: str) -> str:
        """From the repository's top, so that it works in any folder."""
        path = str(self._sources.joinpath(*parts))
        is_plain = path[0].isalnum() and set(path).isdisjoint("*?[")
        return f":/{path}" if is_plain else f":(top,literal){path}"

    def _keep_tombstone(self, side: int, folders: list[str]) -> list[str]:
        """Where git followed a file into one of the `folders` and left it in conflict, it stays there."""
        record = self._pathspec(self._id, RECORD_NAME)
        added = map(self._pathspec, (self._id, *folders)) if folders else [record]
        return [
            _command("git", "checkout", "--ours" if side == OURS else "--theirs", "--", record),
            _command("git", "add", "--update", "--", *added),
        ]

    def _restore(self, side: int, others: list[str]) -> str:
        commit = "HEAD" if side == OURS else incoming_commit()
        folders = map(self._pathspec, sorted({self._id, *others}))
        line = _command("git", "checkout", "--no-overlay", commit or "CHERRY_PICK_HEAD", "--", *folders)
        return (
            line if commit else f"{line}\nOutside a cherry-pick, name the incoming commit there, such as stash@{{0}}."
        )

    def _either_side(self, others: list[str], ours: str, theirs: str) -> list[str]:
        return [ours, self._restore(OURS, others), theirs, self._restore(THEIRS, others), f"Then {_CONCLUDE}."]

    def _litgit(self, command: str, ids: list[str], options: Sequence[str] = ()) -> list[str]:
        home = self._sources.parent
        whole = str(Path(home).absolute())
        where = ["--corpus", whole if is_pasteable(whole) else f"./{home}"] if home.parts else []
        words = [*options, "--", *ids] if any(id_.startswith("-") for id_ in ids) else [*ids, *options]
        return [_command("litgit", *command.split(), *where, *words)]
