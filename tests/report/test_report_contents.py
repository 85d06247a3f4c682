"""What the site says, and what it keeps out."""

import posixpath
import shutil

import pytest
from harness import Place
from report_samples import FINDING, HOSTILE, files_of, fill
from selectolax.lexbor import LexborHTMLParser

from litgit.api import list_wanted, open_corpus
from litgit.report.options import SiteOptions
from litgit.report.passages import in_context
from litgit.report.plain import page_name, publishable, shown_title, web_link
from litgit.report.site import write_report


class Site:
    def __init__(self, place, folder, **options):
        self.place, self.report = place, write_report(open_corpus(place), folder, SiteOptions(**options))
        self.files = files_of(self.report.folder)
        self.everything = b"".join(self.files.values()).decode()

    def nodes(self, page, selector):
        return LexborHTMLParser(self.files[page].decode()).css(selector)

    def texts(self, page, selector="main"):
        return [" ".join(node.text().split()) for node in self.nodes(page, selector)]


@pytest.fixture(scope="module")
def site(fresh_corpus, tmp_path_factory):
    top = tmp_path_factory.mktemp("report")
    return Site(fill(Place(shutil.copytree(fresh_corpus, top / "corpus"))), top / "site")


def test_each_quote_has_its_status_and_context(site):
    page = "finding/lag.html"
    assert site.texts(page, ".quote header .tag") == [
        *("Verified", "Found at other lines", "Differs from the source", "Not in the source", "Verified"),
        *("Could not be checked", "Verified, with a caution", "Differs from the source"),
    ]
    assert site.texts(page, "#quote-1 mark") == ["The lag grows with depth", "that we measured"]
    (first,) = site.texts(page, "#quote-1")
    for part in ("We measured nine basins.", "Shallow water", "p. 345", "L5", "Plainly | so."):
        assert part in first
    assert "L6" in site.texts(page, "#quote-2 .cite")[0]
    assert site.texts(page, "#quote-3 .change del, #quote-3 .change ins") == ["grows", "shrinks"]
    assert not site.nodes(page, "#quote-3 mark, #quote-4 mark")
    assert site.texts(page, "#quote-5 mark") == ['such as <b onclick="x()">bold</b> stays plain text']
    assert "retracted on 2001-02-03" in site.texts(page, "#quote-6")[0]
    assert (site.report.quotes, site.report.unverified) == (11, 7)


def test_a_caution_and_a_failing_quote_in_prose_are_marked_wherever_they_show(site):
    assert site.texts("source/kept.html", ".works .tag.warn") == ["Verified, with a caution"]
    assert "1 quote with a caution" in site.texts("findings.html", ".tag")
    (doubt,) = site.nodes("finding/asides.html", "p > .doubt")
    assert (doubt.text(), doubt.attrs["href"]) == ("Differs from the source", "#quote-3")


def test_comments_neither_show_nor_hide_nor_verify_anything(site):
    page = "finding/asides.html"
    assert site.texts(page, "h1") == ["Asides on …/a.pdf"]
    assert site.texts(page, ".quote header .tag") == ["Verified", "Could not be checked", "Differs from the source"]
    for part in ("standing in comments: 2 quotes", "Still here."):
        assert part in site.texts(page)[0]


def test_paths_are_cut_but_a_title_keeps_its_own_words():
    assert publishable(r"C:\Users\Karin Holm\My Papers\a.pdf, /home/k/+/b.pdf and/or") == "…/a.pdf, …/b.pdf and/or"
    assert shown_title("/Users/karin/scan.pdf") == "…/scan.pdf"
    assert shown_title("Races in /tmp/x revisited") == "Races in /tmp/x revisited"


def test_a_source_page_says_what_is_guessed_and_unknown(site):
    (berg,) = site.texts("source/berg.html")
    for part in ("retracted on 2001-02-03", "The year is a guess from the file's name", "no search covers", "Tides of"):
        assert part in berg
    assert "The record has no year or DOI." in site.texts("source/hostile.html")[0]
    assert site.texts("source/hostile.html", "h1") == [HOSTILE]


def test_the_overview_accounts_for_every_source(site):
    assert site.texts("index.html", ".counts a")[:2] == ["Full text 2", "No text 5"]
    assert sum(map(int, site.texts("index.html", ".numbers td:nth-child(2)"))) == 6
    assert "1 source with no year" in site.texts("index.html")[0]


def test_the_graph_hears_texts_the_harvest_and_records(site):
    lines = {(node.attrs["data-from"], node.attrs["data-to"]) for node in site.nodes("graph.html", ".lines path")}
    among_sources = {("s:holm", "s:berg"), ("s:kept", "s:holm"), ("s:arabic", "s:holm")}
    assert lines == among_sources | {("s:holm", "c:1"), ("s:berg", "c:1")}
    assert len(site.nodes("graph.html", ".undirected")) == 1
    assert "found in 1 of 2 texts" in site.texts("graph.html", "#basis")[0]
    assert "turned down" not in site.everything


