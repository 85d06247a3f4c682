"""A claim, from its briefs to its closing sections."""

import json
import shlex
import subprocess

import pytest
from harness import LITGIT

CLAIM = "The tidal lag grows with depth."
NAME = "the-tidal-lag-grows-with-depth"
PATH = f"findings/{NAME}.md"
GLOSSARY = "| idea | oceanography | engineering |\n| --- | --- | --- |\n| lag | tidal lag | phase delay |\n"
HOLM = "<!-- page 2 label=345 -->\n# Results\nWe moored nine meters.\nThe tidal lag grows with depth in most basins.\n"
FILLER = "".join(f"Sentence {number} tells of harbours, ropes and the price of herring.\n" for number in range(30))


@pytest.fixture
def shelf(corpus):
    def source(name, text, title, **fields):
        corpus.source(name, text, title=title, year=1998, **fields)

    source("holm_1998", HOLM, "Currents in Sill Fjords", bib_key="Holm98", keywords=["fjords", "currents"])
    source("ek_2001", "In a deep channel the phase delay grows with depth.\n", "Channel Hydraulics")
    source("classic_1900", ("The tidal lag is an old puzzle.\n" + FILLER) * 60, "The Sea")
    source("berg_2010", "Water below the sill turns an hour late.\n", "Slack Water in Fjords", keywords=["fjords"])
    source("dahl_2012", "Renewal happens each winter.\n", "Renewal of Sill Fjords")
    source("poems_1950", "The moon is pale.\n", "Verses")
    source("lind_2004", None, "Tidal Lag and Depth in Estuaries")
    corpus.write("index/glossary.md", GLOSSARY)
    corpus.commit_all()
    return corpus


def add(shelf, place, quote, *flags, verdict="weaker", **options):
    words = ("--quote", quote, "--verdict", verdict, "--rationale", "Most | not all.", *flags)
    return shelf.litgit("claim", "add", "the-tidal", place, *words, **options)


def section(shelf, name):
    return shelf.read(PATH).partition(f"## {name}\n")[2].partition("\n## ")[0]


def ways(answer):
    return {brief["id"]: brief["way"] for brief in answer["briefs"]}


def test_the_relevant_paper_comes_before_the_classic_and_cold_reads_follow(shelf):
    answer = shelf.ask("claim", CLAIM)
    order = list(ways(answer))
    assert {"text": "The phase delay grows with depth.", "origin": "engineering"} in answer["phrasings"]
    assert (set(order[:2]), order[2]) == ({"holm_1998", "ek_2001"}, "classic_1900")
    assert {source for source, way in ways(answer).items() if way == "cold"} == {"berg_2010", "dahl_2012"}
    assert shelf.committed_paths() == [PATH]
    headings = [line for line in shelf.read(PATH).split("\n") if line.startswith("#")]
    sections = ["Decomposition", "Hits", "Searched, nothing found", "Not in corpus", "Confidence"]
    assert headings == [f"# {CLAIM}", *(f"## {name}" for name in sections)]
    assert "`lind_2004`" in section(shelf, "Not in corpus")
    assert shelf.ask("claim", NAME)["commits"] == []


def test_a_routing_note_comes_before_any_passage(shelf):
    shelf.write("sources/berg_2010/route.md", "Route here for how the tidal lag grows with depth.\n")
    assert next(iter(ways(shelf.ask("claim", CLAIM)).items())) == ("berg_2010", "route")


def test_a_term_that_ocr_misread_still_reaches_its_source(shelf):
    shelf.source("scan_1920", "Here the phase dclay is great.\n", quality={"status": "ocr-poor"})
    shelf.commit_all()
    (brief,) = (brief for brief in shelf.ask("claim", CLAIM)["briefs"] if brief["id"] == "scan_1920")
    assert (brief["way"], brief["passages"][0]["edits"]) == ("passage", 1)
    assert "Poor OCR" in section(shelf, "Confidence")


def test_also_is_remembered_and_reaches_other_words(shelf):
    shelf.litgit("claim", CLAIM, "--also", "turns an hour late")
    assert ways(shelf.ask("claim", CLAIM))["berg_2010"] == "passage"


