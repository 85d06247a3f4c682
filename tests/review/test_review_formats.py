"""Each format keeps within its limits, and no value acts on what shows it."""

import json
import re
import unicodedata
from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from litgit.checks.codes import SEVERITIES
from litgit.checks.problem import Problem
from litgit.review.differences import difference_of, hunks_of
from litgit.review.for_people import SUMMARY_BYTES, as_markdown, as_text
from litgit.review.for_programs import as_annotations, as_json, as_sarif
from litgit.review.inert import code_span, json_line
from litgit.review.report import (
    Difference,
    Duplicate,
    Edit,
    GuardChange,
    NewProblem,
    Review,
    SourceChange,
    TextChange,
    TouchedQuote,
    WritingChange,
)

PIECES = [
    *("`", "``", "```", "`" * 90, "\\", "|", "*", "_", "~~", "# ", "- ", "> ", "    ", "\t", "{", "}", "{0}", "%0A"),
    *("\n", "\r", "\n\n", "\x85", "\u2028", "\x00", "\x1b[2J", "\x9b", "\u202e", "\u2066", "\u200f", "\U000e0041"),
    *("<b>", "<!--", "-->", "<img src=x>", "[a](b)", "![a](b)", "[", "]", "&amp;", "$x$", ":tada:", "\udc80"),
    *("@team", "#12", "GH-12", "www.example.org", "::", "::error::", "##[", "##[error]", "#", ",line=9", "\xa0"),
]
HOSTILE = st.lists(st.sampled_from(PIECES) | st.characters(), min_size=1, max_size=8).map("".join)
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def review_of(**lists):
    empty = ("problems", "old_problems", "guards", "duplicates", "changes", "writings", "other_files", "conflicts")
    commits = {"base": "a" * 40, "head": "b" * 40, "merge_base": "c" * 40}
    return Review(**{"prefix": "", "merge": "clean", "notes": [], **commits, **{key: [] for key in empty}, **lists})


def review_with(v):
    """The value stands wherever a commit's words can."""
    problem = Problem(v, 1, "schema-invalid", v)
    difference = Difference(1, 1, [Edit(1, v, v, v, v)], 1)
    fields = {f"k{v}": {"before": v, "after": {f"k{v}": [v]}}}
    quote = TouchedQuote(v, 1, v, "verified", "near")
    text = TextChange("edited", 1, 1, 1, False, v, v, [v], 1, [(1, v)], 1, difference, [quote])
    return review_of(
        prefix=v,
        problems=[NewProblem(problem, is_excused=True), NewProblem(problem._replace(is_regraded=True), False, True)],
        old_problems=[problem],
        guards=[GuardChange(p, "changed", "a role", fields, difference) for p in (v, f"{v}index/accepted.tsv")],
        duplicates=[Duplicate([v, v], "certain", v, True)],
        changes=[
            SourceChange(v, "changed", fields, v, v, v, guessed=[v], doubts=[v], text=text),
            SourceChange(v, "removed", fields, v, reason=v),
            SourceChange(v, "removed", fields, v, moved_to=v),
            SourceChange(v, "added", fields, v, v),
        ],
        writings=[WritingChange(v, "changed", difference, hits=[(v, v, v)]), WritingChange(v, "changed", None, v)],
        other_files=[v],
        notes=[v],
    )


def outside_code(markdown):
    """All that a parser finds, but for the content of code spans."""
    tokens = [token for block in MARKDOWN.parse(markdown) for token in block.children or [block]]
    return [(token.type, "" if token.type == "code_inline" else token.content) for token in tokens]


def require_inert(output):
    acting = {c for c in output if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp")} - {"\n"}
    assert not acting
    assert not re.search("[\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]", output)
    assert "##[" not in output


def commands(output):
    return [line for line in output.splitlines() if line.lstrip().startswith("::")]


HARMLESS = review_with("x")
PLAIN_MARKDOWN = outside_code(as_markdown(HARMLESS))


@settings(max_examples=100)
@given(HOSTILE)
def test_no_value_acts_in_any_format(value):
    review = review_with(value)
    text, markdown, annotations = as_text(review), as_markdown(review, size=SUMMARY_BYTES), as_annotations(review)
    data, sarif = json_line(as_json(review)), json_line(as_sarif(review))
    for output in (text, markdown, annotations, data, sarif):
        require_inert(output)
    assert commands(f"{text}{markdown}{data}\n{sarif}") == []
    assert text.count("\n") == as_text(HARMLESS).count("\n")
    assert outside_code(markdown) == PLAIN_MARKDOWN
    assert json.loads(data)["problems"][0]["message"] == json.loads(json.dumps(value))

    def shape(output):
        heads = (line.split("::")[1].partition(" ") for line in output.splitlines())
        return [(level, [pair.partition("=")[0] for pair in rest.split(",")]) for level, _, rest in heads]

    assert shape(annotations) == shape(as_annotations(HARMLESS))
    assert "%0A" not in annotations
    result = json.loads(sarif)["runs"][0]["results"][0]
    require_inert("".join(result["message"].values()))
    assert not re.search(r"[\[\]{}]", re.sub(r"\\[\\\[\]]|\{\{|\}\}", "", result["message"]["text"]))
    assert [kind for kind, _ in outside_code(result["message"]["markdown"])][1:-1] == ["code_inline"]
    assert re.fullmatch(r"[\w./~%-]+", result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], re.A)


