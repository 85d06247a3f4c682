"""Tables, front matter, references, budgets, names and paths: the checks of one file at a time."""

import json
import re

import pytest
from harness import PROJECT
from random_corpora import ODD_FILES

from litgit.checks.codes import FAMILIES, SEVERITIES
from litgit.checks.files.absolute_paths import paths_in_text
from litgit.checks.rules import Rules
from litgit.checks.running import check_snapshot
from litgit.checks.targets import check_corpus
from litgit.corpus.corpus import Corpus
from litgit.corpus.record import Record, fingerprint
from litgit.corpus.settings import Settings
from litgit.corpus.snapshot import WorkTree
from litgit.knowledge.drafting import blank_card, draft_route

ACCEPTED, SEEDS, QUEUE = "index/accepted.tsv", "index/SEEDS.tsv", "index/candidates.jsonl"
ROUTE, CARD, FINDING = "sources/holm/route.md", "sources/holm/card.md", "findings/a.md"
HASH = "0123456789abcdef"


@pytest.fixture
def shelf(inbox):
    """A corpus outside git, which is quickest."""
    inbox.write("litgit.json", '{"format_version": 1}')
    inbox.source("holm", "One.\nTwo.\n", bib_key="Holm1998")
    inbox.write("sources/gone_2000_old/source.json", '{"id": "gone_2000_old", "removed": "retracted"}')
    return inbox


def settle(shelf, **settings):
    shelf.write("litgit.json", json.dumps({"format_version": 1, **settings}, indent=2))


def problems(shelf, **options):
    return check_corpus(Corpus(shelf.path), **options).problems


def found(shelf, **options):
    return [(problem.code, problem.line) for problem in problems(shelf, **options)]


def words(tokens):
    return "tide" * tokens


