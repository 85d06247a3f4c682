"""Tables of hits and other quotations, as people write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from litgit.claims.hits import HITS_HEADER, hit_row, read_hits
from litgit.claims.locations import parse_location
from litgit.claims.verifying.quotations import read_quotations

ROW = '| holm | holm:L2-L3 | "The lag grows." | weaker | Basins only. |'
CELL = st.text(st.sampled_from([*"ab1 |\\*_`[]()<>&#;\"“'!~$:/é", "\n"]), min_size=1).filter(str.strip)


@given(CELL, CELL)
def test_a_row_reads_back_the_same(quote, rationale):
    (row,) = read_hits(f"{HITS_HEADER}\n{hit_row('holm_', 'a_b:L1', quote, 'same', rationale)}\n")
    assert (row.source, row.location, row.verdict, row.fault) == ("holm_", "a_b:L1", "same", None)
    assert (row.quote.split(), row.rationale.split()) == (quote.split(), rationale.split())


def test_no_text_becomes_markup():
    row = hit_row("holm", "holm:L1", "<!-- a --> ![b](c) *d* [T]he", "same", "x | y")
    assert row == r'| holm | holm:L1 | "\<!-- a --> !\[b]\(c) \*d\* [T]he" | same | x \| y |'


@pytest.mark.parametrize(
    "table",
    [
        f"{HITS_HEADER}\n{ROW}",
        f"\ufeff{HITS_HEADER}\n{ROW}\n".replace("\n", "\r\n"),
        f"{HITS_HEADER}\n\n{ROW}",
        f"| sorce | loction | qoute |\n{ROW}",
        f"```\n<!--\n{ROW}",
        f"> {ROW}",
        ROW,
        "bibkey | where | quote | verdict\n--|--|--|--\nholm | `holm:L2–L3` | “The lag grows.” | **Weaker**",
        "| Verdict | Quotation | Lines | Key |\n|:-:|-|-|-|\n| weaker | The lag grows. | [holm:2-3](x.md) | holm |",
        '| key | slug:line | words | verdict |\n|-|-|-|-|\n| holm | holm:L2-3 | "The lag grows." | weaker |',
    ],
)
def test_retyped_tables_read_alike(table):
    (row,) = read_hits(table)
    assert (row.source, row.quote, row.verdict, row.fault) == ("holm", "The lag grows.", "weaker", None)
    assert [cited[:2] for cited in parse_location(row.location)] == [("holm", (2, 3))]
    assert table[row.location_start :].startswith(row.location)


def test_unescaped_pipes_go_to_the_quote_and_the_rationale():
    (row,) = read_hits(f'{HITS_HEADER}\n| holm | holm:L1 | "if |x| > 1" | same | a | b |')
    assert (row.quote, row.rationale, row.fault) == ("if |x| > 1", "a | b", None)


@pytest.mark.parametrize(
    "row",
    [
        '| holm | page 3 | "The lag." | same | |',
        '| holm | holm:L9-L2 | "The lag." | same | |',
        '| holm | holm:L1 or so | "The lag." | same | |',
        '| holm | holm:L1 | "The lag." | similar | |',
        '| holm | holm:L1 | "" | same | |',
        '| holm holm:L1 "The lag." same',
        'holm holm:L1 "The lag." | same',
        "| holm | holm:L1 |",
    ],
)
def test_a_row_that_cannot_be_read_has_a_fault(row):
    assert [bool(hit.fault) for hit in read_hits(f"{HITS_HEADER}\n{ROW}\n{row}\n")] == [False, True]


def test_other_tables_hold_no_hits():
    assert read_hits('| tradition | phrasing |\n| --- | --- |\n| physics | "phase lag" |\n') == []


def test_several_ranges_and_sources():
    found = [cited[:2] for cited in parse_location("DBLP:x/Y09:L10-L14, 22; ek:5")]
    assert found == [("DBLP:x/Y09", (10, 14)), ("DBLP:x/Y09", (22, 22)), ("ek", (5, 5))]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ('She says "the lag\ngrows" (holm:L2), and "it stays" (ek:L3).', [("the lag\ngrows", 2), ("it stays", 3)]),
        ('holm:L2 "a b" ek:L3 "c d"', [("a b", 2), ("c d", 3)]),
        ('"he said "no" to it" (`holm:L2`)', [('he said "no" to it', 2)]),
        ("「滞后增加」见L9或holm:L2。", [("滞后增加", 2)]),
        ("> The lag grows.\n> (holm:L2)", [("The lag grows.", 2)]),
        ("‘It can’t grow’ ([holm:L2](../sources/holm/text.md#L2))", [("It can’t grow", 2)]),
        ('# "The lag grows" (holm:L2)\n\n- "tidal lag"\n- the L2 norm, "so called"', []),
        (ROW.replace("Basins only.", 'But "it stays" (L7).'), [("The lag grows.", 2), ("it stays", 7)]),
    ],
)
def test_quotations_outside_the_table(markdown, expected):
    assert [(found.words, found.cited[0].lines[0]) for found in read_quotations(markdown)] == expected


def test_the_items_of_a_card():
    card = '## Claim inventory\n\n1. (L1-L2) "a b" so\n\n   and "c"\n2. "d" nowhere\n3. (L4) "open\n4. (L5) my words\n'
    found = read_quotations(card, "holm")
    assert [(q.line, q.words, bool(q.fault)) for q in found] == [
        (3, "a b", False),
        (5, "c", False),
        (6, "d", True),
        (7, "", True),
    ]


ICE = "The ice was thin in May"


@pytest.mark.parametrize(
    "markdown",
    [
        f'Ek writes (ek03:L4):\n\n> "{ICE}"',
        f"Ek writes (ek03:L4):\n> {ICE}",
        f"See ek03:L9.\n\n> {ICE}\n\n— ek03:L4",
        f"<blockquote>{ICE}</blockquote>\n\n(ek03:L4)",
        f'<table>\n<tr class="a">\n<td><code>ek03:L4</code></td>\n<td>{ICE}</td></tr></table>',
        *(f'"{ICE}" ({place})' for place in ("ek03: L4", "ek03, L4", "ek03:l4", "ek03:4", "`ek03`, L4")),
    ],
)
def test_a_location_is_found_however_it_is_written(markdown):
    (found,) = read_quotations(markdown)
    (cited,) = found.cited
    assert (found.words, cited.name, cited.lines) == (ICE, "ek03", (4, 4))
    assert markdown[cited.start : cited.end].lstrip("Ll") == "4"


@pytest.mark.parametrize(
    "markdown",
    [
        f"> {ICE}",
        f'So "{ICE}" (L4).',
        f'So "{ICE}',
        f"A \"b\" and '{ICE}'.",
        f'<!-- litgit -->\n\n"{ICE}"',
        f'# "{ICE}"',
    ],
)
def test_a_quotation_without_a_location_is_kept(markdown):
    assert [(q.words, q.is_unlocated) for q in read_quotations(f"# Seals\n\n{markdown}")] == [(ICE, True)]


@pytest.mark.parametrize(
    "markdown",
    [
        f'# {ICE}\n\nWe test "{ICE.lower()}".',
        f'<!-- litgit a=1 -->\n\n- "{ICE}"\n\n<!-- /litgit -->',
        f'## Not in corpus\n\n- Ek, "{ICE}"',
        f'---\ntitle: "{ICE}"\n---\n',
    ],
)
def test_what_needs_no_location(markdown):
    assert read_quotations(markdown) == []
