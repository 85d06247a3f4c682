import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from litgit.libraries.coverage import Item
from litgit.models.model import ModelError, Reply
from litgit.skill.book import Book, Chapter, Shape
from litgit.skill.inventory import inventory_of, list_span, merged
from litgit.skill.slicing import slices
from litgit.text.tokens import estimate_tokens

TEXT = """# One

I call this the Two Springs
<!-- page 2 -->
Rule. Beware of gauge hop-
ping.

# Two

Start with anchor stations. The two springs rule holds here too.
"""


class Scripted:
    name, settings, context_tokens = "scripted", "", 8000

    def __init__(self, script):
        self.script, self.prompts = script, []

    def chat(self, messages, *, max_tokens, wants_json=False):
        self.prompts.append(messages[1]["content"])
        reply = self.script(self.prompts[-1]) if callable(self.script) else self.script
        return reply if isinstance(reply, Reply) else Reply(json.dumps(reply))


def test_only_names_in_the_slice_are_believed_and_their_lines_are_found():
    names = ["**Two Springs Rule** (TSR)", "gauge hopping", "anchor station", "Moon Matrix", "all", "x " * 200]
    model = Scripted({"items": [{"name": name, "kind": "Anti-Patterns", "lines": "99"} for name in names]})
    found = list_span(model, TEXT, 2, 7, title="Gauges")
    assert found.items == [Item("Two Springs Rule", "anti-pattern", "3"), Item("gauge hopping", "anti-pattern", "5")]
    assert found.unfound[:3] == ["anchor station", "Moon Matrix", "all"]
    assert "anchor" not in model.prompts[0]


def test_a_book_is_listed_once_and_what_was_not_believed_is_counted():
    book = Book(given="g", origin="g", text=TEXT, format="markdown", title="Gauges")
    chapters = [Chapter("One", 1, 7, 0), Chapter("Two", 8, 10, 0)]
    shape = Shape(chapters=chapters, mode="text", technical_share=0)
    said = []
    items = inventory_of(Scripted(["Two Springs Rule", "anchor station", "Moon Matrix"]), book, shape, said.append)
    assert [(item.name, item.lines) for item in items] == [("Two Springs Rule", "3, 10"), ("anchor station", "10")]
    assert said[-1] == "Left out 1 name that the model gave and the text lacks: Moon Matrix."


def test_a_list_for_each_kind_is_understood():
    model = Scripted({"techniques": ["anchor station"], "note": "done"})
    assert list_span(model, TEXT, 1, 10, title="").items == [Item("anchor station", "technique", "10")]


@pytest.mark.parametrize("reply", [{"items": 3}, {"items": [{"name": None}]}, "no"])
def test_rubbish_is_not_an_empty_list(reply):
    with pytest.raises(ModelError, match="no usable reply"):
        list_span(Scripted(reply), TEXT, 1, 10, title="")


def too_long():
    raise ModelError("too-long", "too long")


@pytest.mark.parametrize("fail", [too_long, lambda: Reply('{"items": [{"na', is_cut=True)])
def test_a_passage_that_is_too_much_for_the_model_is_halved(fail):
    text = "Water rises. " * 200 + "Use the Monday dip."
    model = Scripted(lambda prompt: fail() if len(prompt) > 2000 else ["Monday dip"] * ("Monday" in prompt))
    assert list_span(model, text, 1, 1, title="").items == [Item("Monday dip", lines="1")]


def test_one_endless_line_is_read_in_bounded_pieces():
    model = Scripted([])
    list_span(model, "潮汐" * 20_000, 1, 1, title="")
    assert max(map(estimate_tokens, model.prompts)) < model.context_tokens
    assert sum(prompt.count("潮") for prompt in model.prompts) == 20_000


def test_repeats_merge_but_kindred_words_do_not():
    names = ["The Bucket Trial", "bucket-trials", "theory", "Theories", "organ", "organization", "System 1", "System 2"]
    items = merged(Item(name, lines=str(number)) for number, name in enumerate(names))
    assert [item.lines for item in items] == ["0, 1", "2, 3", "4", "5", "6", "7"]


def test_a_long_chapter_is_cut_between_paragraphs():
    text = "\n\n".join(["A line of some length,\nand the line after it."] * 30) + "\n"
    lines = text.split("\n")
    spans = slices(text, [Chapter("All", 1, 89, 0)], 100)
    assert len(spans) == 4
    assert all(lines[start - 1].startswith("A line") for start, _ in spans)


@settings(max_examples=50)
@given(st.lists(st.text("ab 潮#.", max_size=30), max_size=40), st.sets(st.integers(0, 45)), st.integers(1, 60))
def test_slices_are_bounded_keep_to_chapters_and_lose_nothing(lines, starts, most):
    spans = slices("\n".join(lines), [Chapter("", start, 0, 0) for start in starts], most)
    numbers = [number for start, end in spans for number in range(start, end + 1)]
    assert numbers == sorted(set(numbers))
    assert {number for number, line in enumerate(lines, 1) if line.strip()} <= set(numbers)
    for start, end in spans:
        assert start == end or estimate_tokens("\n".join(lines[start - 1 : end])) <= most
        assert not any(start < other <= end for other in starts)
