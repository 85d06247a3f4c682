"""Which new texts stay on this machine, what their records say, and why a copy may give another text."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast, get_args

from litgit.convert.document import Engine, OcrMode, ReadOptions
from litgit.convert.files import Conversion
from litgit.corpus.layout import local_text_path, text_path
from litgit.corpus.local import local_texts_of
from litgit.corpus.record import KEEP_LOCAL, Record
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.source_formats import HAVE_PAGES
from litgit.knowledge.excerpts import without_generated_summary
from litgit.text.wording import some_of


def as_local(record: Record, text_sha256: str | None) -> Record:
    """The record of a local text; without a hash, that of a stub whose text will be local."""
    if text_sha256 is None:
        return Record({**record.fields, KEEP_LOCAL: True})
    fields = {key: value for key, value in without_generated_summary(record).fields.items() if key != KEEP_LOCAL}
    return Record({**fields, "fulltext": "local", "text_sha256": text_sha256})


def committed_hint(source_id: str) -> str:
    return f"its text is committed; `litgit local keep {source_id}` makes it local"


def stays_local(tree: WorkTree, source_id: str, record: Record) -> bool:
    """Whether the next text of the source with this record must be local. A shared one stays shared."""
    if record.text("fulltext") in ("yes", "local") or tree.stamp(text_path(source_id)):
        return record.text("fulltext") == "local"
    # A tombstone or an undone import may leave nothing but the file to tell by.
    was_local = record.text("text_sha256") or local_texts_of(tree).stamp(local_text_path(source_id))
    return bool(tree.corpus.settings.local_texts or record.fields.get(KEEP_LOCAL) or was_local)


def with_reading(record: Record, reading: ReadOptions, source_format: str) -> Record:
    """The record with the options that made its text, so that a colleague can make the same."""
    options = {
        name: getattr(reading, name)
        for name in ("ocr", "languages", "engine")
        if source_format in HAVE_PAGES and getattr(reading, name) != getattr(ReadOptions(), name)
    }
    conversion: dict[str, Any] = {k: v for k, v in record.fields["conversion"].items() if k != "options"}
    return Record({**record.fields, "conversion": conversion | ({"options": options} if options else {})})


def is_tuned(reading: ReadOptions) -> bool:
    return replace(reading, password=None) != ReadOptions(limits=reading.limits)


def recorded_reading(record: Record, given: ReadOptions) -> ReadOptions:
    """The options that made the text, unless others are given. A value that litgit does not know is passed over."""
    if is_tuned(given):
        return given
    stated = record.text_map("conversion", "options")
    ocr, engine, languages = stated.get("ocr"), stated.get("engine"), stated.get("languages", "")
    # The record may be a stranger's, and this becomes an argument of tesseract's.
    are_names = all(name.isascii() and name.replace("_", "").isalnum() for name in languages.split("+"))
    return replace(
        given,
        ocr=cast("OcrMode", ocr) if ocr in get_args(OcrMode) else given.ocr,
        engine=cast("Engine", engine) if engine in get_args(Engine) else given.engine,
        languages=languages if are_names else None,
    )


def why_another_text(record: Record, conversion: Conversion, *, is_same_file: bool) -> str:
    """What is known of why a conversion did not give the recorded text."""
    was, now = record.text("conversion", "converter"), conversion.document.converter
    causes = [] if is_same_file else ["the file is another copy or version than the one that was imported"]
    if record.text("conversion", "text_sha256") not in (None, record.text("text_sha256")):
        causes.append("the recorded text was corrected by hand")
    if outside := record.text("conversion", "from"):
        causes.append(f"the recorded text was made from {outside}")
    elif was and was != now:
        causes.append(f"the recorded text was made by {was}, and this one by {now}")
    return "; ".join(causes) or "the options, litgit.json's substitutions or litgit itself may have changed"


def new_hash_warning(ids: Sequence[str]) -> str:
    return f"The recorded hash of {some_of(ids)} changes, so colleagues' texts are unchecked until they have the same."


def remedies(source_id: str, file: str | None = None) -> str:
    command = shlex.join(["litgit", "convert", source_id, *(["--from", file] if file else [])])
    return (
        f"Ask whoever has the text for {local_text_path(source_id)}, or record yours for everyone with "
        f"`{command} --force` (--dry-run first says which quotes it bears out)"
    )