@pytest.mark.parametrize(
    ("path", "text", "code", "line"),
    [
        (ACCEPTED, "hash\treason\nabc\tFine\n", "schema-invalid", 2),
        (ACCEPTED, f"hash\treason\n\n{HASH}\t \n", "schema-invalid", 3),
        (ACCEPTED, f"{HASH}\tFine\n", "schema-invalid", 1),
        (ACCEPTED, f"hash\treason\tReason\n{HASH}\ta\tb\n", "duplicate-field", 1),
        (SEEDS, "slug\tyear\nholm\tsoon\n", "schema-invalid", 2),
        (SEEDS, "My seeds\t\nslug\tyear\nholm\t1998\n", "schema-invalid", 1),
        (SEEDS, '"slug"\t"year"\n"holm"\t"1998"\n', "schema-invalid", 1),
        (SEEDS, "slug,year\nholm,1998\n", "schema-row", 1),
        (SEEDS, "slug\tyear\thub\nholm\t1998\n", "schema-short-row", 2),
        (SEEDS, "slug\tyear\ntides\t-\n", "dangling-source", 2),
        (SEEDS, "slug\n<<<<<<< HEAD\n=======\n>>>>>>> side\n", "files-conflict", 2),
        ("index/decisions.tsv", "ref\tdecision\nab12\tnot on topic\n", "schema-invalid", 2),
        ("index/mine.tsv", 'a\tb\n"one\ncell"\t2\n1\t2\t3\n', "schema-row", 4),
        ("index/mine.tsv", "source\tnote\nScopus\tx\nHolm1989\ty\n", "dangling-source", 3),
        ("index/mine.jsonl", '[1]\n\n{"a": 1,}\n', "schema-syntax", 3),
        ("index/mine.jsonl", '{"a": 1, "a": 2}\n', "duplicate-field", 1),
        (QUEUE, '{"title": "A"}\n[]\n', "schema-invalid", 2),
        (QUEUE, '{"edges": [{"influential": "very"}]}\n', "schema-invalid", 1),
        (QUEUE, '{"seeds_fwd": ["holm"], "edges": [{"seed": "gone_2000_old"}]}\n', "dangling-source", 1),
        (QUEUE, '{}\n{"local_pdf": "C:\\\\Users\\\\karin\\\\a.pdf"}\n', "files-absolute-path", 2),
        (ROUTE, "---\nid: holm\ndraft: maybe\n---\n", "schema-front-matter", 3),
        (ROUTE, "---\ndraft: true\ndraft: false\n---\n", "schema-front-matter", 2),
        (ROUTE, "See holm:L3.\n", "dangling-location", 1),
        (CARD, "---\ntradition: [a, b]\n---\n", "schema-front-matter", 2),
        (FINDING, "---\ntitle: Tides: a claim\n---\n# Claim\n", "schema-front-matter", 2),
        (FINDING, "# Claim\n\n- `tides`: read, and nothing found.\n", "dangling-source", 3),
        (FINDING, "# Claim\n\nUnlike gone_2000_old.\n", "dangling-source", 3),
        (FINDING, "# Claim\n\nSee Holm1998:L2-L9.\n", "dangling-location", 3),
        ("sources/holm/notes.md", "See [it](../../sources/ek/text.md).\n", "dangling-source", 1),
        ("index/glossary.md", "| idea |\n|-|\n\nAs in ek_2010_lag.\n", "dangling-source", 4),
        pytest.param(CARD, words(4001), "budget-card", 1, id="card"),
        pytest.param(ROUTE, f"<!-- {words(500)} -->", "budget-route", 1, id="comment"),
        pytest.param(FINDING, words(16_001), "budget-finding", 1, id="finding"),
        pytest.param("index/TRAPS.md", words(4001), "budget-traps", 1, id="traps"),
        pytest.param("index/glossary.md", f"| idea |\n|-|\n\n{words(8000)}", "budget-glossary", 1, id="glossary"),
        ("sources/holm/text.md.bak-20240101", "<<<<<<< old\n", "files-quarantined", 1),
        ("findings/a.md.rejected", "Old.\n", "files-quarantined", 1),
        ("sources/holm/chapter2.md", "Text.\n", "files-unindexed", 1),
        ("sources/paper.md", "Text.\n", "files-unindexed", 1),
        ("sources/ek/Source.json", "{}", "files-unindexed", 1),
        ("sources/holm/text.md", "<!-- page 1 -->\n□□ □□□ .\n", "files-unsearchable", 1),
        ("sources/holm/text.md", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "files-unsearchable", 1),
        ("findings/why?.md", "# Why\n", "files-name", 1),
        ("findings/Aux.md", "# Aux\n", "files-name", 1),
        ("index/etc./a.md", "A.\n", "files-name", 1),
        ("index/caf\udce9.md", "A.\n", "files-name", 1),
        ("README.md", "# Mine\n\nThe PDFs are in /Users/karin/Papers.\n", "files-absolute-path", 3),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_each_fault_is_reported_at_its_line(shelf, path, text, code, line):
    shelf.write(path, text)
    assert [(problem.path, problem.code, problem.line) for problem in problems(shelf)] == [(path, code, line)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_what_people_really_write_passes(shelf, encoding):
    for path, text in {
        ACCEPTED: f"Hash\treason\tpath\ttext\tby\n{HASH.upper()}\tAn example\n\t\t\n",
        SEEDS: "slug\tbibkey\tyear\thub\tmine\t\nholm\tHolm1998\t-\tn\tx\t\n",
        QUEUE: '{"id": "W1", "year": "1998", "authors": "Ek et al.", "seeds_back": ["Holm1998"], "mine": 1}\n\n',
        "index/mine.tsv": '# Kept by hand\nMy table\nname\tsize\n"a\tb"\t2\n',
        "index/inches.tsv": 'name\tsize\n"big\t12"x\n',
        ROUTE: f"---\nid: holm\ndraft: no\ntags: [a]\n---\n{words(496)}\n",
        FINDING: "# Claim\n\n- Smith2001 may help, as may L2.\n\n## Not in corpus\n\n- smith_2001_tides\n",
        "sources/holm/notes.md": "- Smith2001 disagrees, on L99.\n",
        "sources/holm/figure.png": "PNG",
        "findings/auxiliary-console.md": "# Aux\n",
        ".gitignore": "/tmp/scratch\n",
    }.items():
        shelf.write(path, text.replace("\n", "\r\n").encode(encoding))
    shelf.source(
        "ek", "Run /home/karin/bin/tide.\n", abstract="It reads /home/user/x.", url="https://a.org/home/a/b.pdf"
    )
    assert problems(shelf) == []


@pytest.mark.parametrize(
    ("line", "is_path"),
    [
        ("[scan](/home/karin/a.pdf)", True),
        ('It is in "/Users/karin/My Papers/a.pdf".', True),
        ("file:///D:/Papers/a.pdf", True),
        ("See `C:\\Users\\karin\\a.pdf`", True),
        ("D:/My Papers/1998", True),
        ("\\\\server\\share\\papers", True),
        ("/srv/library/holm.pdf", True),
        ("https://example.org/home/karin/a.pdf and example.org/home/a", False),
        ("https://example.org/get?file=/home/karin/a.pdf", False),
        ("and/or, km/h, /a/ and /i/, 1/2/2020, the work/home/school split", False),
        ("[text](/sources/holm/text.md), ../pdfs/a.pdf, ~/Papers/1998/a.pdf, GET /api/v1/works", False),
        ("$f:\\mathbb{R}\\to X$, and g:\\mathbb{R} \\\\ h", False),
        ("doi:10.5555/tmp/a", False),
        ('"The tool writes to /tmp/out by default."', False),
    ],
)
def test_an_absolute_path_is_told_from_addresses_and_prose(line, is_path):
    assert len(list(paths_in_text("a.md", line))) == is_path


@pytest.mark.parametrize(
    ("files", "clashing"),
    [
        (["findings/Tides.md", "findings/tides.md"], ["findings/Tides.md", "findings/tides.md"]),
        (["index/caf\xe9.md", "index/cafe\u0301.md"], ["index/cafe\u0301.md", "index/caf\xe9.md"]),
        (["sources/Holm/a.png", "sources/Holm/b.png"], ["sources/Holm", "sources/holm"]),
    ],
)
def test_names_that_another_system_takes_for_one(shelf, files, clashing):
    for path in files:
        shelf.write(path, "A.\n")
    assert [(p.code, p.path) for p in problems(shelf)] == [("files-name-clash", path) for path in clashing]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"distinct_from": ["Holm1998", "gone_2000_old", "nobody"]}, "dangling-distinct"),
        ({"aliases": ["holm"]}, "dangling-alias"),
        ({"summary": words(151)}, "budget-summary"),
        ({"summary": "潮" * 227}, "budget-summary"),
        ({"other": {"ris": {"L1": ["file:///home/karin/a.pdf"]}}}, "files-absolute-path"),
    ],
)
def test_a_record_with_a_fault(shelf, fields, code):
    shelf.source("ek", **fields)
    assert [code for code, _ in found(shelf)] == [code]


