"""A source for each old work: a new one, or the one that the corpus has for it."""

import re
from collections.abc import Collection
from typing import Any

from litgit.convert.finishing import Finished
from litgit.corpus.catalog import Entry
from litgit.corpus.layout import record_path, text_path
from litgit.corpus.local import local_texts_of, sha256_of
from litgit.corpus.originals import Original, find_original
from litgit.corpus.record import WEAK_ORIGINS, Record
from litgit.corpus.schema import violations
from litgit.corpus.sources import fate_of
from litgit.errors import describe_os_error
from litgit.importing.decision import ImportItem, Status
from litgit.importing.inputs import sha256_of_file
from litgit.importing.local.records import as_local, committed_hint, stays_local
from litgit.importing.moving_in.lit_tools.matching import OldWorkMatcher
from litgit.importing.moving_in.lit_tools.state import Move, digest
from litgit.importing.moving_in.lit_tools.texts import converted
from litgit.importing.moving_in.lit_tools.works import OldWork
from litgit.importing.records.ids import candidate_ids
from litgit.importing.records.keys import Keys
from litgit.importing.records.of_documents import open_doubts
from litgit.text.cleaning import clean_line
from litgit.text.names import looks_joined
from litgit.text.tokens import estimate_tokens

_OF_THE_TEXT = ("fulltext", "token_count", "conversion", "quality", "source_format", "original", "text_version")


