"""What to write for each old work: a new source, or what the old folder has gained since the last time."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from litgit.corpus.layout import record_path, text_path
from litgit.corpus.local import local_texts_of, sha256_of
from litgit.corpus.old_sections import SECTIONS
from litgit.corpus.originals import Original
from litgit.corpus.record import KEEP_LOCAL, Record, fingerprint
from litgit.importing.decision import Decision
from litgit.importing.holdings import Holdings
from litgit.importing.inputs import sha256_of_file
from litgit.importing.local.records import stays_local
from litgit.importing.moving_in.skill_literature.fidelity import Fidelity
from litgit.importing.moving_in.skill_literature.folder import OldFolder
from litgit.importing.moving_in.skill_literature.naming import MOVED_IN, Naming, place_of
from litgit.importing.moving_in.skill_literature.texts import OldText
from litgit.importing.moving_in.skill_literature.works import OldWork, words
from litgit.importing.options import ImportOptions
from litgit.text.markers import HIDDEN_START
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted, some_of

_OF_THE_TEXT = ("fulltext", "text_sha256", "token_count", "conversion", "quality", SECTIONS)


@dataclass
class _Draft:
    """The next record of one source, as far as it has got."""

    source: str
    before: Record  # empty for a new source
    fields: dict[str, Any]
    told: dict[str, str]  # a fingerprint of each thing that the old folder has said so far
    remarks: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)


class OldWorkDecider:
    def __init__(self, holdings: Holdings, old: OldFolder, naming: Naming, options: ImportOptions) -> None:
        self._holdings, self._old, self._naming, self._options = holdings, old, naming, options
        self._catalog = dict(holdings.catalog)

    def decide(self, work: OldWork, said: dict[str, Any], text: OldText | None, fidelity: Fidelity) -> Decision:
        source = self._naming.ids[work]
        entry = self._catalog.get(source)
        if entry and entry.fault:
            return Decision("failed", source, f"{source} was left alone: {entry.fault}")
        if (heir := self._naming.heir(work)) != source:
            removed = Decision("skipped", source, f"{source} was removed; --restore brings it back")
            return Decision("unchanged", heir, f"{source} is now {heir}") if heir else removed
        before = self._holdings.record(source) if entry and not entry.is_tombstone else Record({})
        draft = _Draft(source, before, dict(before.fields) or {"id": source}, before.text_map(MOVED_IN, "said"))
        fields, told, remarks, conflicts = draft.fields, draft.told, draft.remarks, draft.conflicts
        if MOVED_IN not in fields:
            fields |= self._names(work, draft)
        if parent := work.parent and self._naming.heir(work.parent):
            said = said | {"parent_doc": parent}
        self._merge(draft, said)
        last_text = told.get("text")
        files = self._text(draft, text) if text else {}
        self._explain_stub(work, draft)
        is_new_text = told.get("text") != last_text
        if text and fidelity.warning and (is_new_text or told.get("fidelity") != fingerprint(fidelity.warning)):
            _mark(fields, fidelity)
            told["fidelity"] = fingerprint(fidelity.warning)
            remarks += [fidelity.warning] if fidelity.is_withheld else []
        original = self._original(work, source, fields)
        remarks += [f"the old folder differs in {some_of(conflicts)}; --prefer theirs takes that"] if conflicts else []
        reason = "; ".join(remarks) or None
        if fields == before.fields and not files:
            return Decision("unchanged", source, reason, original=original, conflicts=conflicts)
        fields[MOVED_IN] = {"id": work.name, **({"path": path} if (path := place_of(work)) else {}), "said": told}
        record = Record(fields)
        files[record_path(source)] = record.to_bytes()
        return Decision("updated" if before.fields else "added", source, reason, record, files, original, conflicts)

    def _explain_stub(self, work: OldWork, draft: _Draft) -> None:
        """If it has no text, the record says why, unless someone has reworded that."""
        fields, why = draft.fields, _why_no_text(work, self._naming)
        if "fulltext" not in fields:
            fields |= {"fulltext": "no", "quality": {"note": why}}
            fields |= {KEEP_LOCAL: True} if self._options.local else {}
            draft.remarks.append(why)
            if work.original and not work.children:
                draft.remarks.append(f"`litgit convert {draft.source}` makes one")
        elif fields["fulltext"] == "no" and draft.told.get("note") == fingerprint(draft.before.text("quality", "note")):
            fields["quality"] = {**fields["quality"], "note": why}
        if fields["fulltext"] == "no" and Record(fields).text("quality", "note") == why:
            draft.told["note"] = fingerprint(why)

    def _names(self, work: OldWork, draft: _Draft) -> dict[str, Any]:
        source, before, remarks = draft.source, draft.before, draft.remarks
        key = words(work.fields.get("bib_key"))
        is_free = bool(key) and self._naming.claim(key, source)
        fields: dict[str, Any] = {"bib_key": before.text("bib_key") or (key if is_free else source)}
        if key and not is_free:
            fields["imported_key"] = key
            if not work.parent or key != words(work.parent.fields.get("bib_key")):
                remarks.append(f"the key {key} belongs to {self._naming.holder(key)}, so this is cited as {source}")
        if not self._naming.claim(work.name, source):
            remarks.append(f"the old id {work.name} means another source here, {self._naming.holder(work.name)}")
        wanted = dict.fromkeys([*before.texts("aliases"), work.name, *work.aliases, key])
        aliases = [n for n in wanted if n and n not in (source, fields["bib_key"]) and self._naming.claim(n, source)]
        return fields | ({"aliases": aliases} if aliases else {})

    def _merge(self, draft: _Draft, said: dict[str, Any]) -> None:
        """Takes what the old folder has changed, unless it was changed here too."""
        fields, told = draft.fields, draft.told
        for key, value in said.items():
            mark, held = fingerprint(value), fields.get(key)
            if told.get(key) == mark:
                continue
            if key == "other" and isinstance(held, dict) and key not in told:
                value = held = fields[key] = {**value, **held}
            is_untouched = fingerprint(held) == told[key] if key in told else not held
            if held == value or is_untouched or self._options.prefer == "theirs":
                fields[key], told[key] = value, mark
            elif key not in ("doubts", "authors") or value:
                draft.conflicts += [key] if self._options.prefer is None else []

    def _text(self, draft: _Draft, text: OldText) -> dict[str, bytes | Path]:
        source, before, fields, told, remarks = draft.source, draft.before, draft.fields, draft.told, draft.remarks
        content, tree = text.text.encode(), self._holdings.tree
        sha256 = sha256_of(content)
        is_local = stays_local(tree, source, before) or bool(before.text("text_sha256"))
        has_text = before.text("fulltext") not in (None, "no") or bool(tree.stamp(text_path(source)))
        if self._options.local and has_text and not is_local:
            remarks.append(f"its text is committed already; `litgit local keep {source}` makes it local")
        is_local |= self._options.local and not has_text
        if told.get("text") == sha256[:16]:
            # A clone has the record of a local text, and the old folder can give it the text.
            texts = local_texts_of(tree)
            is_wanted = before.text("text_sha256") == sha256 and not texts.find(self._catalog[source])
            return texts.placed(source, content, sha256) if is_wanted and not texts.stranger(source) else {}
        # Findings cite the lines of the text that is here.
        if has_text and self._options.prefer != "theirs":
            draft.conflicts += ["text"] if self._options.prefer is None else []
            return {}
        is_loose = tree.stamp(path := text_path(source)) and path in self._holdings.uncommitted
        if is_loose and sha256_of(tree.read(path)) != before.text("conversion", "text_sha256"):
            remarks.append("its text holds edits that are not committed, and was kept")
            return {}
        for key in _OF_THE_TEXT:
            fields.pop(key, None)
        told["text"] = sha256[:16]
        fields |= self._text_fields(text, sha256)
        if not is_local:
            return {text_path(source): content}
        fields.pop(KEEP_LOCAL, None)
        fields |= {"fulltext": "local", "text_sha256": sha256}
        return local_texts_of(tree).placed(source, content, sha256)

    def _text_fields(self, text: OldText, sha256: str) -> dict[str, Any]:
        hidden = sum(HIDDEN_START in line for line in text.text.split("\n"))
        counts = {"hidden_passages": hidden, "removed_characters": text.removed_characters, "warnings": text.warnings}
        parts = {SECTIONS: {"text_sha256": sha256, "parts": self._old.portable(text.parts)}} if text.parts else {}
        return {
            "fulltext": "yes",
            "token_count": estimate_tokens(text.text),
            # With `from`, the text counts as an outside converter's, which litgit does not replace unasked.
            "conversion": {"converter": "lines 1", "from": "skill-literature", "text_sha256": sha256},
            "quality": {"status": "ok", **{key: value for key, value in counts.items() if value}},
            **parts,
        }

    def _original(self, work: OldWork, source: str, fields: dict[str, Any]) -> Original | None:
        if work.original is None:
            return None
        file = self._old.root / work.original
        sha256 = sha256_of_file(file)
        fields.setdefault("original", {"name": words(file.name), "sha256": sha256, "bytes": file.stat().st_size})
        if Record(fields).text("original", "sha256") != sha256:
            self._old.leave(work.original, "the file", f"{source} has another original")
            return None
        kind = file.suffix.lower().removeprefix(".")
        fields.setdefault("source_format", kind)
        return Original(source, kind, file, self._options.copy)


def _mark(fields: dict[str, Any], fidelity: Fidelity) -> None:
    quality = fields["quality"] if isinstance(fields.get("quality"), dict) else {}
    warnings = dict.fromkeys([*Record(quality).texts("warnings"), fidelity.warning])
    fields["quality"] = {**quality, "warnings": list(warnings)}
    if fidelity.is_withheld and fields["fulltext"] != "no":
        fields["fulltext"] = "rejected"


def _why_no_text(work: OldWork, naming: Naming) -> str:
    parts = [child for child in work.children if child.file or child.chunk_folders or child.children]
    if parts:
        ids = [naming.ids[part] for part in parts]
        return f"its text is in {counted(len(parts), 'other source')}: {some_of(ids)}"
    if work.children and not work.absent:
        return "the files of its parts are missing from the old folder"
    return work.absent or "the old folder has no text of it"