def test_budgets_follow_the_settings(shelf):
    shelf.write(ROUTE, words(501))
    shelf.write("index/data.bin", "x" * 3001)
    shelf.write("sources/holm/text.md", "x" * 5000)
    assert [(p.code, p.severity) for p in problems(shelf)] == [("budget-route", "error")]
    settle(shelf, budgets={"route_tokens": 501, "file_bytes": 3000})
    assert [(p.code, p.path) for p in problems(shelf)] == [("budget-bytes", "index/data.bin")]
    settle(shelf, budgets={"route_tokens": 501}, limits={"text_bytes": 4999})
    assert [(p.code, p.path) for p in problems(shelf)] == [("budget-bytes", "sources/holm/text.md")]


def test_what_litgit_drafts_is_never_refused_by_a_token_budget(shelf):
    summary = "The lag grows with depth. " * 20
    shelf.edit("holm", summary=summary, proposed={"summary": fingerprint(summary)})
    shelf.write(ROUTE, draft_route("holm", Record({"abstract": summary * 9}), ""))
    shelf.write(CARD, blank_card("holm", None))
    assert problems(shelf) == []
    settle(shelf, budgets={"route_tokens": 50, "summary_tokens": 50})
    assert [(p.code, p.severity) for p in problems(shelf)] == [("budget-draft", "warning")] * 2


