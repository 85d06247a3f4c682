"""Composing a master, fitting it under its cap, and entering a book in it."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from litgit.libraries.budgets import MASTER_CAP
from litgit.libraries.master import Master, Topic, topics_in
from litgit.skill.markdown.fitting import fit_master, left_to_cut
from litgit.skill.markdown.linking import Trigger
from litgit.skill.markdown.master import compose_master, with_book

INDEX = "references/topic-index.md"
NEW = Trigger("night passages", "references/reference-new.md", "Lights", "sectors")


def triggers(count, task="tides, currents, eddies, overfalls, races", contribution="all about moving water"):
    return [Trigger(task, f"references/reference-b{n}.md", f"Book {n}: More", contribution) for n in range(count)]


def composed(core="I read the water.", rows=None, topics=()):
    return compose_master("tides", "Advises on tides.", core, rows or triggers(2), "Coasts.", topics, "study")


def topics(count, term="T"):
    return [Topic(f"{term}{number}", ("b0", "b1")) for number in range(count)]


def over_the_cap_by(excess, core="I read the water."):
    text = composed(core, triggers(6))["SKILL.md"]
    return text.replace("I read", "I" + " sea" * (MASTER_CAP + excess - Master(text).body_tokens) + " read", 1)


def test_the_index_moves_out_past_forty_entries_or_six_hundred_tokens():
    assert len(Master(composed(topics=topics(40))["SKILL.md"]).topics) == 40
    for many in (topics(41), topics(20, "long " * 25)):
        files = composed(topics=many)
        assert not Master(files["SKILL.md"]).topics
        assert f"]({INDEX})" in files["SKILL.md"]
        assert [topic.term for topic in topics_in(files[INDEX].split("\n"))] == [topic.term for topic in many]


def test_entries_join_an_index_that_has_moved_already():
    files = fit_master(composed(topics=topics(2))["SKILL.md"], "# Mine\n\n- **t0** → b1, b7\n")
    assert files[INDEX] == "# Mine\n\n- **t0** → b1, b7, b0\n- **T1** → b0, b1\n"


def test_thin_sections_merge_before_triggers_shorten_and_no_further_than_needed():
    core = "I read the water.\n\n## First\n\nOne.\n\n## A thin section of mine\n\nTwo.\n\n## Third\n\nThree and more."
    text = over_the_cap_by(3, core)

    assert fit_master(text, None)["SKILL.md"] == text.replace("## A thin section of mine\n\n", "")
    kept = fit_master(text, None, keep_core=True)["SKILL.md"]
    assert kept == text.replace(" — all about moving water", "", 1)


def test_triggers_lose_their_last_clauses_last():
    fitted = fit_master(over_the_cap_by(68), None)["SKILL.md"]

    assert Master(fitted).body_tokens <= MASTER_CAP
    assert "| tides, currents, eddies | [Book 0](references/reference-b0.md) |" in fitted


def test_a_core_that_needs_rewriting_is_left_whole_and_said_to():
    text = over_the_cap_by(900)

    assert fit_master(text, None) == {"SKILL.md": text}
    assert "900 tokens over" in left_to_cut(text)


def test_a_core_cannot_bring_or_swallow_the_loading_note():
    for core in ("I see.\n\n## Loading depth\n\n[x](../x.md)", "I see.\n\n````\ncode", "---\nname: x\n---\nI see."):
        master = Master(composed(core)["SKILL.md"])
        assert len(master.named("Loading depth")) == 1
        assert "reference-b1.md" in master.under(master.router)
        assert not re.search(r"x\.md|name: x", master.text)


PIECES = st.sampled_from(
    [
        "ebb, ",
        "flood; ",
        "a | b ",
        "**bold, ",
        "`c, d` ",
        "潮，",
        "[see, this](notes/a.md), ",
        "`references/z.md`: ",
        "[web](https://example.org/a,b) ",
        "(so, ",
        " — ",
        "\\",
    ]
)
CELLS = st.lists(PIECES, max_size=8).map("".join)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=6), CELLS, st.integers(0, 40), st.integers(-20, 90))
def test_fitting_drops_no_link_and_no_topic(cells, heading, entries, excess):
    rows = [Trigger(task, f"references/reference-b{n}.md", "A: B", more) for n, (task, more) in enumerate(cells)]
    text = composed(f"I read.\n\n## One\n\nA.\n\n## Two {heading}\n\nB.", rows, topics(entries % 8))["SKILL.md"]
    text = text.replace("I read", "I" + " sea" * (MASTER_CAP + excess - Master(text).body_tokens), 1)

    files = fit_master(text, None)

    whole = "\n".join(files.values())
    assert {*re.findall(r"\]\([^)]*\)|`references/z.md`", text)} <= {*re.findall(r"\]\([^)]*\)|`[^`,]*md`", whole)}
    assert len(topics_in(whole.split("\n"))) == entries % 8
    assert Master(files["SKILL.md"]).body_tokens <= MASTER_CAP or left_to_cut(files["SKILL.md"])
    assert fit_master(files["SKILL.md"], files.get(INDEX)) == files


def test_a_book_is_entered_once():
    text = with_book(composed()["SKILL.md"], NEW, "And lights.", 3)

    assert "water |\n| night passages | [Lights](references/reference-new.md) — sectors |\n\n" in text
    assert "Coasts. And lights.\n\n**Books**: 3 |" in text
    assert with_book(text, NEW, "And lights.", 3) == text


def test_an_older_router_is_followed_in_its_own_columns():
    table = "| Book | File | Use it for |\n|-|-|-|\n| Ebb | `references/reference-a.md` | tides |\n"
    text = with_book(
        f"# T\n\n## Which book for which job\n\n{table}\n## Scope & limits\n\nCoasts.\n", NEW, "Lights.", 2
    )

    assert f"{table}| Lights | `references/reference-new.md` — sectors | night passages |\n\n**Books**: 2\n" in text
    assert text.endswith("Coasts.\n\nLights.\n")


def test_a_router_gets_an_item_in_its_list_or_else_a_table():
    listed = with_book("I.\n\n## Loading depth\n\n1. [A](references/reference-a.md) for\n   tides\n", NEW, "", 2)
    bare = with_book("I.\n\n## Loading depth\n\nLoad what fits.\n", NEW, "Lights.", 1)

    assert "   tides\n2. [Lights](references/reference-new.md) — sectors (load for: night passages)\n" in listed
    assert bare.endswith("— sectors |\n\n**Scope and currency:** Lights.\n\n**Books**: 1\n")
