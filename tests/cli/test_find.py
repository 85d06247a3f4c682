import hashlib
import json
import os
import shutil
import subprocess

import pytest
from harness import LITGIT, SAMPLES

from litgit.api import Finder, open_corpus

PAGED = """\
<!-- page 1 label=341 -->
# Tides

The lag grows with depth.
It is largest in win<!-- page 2 label=342 -->ter storms.
Nobody knows <!-- page 3 --> why.
"""


def hits(corpus, *phrases, **options):
    return Finder(open_corpus(corpus.path)).find(phrases, **options).hits


def marked(hit):
    return [hit.text[start:end] for start, end in hit.spans]


@pytest.mark.parametrize(
    ("text", "phrase", "match"),
    [
        ("By the t h e o r e m above", "theorem", "t h e o r e m"),
        ("Thefixedpointtheorem holds", "fixed point theorem", "fixedpointtheorem"),
        ("a first-order the-\nory of", "first order theory", "first-order the- ory"),
        ("one\n\n  two", "one two", "one two"),
        ("an (A,B)-module is", "ab module", "A,B)-module"),
        ("an ab module is", "(A,B)-module", "ab module"),
        ("Gödel's Łódź", "godels lodz", "Gödel's Łódź"),
        ("Poincare\u0301 said", "POINCARÉ", "Poincaré"),
        ("eﬃcient Straße", "efficient strasse", "eﬃcient Straße"),
        ("Η ΘΕΩΡΊΑ της", "θεωρια", "ΘΕΩΡΊΑ"),
        ("это т е о р е м а.", "Теорема", "т е о р е м а"),
        ("本文研究潮 汐\n现象。", "潮汐现象", "潮 汐 现象"),
        ("كَتَبَ الولد", "كتب", "كَتَبَ"),
        ("यह किताब है", "किताब", "किताब"),
        ("조석 현상은", "조석현상", "조석 현상"),
    ],
)
def test_a_phrase_is_found_however_it_is_written(corpus, text, phrase, match):
    corpus.source("holm", f"First line.\n{text}\n")
    (hit,) = hits(corpus, phrase)
    assert (hit.start, hit.end, marked(hit)) == (2, 2 + text.count("\n"), [match])


def test_hits_carry_lines_and_pages(corpus):
    corpus.source("holm", PAGED)
    places = [(h.location, h.page, h.page_label, h.end_page, h.text) for h in hits(corpus, "depth it", "winter", "why")]
    assert places == [
        ("holm:L4-L5", 1, "341", 2, "The lag grows with depth. It is largest in winter storms."),
        ("holm:L6", 3, None, 3, "Nobody knows why."),
    ]
    assert [hit.page for hit in hits(corpus, "storms")] == [2]
    assert hits(corpus, "page", "label") == []


def test_the_answer_as_printed(corpus):
    corpus.source("holm", PAGED)
    corpus.source("ek")
    assert corpus.litgit("find", "lag grows", "winter").stdout.split("\n") == [
        "holm:L4  page 1 (printed 341)  The lag grows with depth.",
        "holm:L5  pages 1-2 (printed 341)  It is largest in winter storms.",
        "2 matches in 1 of the 1 text searched.",
        "Not searched: 1 source (ek): stub, no text",
        "",
    ]
    assert "The \x1b[1;31mlag grows\x1b[0m with" in corpus.litgit("find", "lag grows", "--color", "always").stdout
    assert corpus.litgit("find", "winter", "-C", "1").stdout.split("\n")[1:4] == [
        "  4  The lag grows with depth.",
        "> 5  It is largest in winter storms.",
        "  6  Nobody knows why.",
    ]


def test_the_samples_hyphenated_and_letter_spaced_phrase(corpus):
    corpus.litgit("import", SAMPLES)
    answer = corpus.ask("find", "tidal lag grows with depth")
    assert [(hit["page"], hit["edits"]) for hit in answer["hits"]] == [(2, 0), (2, 0)]


def test_a_long_line_shows_only_the_sentence(corpus):
    corpus.source("holm", "Filler here. " * 60 + "The lag grows. " + "More filler. " * 60 + "So the lag ends.\n")
    assert [(hit.text, marked(hit)) for hit in hits(corpus, "lag")] == [
        ("… The lag grows. …", ["lag"]),
        ("… So the lag ends.", ["lag"]),
    ]


