import pytest

from litgit.libraries.coverage import Item, parse_coverage, with_items

ITEMS = [Item("Two Springs Rule", "principle", "13", "kept"), Item("A | B", "technique", "17-19", "dropped", "Minor")]
AUDIT = with_items(None, "gauge", "The Patient Gauge", ITEMS)
HEADER = "| item | kind | lines | fate | reason |\n| --- | --- | --- | --- | --- |\n"


def rows(text, slug="gauge"):
    return [item._replace(line=0) for item in parse_coverage(text)[slug]]


@pytest.mark.parametrize(
    "text",
    [
        AUDIT,
        AUDIT.replace("## ", "##\xa0").replace(" |", "\xa0|"),
        AUDIT.replace("| item | kind", "| **Item** | Kind").replace("| kept", "| ✅ **Kept.**"),
        AUDIT.replace("\n| ", "\n").replace(" |\n", "\n"),
        AUDIT.replace("dropped | Minor", "Dropped: Minor |"),
        AUDIT.replace("| A ", "\n| A "),
        AUDIT.replace("| A ", f"\n### Later\n\n{HEADER}| A "),
        AUDIT.replace("| A ", f"\n## Again (`gauge`)\n\n{HEADER}| A "),
        f"{AUDIT}\n| span | finding |\n| --- | --- |\n| 1-9 | none |\n",
        f"{AUDIT}\nThis | that.\n\n```\n{HEADER}| x |\n```\n",
    ],
)
def test_an_audit_as_people_edit_it(text):
    assert rows(text) == ITEMS
    assert rows(with_items(text, "gauge", "", ITEMS[1:])) == ITEMS[1:]


def test_an_item_knows_its_line():
    assert "Two Springs" in AUDIT.split("\n")[parse_coverage(AUDIT)["gauge"][0].line - 1]


def test_writing_keeps_prose_other_books_and_added_columns():
    edited = AUDIT.replace("reason |", "reason | Seen by |").replace("kept |  |", "kept |  | Ann |") + "\nA remark.\n"
    text = with_items(with_items(edited, "sticks", "`Sticks`\n# 2", [Item("bucket\ntrial")]), "gauge", "", ITEMS[:1])
    assert "| kept |  | Ann |\n\nA remark.\n\n## Sticks # 2 (`sticks`)\n" in text
    assert (rows(text), rows(text, "sticks")) == (ITEMS[:1], [Item("bucket trial")])


def test_a_free_form_audit_lists_nothing():
    assert parse_coverage("# Audit\n\nAll was kept.\n") == parse_coverage("") == {}
