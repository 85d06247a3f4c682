import json
import re

import pytest
from harness import PROJECT
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from litgit.api import LitgitError, Record, open_corpus
from litgit.corpus.jsonfile import dump_json, line_of
from litgit.corpus.schema import violations
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing

SOUND = {"id": "holm", "bib_key": "holm", "title": "Tides", "authors": [], "fulltext": "no"}
SOURCE_SCHEMA = json.loads((PROJECT / "schemas/source.schema.json").read_text())
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize("path", sorted(PROJECT.glob("schemas/*.json")), ids=lambda path: path.name)
def test_each_schema_is_valid_json_schema(path):
    assert list(Draft202012Validator(Draft202012Validator.META_SCHEMA).iter_errors(json.loads(path.read_text()))) == []


@given(st.dictionaries(st.text(max_size=8) | st.sampled_from(list(SOUND)), values))
def test_a_record_survives_writing_whatever_it_holds(fields):
    written = Record(fields).to_bytes()
    assert Record.parse(written).fields == fields
    assert Record.parse(written).to_bytes() == written


def test_known_keys_come_in_a_fixed_order_and_others_follow():
    assert list(json.loads(Record({"mine": 1, "year": 2, "id": "x", "also": 3}).to_bytes())) == [
        "id",
        "year",
        "mine",
        "also",
    ]


@pytest.mark.parametrize("key", SOURCE_SCHEMA["properties"])
def test_whatever_is_wrong_with_a_field_is_explained_at_that_field(key):
    wrong = [1.5, [1.5], {"name": 1.5, "converter": 1.5, "status": 1.5, "from": 1.5}]
    is_free_form = key == "moved_in"  # it holds whatever an older tool wrote
    for value in wrong[:2] if is_free_form else wrong:
        found = violations("source", {**SOUND, key: value})
        assert found
        assert all(
            v.pointer[0] == key and v.message.startswith(key) and re.search("Make it |Add it: ", v.message)
            for v in found
        )


@given(values)
def test_a_field_is_located_whatever_stands_before_it(value):
    written = dump_json({"before": value, "list": [value, "wanted"]})
    assert written.split(b"\n")[line_of(written, ("list", 1)) - 1] == b'    "wanted"'


@pytest.mark.parametrize(
    ("path", "content"),
    [("sources/bad/source.json", b'{"id": "bad"}'), ("sources/../../out.md", b""), (".git/hooks/x", b""), ("/x", b"")],
)
def test_a_plan_with_one_bad_file_writes_nothing(corpus, path, content):
    plan = Plan([Change("Add", {"sources/holm/source.json": dump_json(SOUND), path: content})])
    with pytest.raises(LitgitError), writing(open_corpus(corpus.path)) as writer:
        writer.apply(plan)
    assert corpus.changes() == []