def test_a_brief_stands_alone_and_its_commands_run(shelf, inbox):
    shelf.write("index/TRAPS.md", "- holm_1998: its second table is misprinted.\n")
    answer = inbox.ask("claim", CLAIM, "--corpus", shelf)
    (text,) = (brief["text"] for brief in answer["briefs"] if brief["id"] == "holm_1998")
    for wanted in (CLAIM, "phase delay", "misprinted", "printed 345", "> ", "in most basins", "contradicts"):
        assert wanted in text
    inbox.litgit(*shlex.split(text.split("\n")[-1])[1:])
    assert "`holm_1998`: read, and nothing found" in section(shelf, "Searched, nothing found")


def test_a_hit_is_verified_recorded_and_cited(shelf):
    shelf.litgit("claim", CLAIM)
    printed = add(shelf, "Holm98", "the tidal lag grows with depth").stdout
    assert "“the tidal lag grows with depth” (Holm 1998, p. 345)" in printed
    latex = add(shelf, "holm_1998:L4", "the tidal lag grows with depth", "--style", "latex", verdict="Same").stdout
    assert r"``the tidal lag grows with depth'' \cite[p.~345]{Holm98}" in latex
    assert (section(shelf, "Hits").count("holm_1998:L4"), "| same |" in section(shelf, "Hits")) == (1, True)
    assert "holm_1998" not in section(shelf, "Searched, nothing found")
    assert [quote["status"] for quote in shelf.ask("verify")["quotes"]] == ["verified"]
    assert shelf.changes() == []


@pytest.mark.parametrize(
    ("place", "quote", "cause"),
    [
        ("holm_1998:L4", "The tidal lag grows with depth in all basins", "differs"),
        ("holm_1998:L3", "The tidal lag grows with depth", "holm_1998:L4"),
        ("holm_1998", "Herring spawn in spring", "not in holm_1998"),
        ("lind_2004", "The tidal lag grows", "no text"),
    ],
)
def test_a_quote_that_does_not_verify_is_refused(shelf, place, quote, cause):
    shelf.litgit("claim", CLAIM)
    before = shelf.read(PATH)
    assert cause in add(shelf, place, quote, status=1).stderr
    assert shelf.read(PATH) == before


def test_what_cannot_be_recorded_says_why(shelf):
    assert "no finding" in add(shelf, "holm_1998", "We moored nine meters", status=1).stderr
    assert "no word to search for" in shelf.litgit("claim", "?!", status=2).stderr
    shelf.litgit("claim", CLAIM)
    assert "no verdict" in add(shelf, "holm_1998", "We moored nine meters", verdict="true", status=2).stderr
    assert "Name one" in add(shelf, "classic_1900", "The tidal lag is an old puzzle", status=2).stderr
    assert "no text" in shelf.litgit("claim", "none", NAME, "lind_2004", status=1).stderr
    add(shelf, "holm_1998", "We moored nine meters")
    assert "has a hit" in shelf.litgit("claim", "none", NAME, "holm_1998", status=2).stderr


def test_readers_report_at_once_and_confidence_follows(shelf):
    briefed = list(ways(shelf.ask("claim", CLAIM)))
    assert "**low**" in section(shelf, "Confidence")
    readers = [subprocess.Popen([*LITGIT, "claim", "none", NAME, source], cwd=shelf) for source in briefed]
    assert [reader.wait() for reader in readers] == [0] * len(briefed)
    told = section(shelf, "Searched, nothing found")
    assert (told.count("read, and nothing found"), "Briefed" in told) == (len(briefed), False)
    assert ("Only scanned" in told, "phase delay" in told) == (True, True)
    assert "**medium**. 5 of 6 texts were read" in section(shelf, "Confidence")
    assert list(ways(shelf.ask("claim", CLAIM))) == ["poems_1950"]
    shelf.edit("poems_1950", quality={"status": "ocr-poor"})
    shelf.litgit("claim", "none", NAME, "poems_1950")
    assert "**low**. 6 of 6" in section(shelf, "Confidence")
    assert "Only scanned" not in section(shelf, "Searched, nothing found")
    assert (
        "berg_2010 was reported to hold nothing"
        in shelf.litgit("claim", NAME, "--also", "an hour late", status=1).stderr
    )


