"""The checks of the glossary, topic terms, traps, traditions, routes and cards."""

import hashlib
import json

import pytest

from litgit.checks.targets import check_corpus
from litgit.corpus.corpus import Corpus

TEXT = "One.\nTwo.\n"
HEADER = "| idea | Ocean | control |\n|-|-|-|\n"
GLOSSARY, TERMS, TRAPS = "index/glossary.md", "index/topic-terms.txt", "index/TRAPS.md"
ROUTE, CARD = "sources/holm/route.md", "sources/holm/card.md"
FRONT = f"---\nid: holm\ntext_sha256: {hashlib.sha256(TEXT.encode()).hexdigest()}\n---\n"


@pytest.fixture
def shelf(corpus):
    corpus.write("litgit.json", json.dumps({"format_version": 1, "traditions": {"ocean": ["lag"], "control": []}}))
    corpus.source("holm", TEXT, bib_key="Holm1998", tradition="Ocean")
    corpus.source("ek_2010_waves")
    return corpus


def found(corpus, **options):
    return [(problem.code, problem.line) for problem in check_corpus(Corpus(corpus.path), **options).problems]


@pytest.mark.parametrize(
    ("path", "text", "code", "line"),
    [
        (GLOSSARY, "delay: lag, shift\n", "schema-glossary", 1),
        (GLOSSARY, HEADER + "| delay | lag |\n", "schema-glossary", 3),
        (GLOSSARY, HEADER + "| a | b | c |\nA remark.\n| delay | lag | shift |\n", "schema-glossary", 5),
        (GLOSSARY, HEADER + "| delay | lag | age | shift |\n", "schema-glossary-row", 3),
        (GLOSSARY, HEADER + "| | lag | shift |\n", "schema-glossary-row", 3),
        (GLOSSARY, HEADER + "| delay | lag | - |\n| Delay | - | shift |\n", "duplicate-idea", 4),
        (GLOSSARY, HEADER.replace("control", "contrl"), "dangling-tradition", 1),
        (TERMS, "3\ttide\n-2  pool\n", "schema-topic-term", 2),
        (TERMS, "3\ttide\npool -2\n", "schema-topic-term", 2),
        (TERMS, "3\ttide\n\tpool\n", "schema-invalid", 2),
        (TERMS, "tide\n", "schema-topic-term", 1),
        (TERMS, "3\ttidal lag\n1\tTidal-lag\n", "duplicate-term", 2),
        (TRAPS, "- Holm1998: fine\n- holm1989: a poor scan\n", "dangling-source", 2),
        (ROUTE, "Compare ek_2010_waves\nand ek_2011_waves.\n", "dangling-source", 2),
        (ROUTE, "---\nid: nobody\n---\n", "dangling-source", 2),
        (ROUTE, "---\nid: 'ek_2010_waves'\n---\n", "dangling-id", 2),
        (ROUTE, "---\nid: holm\nOn tides.\n", "schema-front-matter", 1),
        (ROUTE, "---\nid: holm\ntitle: Tides: a study\n---\n", "schema-front-matter", 3),
        pytest.param(ROUTE, "word " * 500, "budget-route", 1, id="long"),
        (CARD, FRONT + "1. (L1-L2) Both.\n2. (L2-L3) Too far.\n", "dangling-location", 6),
        (CARD, FRONT[:-69] + "0" * 64 + "\n---\n", "drift-card", 3),
    ],
)
def test_each_fault_is_named_at_its_line(shelf, path, text, code, line):
    shelf.write(path, text)
    assert found(shelf) == [(code, line)]


def test_free_writing_passes(shelf):
    shelf.write(ROUTE, "---\nOn tides, not on covid19.\n\n---\nSee holm_1998_scan.pdf and the L2 norm.\n")
    shelf.write(CARD, "---\nid: Holm1998  # its key\ntags: [a, b]\n---\nI liked L2.\n")
    assert found(shelf) == []


def test_a_tradition_must_be_declared_once_any_is(shelf):
    shelf.edit("holm", tradition="lunar")
    assert found(shelf) == [("dangling-tradition", 9)]
    shelf.write("litgit.json", '{"format_version": 1}')
    assert found(shelf) == []
    shelf.write("litgit.json", '{"format_version": 1, "traditions": {"lunar": "moon"}}')
    assert found(shelf) == [("schema-invalid", 1)]


def test_a_commit_is_checked_for_what_it_can_affect(shelf):
    shelf.write(CARD, FRONT)
    shelf.write(TRAPS, "- ek_2010_waves: a draft\n- gone_2001_long: an old fault\n")
    shelf.commit_all()
    shelf.git("add", shelf.write("sources/holm/text.md", f"Zero.\n{TEXT}"))
    assert found(shelf, staged=True) == [("drift-card", 3)]
    shelf.git("rm", "-r", "sources/ek_2010_waves")
    assert found(shelf, staged=True) == [("dangling-source", 1), ("history-id", 1), ("drift-card", 3)]
    shelf.git("add", shelf.write(GLOSSARY, HEADER + "| delay | lag | age | shift |\n"))
    assert "schema-glossary-row" in shelf.refused()