def test_whole_words_come_first_and_a_cut_answer_says_so(corpus):
    corpus.source("a", "information\n" * 3)
    corpus.source("b", "a form\n")
    answer = corpus.ask("find", "form", "--limit", "2")
    assert [(hit["id"], hit["whole_words"]) for hit in answer["hits"]] == [("b", True), ("a", False)]
    assert answer["truncated"] is True
    assert corpus.ask("find", "form", "--limit", "4")["truncated"] is False
    assert "Cut after 2 hits" in corpus.litgit("find", "form", "--limit", "2").stdout
    assert corpus.litgit("find", "form", "-l").stdout.startswith("3  a\n1  b\n4 matches")


def test_a_phrase_does_not_run_from_one_text_into_the_next(corpus):
    corpus.source("a", "tidal")
    corpus.source("b", "lag")
    assert corpus.ask("find", "tidal lag", status=1)["counts"] == []


@pytest.mark.parametrize("text", ["holm_19", "HOLM98", "karin hölm", "Holm"])
def test_the_filter_takes_id_key_or_author(corpus, text):
    corpus.source("holm_1998", "Tides.\n", bib_key="Holm98", authors=["Holm, Karin E."])
    corpus.source("ek", "Tides.\n", authors=["Ek, Bo"])
    answer = corpus.ask("find", "tides", "-f", text)
    assert ([hit["id"] for hit in answer["hits"]], answer["filtered_out"]) == (["holm_1998"], 1)


def test_every_answer_says_what_was_not_searched(corpus):
    corpus.source("whole", "Tides.\n")
    assert corpus.litgit("find", "absent", status=1).stdout.endswith("Not searched: nothing in this corpus.\n")
    corpus.source("gaps", "Tides.\n", quality={"status": "ok", "empty_pages": [2, 3, 7]})
    corpus.source("stub")
    corpus.source("lost", fulltext="yes")
    corpus.source("rejected", "Tides.\n", fulltext="rejected")
    corpus.source("removed", removed="retracted")
    corpus.source("foreign", "Приливы на севере".encode("cp1251"))
    for name in ("local_here", "local_absent", "local_differs"):
        corpus.source(name, fulltext="local", text_sha256=hashlib.sha256(b"Tides.\n").hexdigest())
    corpus.write("local/local_here.md", "Tides.\n")
    corpus.write("local/local_differs.md", "Other tides.\n")
    answer = corpus.ask("find", "tides")
    assert [hit["id"] for hit in answer["hits"]] == ["gaps", "local_here", "whole"]
    unsearched = {item["id"]: item["reason"] for item in answer["unsearched"]}
    assert list(unsearched) == ["foreign", "gaps", "local_absent", "local_differs", "lost", "rejected", "stub"]
    assert unsearched["gaps"] == "no text on pages 2-3, 7"
    printed = corpus.litgit("find", "tides", "-l").stdout
    assert all(source in printed.partition("Not searched")[2] for source in unsearched)