def test_a_skimmed_source_does_not_count_as_read(shelf):
    shelf.litgit("claim", CLAIM)
    assert "holm_1998" not in shelf.ask("claim", "none", NAME, "holm_1998", "--skimmed")["waiting"]
    assert "`holm_1998`: skimmed, and nothing found" in section(shelf, "Searched, nothing found")
    assert "0 of 6 texts were read" in section(shelf, "Confidence")
    assert "Only skimmed, which can miss a claim: `holm_1998`" in section(shelf, "Confidence")
    (listed,) = shelf.ask("claim", "list")["findings"]
    assert (listed["read"], listed["skimmed"]) == (0, ["holm_1998"])
    shelf.litgit("claim", "none", NAME, "holm_1998")
    assert "1 of 6 texts were read" in section(shelf, "Confidence")
    assert "skimmed" not in section(shelf, "Searched, nothing found") + section(shelf, "Confidence")


def test_what_people_write_in_a_finding_stays(shelf):
    shelf.litgit("claim", CLAIM)
    edited = shelf.read(PATH).replace("## Confidence\n", "## Thoughts\n\nAsk Bo.\n\n## Confidence\n\nI doubt it.\n")
    shelf.write(PATH, edited.replace("\n", "\r\n"))
    assert "commit --all" in add(shelf, "holm_1998", "We moored nine meters").stderr
    shelf.litgit("claim", CLAIM)
    assert ("Ask Bo." in section(shelf, "Thoughts"), "I doubt it." in section(shelf, "Confidence")) == (True, True)
    assert ("nine meters" in section(shelf, "Hits"), shelf.changes()) == (True, [f" M {PATH}"])


def test_the_list_names_the_texts_that_came_later(shelf, inbox):
    def listed():
        (finding,) = shelf.ask("claim", "list")["findings"]
        return finding["stale"], finding["newer"]

    shelf.litgit("claim", "list", status=1)
    shelf.litgit("claim", CLAIM)
    assert listed() == (False, [])
    source = shelf.add(inbox.paper())
    add(shelf, "holm_1998", "We moored nine meters")
    assert (listed(), "has changed since" in section(shelf, "Confidence")) == ((True, [source]), True)
    shelf.litgit("claim", NAME)
    shelf.litgit("rename", source, "tides_1998")
    assert listed() == (False, [])


@pytest.mark.parametrize("claim", ["<!-- /litgit --> [a](b) | *p* < 0.05 for x_1 #", "潮汐随深度增加", "con"])
def test_any_claim_gets_a_finding_of_its_own_and_stays_text(shelf, claim):
    first = json.loads(shelf.litgit("claim", claim, "--json").stdout)
    assert first["claim"] == claim
    assert shelf.ask("claim", claim)["commits"] == []
    assert shelf.ask("claim", f"-{claim} ")["path"] != first["path"]


def test_the_claim_in_one_sentence_beats_its_words_over_two(shelf):
    shelf.source("aaa_1850", "The tidal lag is odd.\nKelp grows with depth.\n" * 200)
    shelf.commit_all()
    assert list(ways(shelf.ask("claim", CLAIM))).index("aaa_1850") == 2


def test_a_name_is_never_taken_for_a_new_claim(shelf):
    shelf.litgit("claim", CLAIM)
    assert shelf.ask("claim", "the-tidal")["path"] == shelf.ask("claim", CLAIM.replace(".", "?"))["path"] == PATH
    assert "no finding" in shelf.litgit("claim", "the-tidl-lag", status=1).stderr


def test_verdicts_do_not_pass_silently_to_a_reworded_claim(shelf):
    shelf.litgit("claim", CLAIM)
    shelf.litgit("claim", "none", NAME, "berg_2010")
    shelf.write(PATH, shelf.read(PATH).replace("grows", "shrinks", 1))
    (finding,) = shelf.ask("claim", "list")["findings"]
    assert (finding["reworded"], finding["summary_is_current"]) == (True, False)
    assert f"another wording: {CLAIM}" in shelf.litgit("claim", NAME).stderr
    assert f"- formerly: {CLAIM}" in section(shelf, "Decomposition")


def test_only_a_readers_report_stops_a_removal(shelf):
    shelf.litgit("claim", CLAIM)
    shelf.litgit("claim", "none", NAME, "berg_2010")
    shelf.litgit("remove", "lind_2004", "dahl_2012")
    assert PATH in shelf.litgit("remove", "berg_2010", status=2).stderr


def test_a_finding_in_conflict_is_left_alone(shelf):
    shelf.litgit("claim", CLAIM)
    shelf.write(PATH, shelf.read(PATH) + "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n")
    assert "conflict markers" in shelf.litgit("claim", "none", NAME, "berg_2010", status=2).stderr
    assert "conflict markers" in shelf.litgit("claim", "list", status=1).stderr
