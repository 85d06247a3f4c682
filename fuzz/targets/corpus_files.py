"""The JSON and TSV files of a corpus, and three versions of any file as git hands them to the merge driver."""

from contextlib import suppress
from pathlib import Path

from fuzz.target import as_files, as_text, require, target
from litgit.checks.files.tables import check_json_lines, check_table
from litgit.corpus.accepted import parse_accepted
from litgit.corpus.jsonfile import line_of
from litgit.corpus.layout import ACCEPTED, CANDIDATES, DECISIONS, HARVEST, SEEDS, SETTINGS_FILE
from litgit.corpus.record import Record
from litgit.corpus.schema import violations
from litgit.corpus.settings import Limits, parse_settings
from litgit.errors import LitgitError
from litgit.expand.candidates import parse_candidates
from litgit.expand.seeds.table import seed_of
from litgit.expand.tables import dump_table, parse_table
from litgit.project.splicing import with_entries
from litgit.project.subindex import parse_sub_index
from litgit.reconciling.driver import join_versions
from litgit.reconciling.pieces import count_clashes


@target("records")
def records(data: bytes, _: Path) -> None:
    record = Record.parse(data)
    for violation in violations("source", record.fields):
        line_of(data, violation.pointer)
    for name, member in vars(Record).items():
        if isinstance(member, property):
            getattr(record, name)
    written = record.to_bytes()
    try:
        require(Record.parse(written).to_bytes() == written, "a record is written the same way twice")
    except LitgitError:
        require(False, "a record that was written can be read")


@target("settings")
def settings(data: bytes, _: Path) -> None:
    parse_settings(data, SETTINGS_FILE)


@target("tables")
def tables(data: bytes, _: Path) -> None:
    text = as_text(data)
    for path in (SEEDS, HARVEST, DECISIONS, ACCEPTED):
        list(check_table(path, text))
    parse_accepted(text)
    table = parse_table(SEEDS, text)
    for row in table.rows:
        seed_of("holm_1998", row)
    dump_table(list(table.columns), table.rows, table)


@target("candidates")
def candidates(data: bytes, _: Path) -> None:
    list(check_json_lines(CANDIDATES, as_text(data), Limits().nesting))
    parse_candidates(data)


@target("sub-index", "literature-index.json")
def sub_index(data: bytes, scratch: Path) -> None:
    with_entries(parse_sub_index(scratch, data), [{"doc_id": "ek_2001"}])


@target("merge-driver")
def merge_driver(data: bytes, _: Path) -> None:
    """The first line is the path."""
    path, versions = as_text(data.partition(b"\n")[0]), as_files(data)
    base, ours, theirs = (versions.get(name, b"") for name in ("base", "ours", "theirs"))
    with suppress(LitgitError):
        join_versions(path, base, ours, theirs)
    require(not count_clashes(join_versions(path, base, ours, ours)), "two sides that agree do not conflict")