def test_the_cache_follows_edits_checkouts_and_pulls(corpus, tmp_path):
    def sources_with(phrase):
        return list(Finder(open_corpus(corpus.path)).find([phrase]).counts)

    corpus.source("holm", "The lag grows.\n")
    corpus.source("large", "Filler that keeps the first segment in use.\n" * 9)
    corpus.commit_all()
    assert sources_with("grows") == ["holm"]

    text, before = corpus / "sources/holm/text.md", os.stat(corpus / "sources/holm/text.md")
    text.write_text("The lag falls.\n")
    os.utime(text, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (sources_with("grows"), sources_with("falls")) == ([], ["holm"])

    corpus.git("checkout", ".")
    assert (sources_with("grows"), sources_with("falls")) == (["holm"], [])

    corpus.git("clone", ".", tmp_path / "clone")
    clone = type(corpus)(tmp_path / "clone")
    clone.source("ek", "It grows too.\n")
    clone.git("rm", "-r", "sources/holm")
    clone.commit_all()
    corpus.git("pull", clone)
    assert sources_with("grows") == ["ek"]


def test_many_edits_do_not_make_the_cache_grow(corpus):
    for number in range(30):
        corpus.source(f"s{number}", f"Text number {number}.\n")
        assert len(hits(corpus, "text number")) == number + 1
    assert len(os.listdir(corpus / ".litgit/mirror")) <= 10


@pytest.mark.parametrize(
    "damage",
    [
        lambda cache: shutil.rmtree(cache),
        lambda cache: shutil.rmtree(cache / "mirror"),
        lambda cache: (cache / "mirror.json").write_text("rubbish"),
        lambda cache: [segment.write_bytes(b"x") for segment in cache.glob("mirror/*")],
        lambda cache: (shutil.rmtree(cache), cache.write_text("a file, so that nothing can be stored")),
    ],
)
def test_a_lost_or_damaged_cache_changes_no_answer(corpus, damage):
    corpus.source("holm", PAGED)
    before = corpus.ask("find", "winter")
    damage(corpus / ".litgit")
    assert corpus.ask("find", "winter") == before


def test_a_batch_answers_each_line_in_turn(corpus, inbox):
    corpus.source("holm", PAGED)
    queries = inbox.write("queries.txt", "winter\r\n???\r\n\r\nsummer\r\nlag\r\n".encode("utf-16"))
    answers = [json.loads(line) for line in corpus.litgit("find", "--batch", queries, "--json").stdout.splitlines()]
    assert [(len(a["hits"]), "error" in a) for a in answers] == [
        (1, False),
        (0, True),
        (0, True),
        (0, False),
        (1, False),
    ]
    corpus.litgit("find", "--batch", "-", stdin="summer\n", status=1)


@pytest.mark.parametrize("phrase", ["", " ", "≠", "(...)"])
def test_a_phrase_with_nothing_to_search_for_is_an_error_not_a_miss(corpus, phrase):
    assert "no letter or digit" in corpus.ask("find", phrase, status=2)["error"]


def test_a_text_cannot_drive_the_terminal(corpus):
    corpus.source("holm", "Before \x1b[2J\nthe \x1b]0;x\x07 tide \u202e\n")
    printed = corpus.litgit("find", "tide", "-C", "1").stdout
    assert "tide" in printed
    assert not set(printed) & set("\x1b\x07\u202e")


def test_a_closed_pipe_ends_quietly(corpus):
    corpus.source("holm", "tide\n" * 20_000)
    command = [*LITGIT, "find", "tide", "--limit", "0"]
    with subprocess.Popen(command, cwd=corpus, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"holm:L1  tide\n"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_cache_that_was_changed_but_kept_its_size_is_not_believed(corpus):
    for number in range(20):
        corpus.source(f"s{number}", f"The salinity is {number}.\n", title="Salinity")
    corpus.litgit("find", "salinity")
    for cache in [*(corpus / ".litgit").glob("catalog*.json"), *(corpus / ".litgit/mirror").iterdir()]:
        cache.write_bytes(cache.read_bytes().replace(b"alin", b"xxxx"))
    assert (
        len(corpus.ask("find", "salinity", "--exact")["hits"]) == len(corpus.ask("list", "salinity")["sources"]) == 20
    )


def test_the_glossarys_abbreviations_are_not_looked_for_inside_words(corpus):
    corpus.source("heart", "Groups of patients.\n")
    corpus.write("index/glossary.md", "| idea | a | b |\n| --- | --- | --- |\n| lag | tidal lag | phase shift, PS |\n")
    answer = corpus.ask("find", "tidal lag", "--glossary", status=1)
    assert '"PS"' in answer["glossary_notes"][0]


@pytest.mark.parametrize("limit", [0, 25, 45, 200])
def test_hits_of_many_sources_come_in_order_whichever_core_read_them(corpus, limit):
    for number in range(40):
        word = "antitidal" if number % 7 == 3 else "tidal"
        corpus.source(f"s{number:02}", f"The {word} lag is {number}.\n" * (1 + number % 2))
    places = [(f"s{n:02}", line, n % 7 == 3) for n in range(40) for line in range(1, 2 + n % 2)]
    expected = [place[:2] for place in sorted(places, key=lambda place: place[2])]

    found = corpus.ask("find", "tidal lag", "--exact", "--limit", str(limit))

    assert [(hit["id"], hit["start"]) for hit in found["hits"]] == expected[: limit or None]
    assert found["truncated"] == (0 < limit < len(expected))


def test_counts_cover_every_segment_of_a_large_mirror(corpus, monkeypatch):
    monkeypatch.setattr("litgit.search.phrases.mirror._SEGMENT_BYTES", 30)
    for number in range(7):
        corpus.source(f"s{number}", "The tidal lag grows with depth in every basin.\n" * (number + 1))
    finder = Finder(open_corpus(corpus.path))
    for _ in range(2):
        assert finder.find(["tidal lag"], exact=True).counts == {f"s{number}": number + 1 for number in range(7)}