@pytest.mark.parametrize("value", ["a `b` c", "`", "<b>@team #12</b>", "a|b\\", "潮汐 🌊"])
def test_a_value_reads_as_it_was_written(value):
    assert MARKDOWN.parse(code_span(value))[1].children[0].content == value


@pytest.fixture(scope="module")
def flood():
    problems = [NewProblem(Problem(f"sources/s{n}/source.json", 1, "authors-joined", "潮" * 90)) for n in range(6000)]
    return review_of(
        problems=problems,
        guards=[GuardChange("litgit.json", "changed", "settings", {"checks.authors": {"after": "off"}})],
        changes=[SourceChange(f"s{n}", "added", {}, "A long title " * 20) for n in range(10_000)],
    )


@pytest.mark.parametrize(("options", "most"), [({}, 65_536), ({"size": SUMMARY_BYTES}, 1 << 20)])
def test_markdown_fits_counts_what_it_cuts_and_lets_no_flood_hide_a_section(flood, options, most):
    markdown = as_markdown(flood, **options)
    assert 0.9 * most < len(markdown.encode()) <= most
    cut = [int(count.replace(",", "")) for count in re.findall(r"\*\*Cut: ([\d,]+) more", markdown)]
    assert [markdown.count(" authors-joined ") + cut[0], markdown.count(" added: ") + cut[1]] == [6000, 10_000]
    assert "`checks.authors`" in markdown


def test_one_long_item_hides_no_other():
    fields = {f"checks.padding{n}": {"after": "\U000e0041" * 200} for n in range(500)}
    review = review_of(guards=[GuardChange(path, "changed", "settings", fields) for path in ("first", "second")])
    for page in (as_markdown(review), as_text(review)):
        assert ("second" in page, len(re.findall(r"Cut: \d+ more lines", page))) == (True, 2)
    assert "Cut" not in as_text(review, limit=None)


def test_the_other_formats_say_what_they_cut(flood):
    assert len(as_text(flood).splitlines()) < 120
    assert "Cut: 9,950 more" in as_text(flood)
    errors = [line for line in as_annotations(flood).splitlines() if line.startswith("::error")]
    assert (len(errors), "Cut: 5,991 more errors" in errors[-1]) == (10, True)
    (run,) = as_sarif(flood)["runs"]
    assert len(run["results"]) == 5000
    assert run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"].startswith("Cut: 1,000 more")


def test_sarif_explains_each_rule_and_places_each_result():
    problems = [NewProblem(Problem("findings/a b#.md", 3, code, "Wrong.")) for code in SEVERITIES]
    sarif = as_sarif(review_of(prefix="lit/", problems=problems))
    (run,) = sarif["runs"]
    assert (sarif["version"], len(run["results"])) == ("2.1.0", len(SEVERITIES))
    for result in run["results"]:
        rule, place = run["tool"]["driver"]["rules"][result["ruleIndex"]], result["locations"][0]["physicalLocation"]
        assert (rule["id"], result["level"]) == (result["ruleId"], SEVERITIES[rule["id"]])
        assert 10 < len(rule["shortDescription"]["text"]) < len(rule["help"]["text"])
        assert (unquote(place["artifactLocation"]["uri"]), place["region"]) == (
            "lit/findings/a b#.md",
            {"startLine": 3},
        )


def test_long_values_are_shown_where_they_differ():
    fields = {"abstract": {"before": "word " * 200 + "rises", "after": "word " * 200 + "falls"}}
    assert re.search(r'rises" → ….*falls"', as_text(review_of(changes=[SourceChange("a", "changed", fields, "A")])))


@given(*[st.lists(st.sampled_from(["", "a", "bb", "cc"]), max_size=12)] * 2)
def test_the_hunks_turn_one_text_into_the_other(old, new):
    patched = list(old)
    for hunk in reversed(hunks_of(old, new)):
        patched[hunk.old.start : hunk.old.stop] = new[hunk.new.start : hunk.new.stop]
    assert patched == new


def test_a_negation_is_not_lost_among_harmless_edits():
    old = "".join(f"The colour of sample {n} is red.\n\n" for n in range(50))
    difference = difference_of(old.encode(), old.replace("colour", "color").replace("49 is", "49 is not").encode())
    assert (difference.edits[0].line, difference.edits[0].added, difference.places_not_shown) == (99, "not", 46)
