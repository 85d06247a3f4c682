"""A format of document needs one module and one line in the table."""

import sys
import zipfile
from types import SimpleNamespace

import pytest

from litgit.convert import formats
from litgit.convert.document import ReadOptions
from litgit.convert.files import ConversionJob, convert_file
from litgit.convert.structured.composing import compose_document
from litgit.convert.structured.model import Paragraph, Span
from litgit.corpus.source_formats import SOURCE_FORMATS, SourceFormat


def read_note(path, options, heartbeat):
    blocks = [Paragraph([Span("Tides of the North")], "title", 1), Paragraph([Span("It ebbs. It flows.")])]
    return compose_document("note", blocks, {}, (), options.limits, heartbeat)


@pytest.mark.parametrize("sign", [{"signature": rb"NOTE\0"}, {"member": r"note\.xml"}])
def test_a_registered_format_is_recognised_read_and_identified(tmp_path, monkeypatch, sign):
    monkeypatch.setitem(sys.modules, "litgit.convert.note", SimpleNamespace(read_note=read_note))
    monkeypatch.setitem(SOURCE_FORMATS, "note", SourceFormat((".note",), "typescript", "note:read_note", **sign))
    file, draft = tmp_path / "tides", tmp_path / "draft"
    if "member" in sign:
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("note.xml", "")
    else:
        file.write_bytes(b"NOTE\0")

    job = ConversionJob(file, file.name, formats.recognise(file, file.name), draft, ReadOptions())
    assert convert_file(job, lambda: None).identity.title == "Tides of the North"
    assert draft.read_text() == "# Tides of the North\n\nIt ebbs.\nIt flows.\n"