def test_the_wanted_list_is_that_of_the_command(site):
    listed = [node.attrs["href"] for node in site.nodes("wanted.html", "h2 a")]
    assert listed == [f"source/{stub.id}.html" for stub in list_wanted(open_corpus(site.place)).stubs]


def test_nothing_private_gets_in_unasked(site, tmp_path):
    local = ("Confidential", "confidentially", "Secret ending")
    never = ("Unseen words", "private remark", "/home/karin", str(site.place.path.parent), "javascript:")
    asked = {"texts": ("herring",), "notes": ("private opinion", "Private aside"), "local_texts": local}
    for option in (None, *asked):
        made = Site(site.place, tmp_path / option, **{option: True}) if option else site
        found = [words for group in (*asked.values(), never) for words in group if words in made.everything]
        assert found == list(asked.get(option, ()))
        assert "text/kept.html" not in made.files
        assert any("Do not publish" in warning for warning in made.report.warnings) == (option == "local_texts")


def test_every_link_leads_somewhere(site, tmp_path):
    full = Site(site.place, tmp_path, texts=True, notes=True, local_texts=True)
    assert {".nojekyll", "text/kept.html"} <= full.files.keys()
    for page in (name for name in full.files if name.endswith(".html")):
        for node in full.nodes(page, "[href], [src]"):
            link = node.attrs.get("href") or node.attrs["src"]
            if node.tag == "a" and link.startswith("https://"):
                continue
            path, _, anchor = link.partition("#")
            target = posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page
            assert target in full.files, (page, link)
            assert not anchor or "=" in anchor or full.nodes(target, f"#{anchor}"), (page, link)


def test_another_clone_gives_the_same_bytes(site, tmp_path):
    clone = Place(shutil.copytree(site.place, tmp_path / "corpus", ignore=shutil.ignore_patterns(".litgit")))
    clone.litgit("report", "-o", "../site", env={"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"})
    assert files_of(tmp_path / "site") == site.files


def test_what_cannot_be_read_is_named_and_the_rest_is_shown(corpus):
    odd = {"title": ["x"], "authors": 3, "year": 10**30, "updates": [1], "fetched": {"tried": [{}]}, "doubts": [""]}
    corpus.source("odd", **odd)
    corpus.source("Odd Name#", title="Right\u202eleft")
    corpus.write("sources/broken/source.json", "{")
    corpus.write("index/candidates.jsonl", "{\n")
    corpus.write("findings/torn.md", f"<<<<<<< ours\n{FINDING}")
    made = Site(corpus, None)
    assert made.report.sources == 3
    for name in ("broken", "torn.md", "candidates.jsonl"):
        assert name in made.texts("index.html", "main > section:last-child")[0]
    assert made.texts(f"source/{page_name('Odd Name#')}", "h1") == ["Rightleft"]


def test_long_lists_are_paged_and_a_large_graph_says_that_it_is_cut(corpus):
    for number in range(101):
        corpus.source(f"s{number}", title=f"Work {number}", year=1900 + number, fetched={"seeds": ["s0"]})
    made = Site(corpus, None)
    assert [len(made.nodes(page, ".ranked > li")) for page in ("wanted.html", "wanted-2.html")] == [100, 1]
    assert "60 best connected of 101 linked sources, and to 59 of 100" in made.texts("graph.html", "#basis")[0]
    assert len({(node.attrs["cx"], node.attrs["cy"]) for node in made.nodes("graph.html", "circle")}) == 60


def test_context_stays_short_in_a_text_with_long_lines():
    line = f"{'before ' * 5000}the start {'between ' * 5000}the end{' after' * 5000}"
    pieces = in_context([line], (1, 1), "The start … the end")
    assert [piece.text for piece in pieces if piece.is_quoted] == ["the start", "the end"]
    assert sum(len(piece.text) for piece in pieces) < 1500


@pytest.mark.parametrize(
    "address", ["javascript:1", "data:text/html,x", "//example.org", "https://", "https://a:b@example.org", "http://["]
)
def test_only_addresses_on_the_web_become_links(address):
    assert web_link(address) is None


def test_no_password_or_token_in_an_address_is_published(corpus):
    signed = "https://example.org/a;jsessionid=HUSH?id=7&access_token=HUSH#key=HUSH"
    tried = [{"step": "link", "result": "blocked", "url": signed, "reason": f"{signed} refused it"}]
    corpus.source("signed", url=signed, note=f"From <{signed}>.", fetched={"tried": tried})
    corpus.source("slashed", title=signed, url="https://karin:HUSH/1@example.org/b", doubts=[f"see {signed}"])
    corpus.source("plain", url="https://example.org/@karin?id=7#part")
    made = Site(corpus, None, notes=True)
    assert "HUSH" not in made.everything
    links = [node.attrs["href"] for id_ in ("signed", "plain") for node in made.nodes(f"source/{id_}.html", "dd a")]
    assert links == ["https://example.org/a?id=7", "https://example.org/@karin?id=7#part"]