def test_a_merge_may_join_two_full_routes(corpus):
    for source, word in (("holm", "tide "), ("ek", "wave ")):
        corpus.source(source)
        corpus.write(f"sources/{source}/route.md", f"---\nid: {source}\n---\n{word * 400}\n")
    corpus.commit_all("Start", "--no-verify")
    corpus.litgit("merge", "holm", "ek", "--yes")
    assert found(corpus) == [("budget-draft", 1)]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"checks": {"budget-rout": "off"}}, 'Did you mean "budget-route"?'),
        ({"checks": {"quotes": "off"}}, 'Did you mean "quote"?'),
        ({"checks": {"zzzzzz": "off"}}, "a later litgit"),
        ({"checks": {"dangling-settings": "off"}}, "always an error"),
        ({"budgets": {"route": 900}}, 'Did you mean "route_tokens"?'),
        ({"limits": {"page": 9}}, 'Did you mean "pages"?'),
        ({"budget": {}, "my_own_key": 1}, 'Did you mean "budgets"?'),
    ],
)
def test_a_setting_with_no_effect_is_a_warning(shelf, settings, advice):
    settle(shelf, **settings)
    (problem,) = problems(shelf)
    assert (problem.code, problem.severity, advice in problem.message) == ("schema-unknown-setting", "warning", True)


@pytest.mark.parametrize("broken", ["{", '{"format_version": 1, "name": 3}', '{"name": "a", "name": "b"}'])
def test_no_rule_excuses_broken_settings(shelf, broken):
    shelf.write("litgit.json", broken)
    shelf.edit("holm", year="x")
    rules = Rules(Settings(checks=dict.fromkeys(FAMILIES, "off")))
    report = check_snapshot(WorkTree(Corpus(shelf.path)), rules=rules)
    assert [(problem.path, problem.severity) for problem in report.problems] == [("litgit.json", "error")]


def test_only_gives_each_code_whole_and_skips_the_other_checks(shelf, monkeypatch):
    for path, text in {**ODD_FILES, ROUTE: words(501), FINDING: '# A\n\nSo "far too many words" (nobody:L1)\n'}.items():
        shelf.write(path, text)
    shelf.source("ek", "Text.\n", authors=["A and B"], token_count=99, bib_key="Holm1998", parent_doc="x")
    everything = problems(shelf)
    assert len({problem.code.partition("-")[0] for problem in everything}) >= 8
    for code in {problem.code for problem in everything}:
        assert problems(shelf, only=[code]) == [problem for problem in everything if problem.code.startswith(code)]
    read, real = [], WorkTree.read_each
    monkeypatch.setattr(WorkTree, "read_each", lambda tree, paths: read.extend(paths) or real(tree, paths))
    problems(shelf, only=["quote"])
    assert "sources/ek/text.md" not in read


def test_every_code_is_explained_with_its_severity():
    pages = {family: (PROJECT / f"docs/codes/{family}.md").read_text("utf-8") for family in FAMILIES}
    explained = {
        code: severity.lower()
        for family, page in pages.items()
        for code, severity in re.findall(rf"(?m)^## ({family}-.*)\n\n(\w+)\. \S(?:.|\n(?!\n))*\n\n(?!#)\S", page)
    }
    assert explained == SEVERITIES