class Sources:
    """`cited` are the slugs whose lines an old finding or card names."""

    def __init__(self, move: Move, works: list[OldWork], cited: Collection[str]) -> None:
        self._move, self._cited, self._holdings = move, cited, move.holdings
        self._before = dict(move.holdings.catalog)
        self._keys = Keys(self._before, (work.key for work in works if work.key))
        self._matcher = OldWorkMatcher(move.holdings)

    def take(self, work: OldWork) -> None:
        move, fields = self._move, work.fields()
        content = move.old.read(work.text) if work.text else None
        text = converted(content, move.substitutions) if content else None
        fields |= self._text_fields(work, text) | self._original_fields(work)
        if work.claims_a_text and work.text is None:
            path = move.old.path("texts", f"{work.slug}.txt")
            move.old.leave(path, "the file", f"{work.told_in} says that there is a text, but the file is missing")
        if content is None and (work.text or work.claims_a_text):
            move.tell(work.text or move.old.not_carried[-1].path, "failed", reason=move.old.not_carried[-1].reason)
        here, is_own = self._matcher.same_work(work, Record(fields))
        if here and (here.is_tombstone or here.fault):
            why = f"cannot be used: {here.fault}" if here.fault else fate_of(self._before, here)
            return self._tell(work, "skipped", here.id, f"is {here.id}, which {why}")
        remark = None
        if here and text and here.fulltext != "no" and here.text_sha256 != _hash(text):
            if work.slug in self._cited and not is_own:
                remark = f"is {here.id} with other lines, which old quotes cite; `litgit merge` joins the two"
                here = None
            else:
                move.old.leave(work.text or "", "the text", f"{here.id} has another text of this work, which stays")
        before = self._holdings.record(here.id) if here else None
        source_id = here.id if here else self._new_id(work, Record(fields))
        record = self._valid(work, self._named(work, source_id, self._merged(work, before, fields, is_own)))
        if text and (before is None or before.text("fulltext") == "no"):
            record = self._with_text(work, source_id, record, before or Record({}), text)
        elif move.options.local and record.text("fulltext") == "yes":
            remark = committed_hint(source_id)
        elif (
            text and record.text("text_sha256") == _hash(text) and not local_texts_of(move.tree).find(here or Entry(""))
        ):
            self._place(source_id, text, is_local=True)
        return self._settle(work, source_id, before, record, remark)

    def _settle(self, work: OldWork, source_id: str, before: Record | None, record: Record, remark: str | None) -> None:
        move = self._move
        self._matcher.taken.add(source_id)
        move.ids |= {work.slug: source_id} if work.slug else {}
        if work.key:
            move.ids_by_key.setdefault(work.key, source_id)
        if work.pdf and not find_original(move.corpus, source_id):
            sha256 = self._original_fields(work).get("original", {}).get("sha256")
            if sha256 and record.text("original", "sha256") == sha256:
                move.originals.append(Original(source_id, "pdf", move.old.root / work.pdf, move.options.copy))
            elif sha256:
                move.old.leave(work.pdf, "the file", f"the text of {source_id} was made from another file")
        if before is None or record.fields != before.fields:
            self._holdings.put(source_id, record)
            move.files[record_path(source_id)] = record.to_bytes()
        is_changed = record_path(source_id) in move.files or source_id in move.texts
        if "imported_key" in record.fields and before is None:
            remark = remark or f"another work has the key {work.key}, so this is {record.text('bib_key')}"
        if before is None and (work.is_rejected or (work.text and record.text("fulltext") == "no")):
            remark = remark or ("its text was rejected" if work.is_rejected else record.text("quality", "note"))
        self._tell(
            work, "added" if before is None else "updated" if is_changed else "unchanged", source_id, remark, record
        )

    def _tell(self, work: OldWork, status: Status, id_: str, reason: str | None, record: Record | None = None) -> None:
        title, has_text = (record.text("title"), record.text("fulltext") != "no") if record else (None, None)
        given, key = str(self._move.old.given / (work.text or work.told_in)), work.key or work.slug
        self._move.items.append(ImportItem(given, status, id_, reason, title, has_text, key))

    def _merged(self, work: OldWork, before: Record | None, fields: dict[str, Any], is_own: bool) -> dict[str, Any]:
        """What is here stays, unless it is only a guess."""
        said = {key: value for key, value in fields.items() if key not in _OF_THE_TEXT}
        name, account = f"work {work.slug or work.key}", repr(said)
        is_new = self._move.is_new(name, account)
        self._move.note_moved(name, account)
        if before is None:
            return fields
        merged = dict(before.fields)
        for key, value in said.items() if is_new or not is_own else ():
            is_guess = before.origin(key) in WEAK_ORIGINS and key not in fields.get("provenance", ())
            if key in ("provenance", "doubts") or not value or value == merged.get(key):
                continue
            if isinstance(value, dict) and isinstance(merged.get(key), dict):
                merged[key] = {**value, **merged[key]}
            elif not merged.get(key) or is_guess:
                merged[key] = value
                for origins in ("provenance", "proposed") if is_guess else ():
                    merged[origins] = {k: v for k, v in merged.get(origins, {}).items() if k != key}
                merged |= {"doubts": open_doubts(Record(merged), [key])} if merged.get("doubts") else {}
            elif key not in fields.get("provenance", ()) and key != "doc_type":
                merged["lit_tools"] = {key: value, **merged.get("lit_tools", {})}
                why = f"{merged['id']} has another, which stays. This one is kept under lit_tools in the record"
                self._move.old.leave(work.told_in, f"the {key} of {work.key or work.slug}", why)
        if before.text("fulltext") == "no" and fields["fulltext"] == "yes":
            merged |= {key: fields[key] for key in _OF_THE_TEXT if key in fields}
        elif "original" in fields and "original" not in merged and (is_own or before.text("fulltext") == "no"):
            merged |= {key: fields[key] for key in ("original", "source_format")}
        return merged

    def _named(self, work: OldWork, source_id: str, fields: dict[str, Any]) -> dict[str, Any]:
        fields = {**fields, "id": source_id}
        if "bib_key" not in fields:
            fields["bib_key"] = work.key or source_id
            if not self._keys.give(fields["bib_key"], source_id):
                fields |= {"imported_key": fields["bib_key"], "bib_key": self._keys.with_suffix(fields["bib_key"])}
                self._keys.give(fields["bib_key"], source_id)
        aliases = Record(fields).texts("aliases")
        spent = (source_id, fields["bib_key"], *Record(fields).texts("retired_keys"))
        for name in filter(None, (work.slug, work.key, *(work.entry.aliases if work.entry else ()))):
            if name not in (*spent, *aliases) and name not in self._before and self._keys.give(name, source_id):
                aliases.append(name)
        return fields | ({"aliases": aliases} if aliases else {})

    def _valid(self, work: OldWork, fields: dict[str, Any]) -> Record:
        """One odd value must not stop the move."""
        if fields["id"] not in self._before:
            fields["authors"] = [f"{{{name}}}" if looks_joined(name) else name for name in fields["authors"]]
            for pointer, message in violations("source", fields):
                self._move.old.leave(work.told_in, f"the {pointer[0]} of {work.key or work.slug}", message)
                fields["lit_tools"][str(pointer[0])] = fields.pop(str(pointer[0]), None)
        return Record(fields)

    def _new_id(self, work: OldWork, record: Record) -> str:
        """The slug in lower case, so that the parts of it that findings use are parts of the id."""
        hashed = digest(work.slug or work.key or "")
        plain = re.sub(r"[^a-z0-9_-]+", "_", (work.slug or "").lower()).lstrip("_-")[:120]
        ids = [plain, *(f"{plain[:100]}_{hashed[:size]}" for size in (4, 16)), *candidate_ids(record, hashed)]
        free = (id_ for id_ in ids if not self._holdings.has_folder(id_) and not self._keys.holder(id_))
        return next(id_ for id_ in free if not violations("source", {"id": id_, "removed": "-"}))

    def _text_fields(self, work: OldWork, text: Finished | None) -> dict[str, Any]:
        fulltext = "rejected" if work.is_rejected else "yes" if text else "no"
        fields: dict[str, Any] = {"source_format": "text" if text else "manual", "fulltext": fulltext}
        if text is None:
            note = {"quality": {"status": "extraction-failed", "note": "lit-tools got no text from it"}}
            return fields | (note if work.text else {})
        made = {"converter": "lit-tools", "from": f"{work.slug}.txt", "text_sha256": _hash(text)}
        counts = {"hidden_passages": len(text.hidden_lines), "removed_characters": text.removed_characters}
        quality = {key: value for key, value in {"status": work.quality, **counts}.items() if value}
        fields |= {"text_version": "unknown", "token_count": estimate_tokens(text.text), "conversion": made}
        return fields | ({"quality": quality} if quality else {})

    def _original_fields(self, work: OldWork) -> dict[str, Any]:
        if work.pdf and work.original is None:
            file, work.original = self._move.old.root / work.pdf, {}
            try:
                sha256 = sha256_of_file(file)
                work.original = {"name": clean_line(file.name), "sha256": sha256, "bytes": file.stat().st_size}
            except OSError as error:
                self._move.old.leave(work.pdf, "the file", f"it cannot be read: {describe_os_error(error)}")
        return {"source_format": "pdf", "original": work.original} if work.original else {}

    def _with_text(self, work: OldWork, source_id: str, record: Record, before: Record, text: Finished) -> Record:
        is_local = self._move.options.local or stays_local(self._move.tree, source_id, before)
        if record.text("fulltext") == "no" or (is_local and work.is_rejected):
            self._move.old.leave(work.text or "", "the text", "it was rejected, and is not needed")
            return record
        self._place(source_id, text, is_local=is_local)
        return as_local(record, _hash(text)) if is_local else record

    def _place(self, source_id: str, text: Finished, *, is_local: bool) -> None:
        move = self._move
        draft = move.scratch / f"{source_id}.md"
        draft.write_bytes(text.text.encode())
        move.texts[source_id] = draft
        if is_local:
            move.files |= local_texts_of(move.tree).placed(source_id, draft, _hash(text))
        else:
            move.files[text_path(source_id)] = draft


def _hash(text: Finished) -> str:
    return sha256_of(text.text.encode())
