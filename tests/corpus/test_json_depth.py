"""The limit on nesting, in JSON and in a service's XML."""

import pytest

from litgit.corpus.jsonfile import JsonError, kept_shallow, line_too_deep, parse_json
from litgit.services.failures import BadReplyError
from litgit.services.replies.reply import Reply
from litgit.services.replies.xml_values import root_in


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("[[1], [2], {}]", None),
        ('[\n{"a":\n[]}]', 3),
        (r'["[[[", "\"[[[", "\\", []]', None),
        (r'["\\", [[]]]', 1),
        ('["never closed [[[\\', None),
    ],
)
def test_only_brackets_outside_strings_count(text, line):
    assert line_too_deep(text, 2) == line


def test_an_unclosed_string_is_read_once():
    """Starting afresh at each of its quotes would take hours."""
    with pytest.raises(JsonError, match="unterminated string"):
        parse_json(b'["' + b'\\"[' * 300_000)


def test_a_reply_in_xml_is_held_to_the_limit():
    def feed(depth):
        return root_in(Reply(200, {}, b"<feed>" * depth + b"</feed>" * depth), "feed")

    assert feed(200).tag == "feed"
    for depth in (201, 5000):
        with pytest.raises(BadReplyError, match=r"more than 200 levels deep \(limits.nesting\)"):
            feed(depth)


def test_a_deep_foreign_value_is_kept_as_text():
    deep = "[" * 199 + '"é"' + "]" * 199
    assert kept_shallow(parse_json(deep.encode())) == deep
    assert kept_shallow({"date-parts": [[1998]]}) == {"date-parts": [[1998]]}


def test_a_deep_entry_costs_the_batch_nothing(corpus, inbox):
    def item(depth):
        return f'{{"id": "d{depth}", "title": "Lists {depth} deep", "x": {"[" * (depth - 1)}1{"]" * (depth - 1)}}}'

    deep, too_deep = corpus.ask("import", inbox.write("a.json", f"[{item(200)},\n{item(201)}]"), status=1)["items"]
    assert (deep["status"], too_deep["status"], "limits.nesting" in too_deep["reason"]) == ("added", "failed", True)
    assert corpus.record(deep["id"])["other"]["csl"]["x"] == "[" * 199 + "1" + "]" * 199
