"""The site in a real browser. An error in the console, or a request that leaves the site, fails any step."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from harness import Place, needs
from report_samples import ARABIC, HOSTILE, JAPANESE, fill

from litgit.api import open_corpus
from litgit.report.options import SiteOptions
from litgit.report.site import write_report

PAGES = (
    *("index", "sources", "all-sources", "findings", "wanted", "graph"),
    *("finding/lag", "source/hostile", "source/long", "text/holm"),
)
_CONTRAST = """() => {
  const light = (colour) => colour.match(/\\d+/g).slice(0, 3)
    .reduce((sum, part, at) => sum + [0.2126, 0.7152, 0.0722][at] * (part / 255) ** 2.2, 0.05);
  const ground = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour.startsWith("rgba") ? ground(element.parentElement) : light(colour);
  };
  const ratios = [...document.querySelectorAll("body *")].map((e) => light(getComputedStyle(e).color) / ground(e));
  return [ground(document.body), Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)))];
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Visit:
    def __init__(self, page, folder):
        self.page, self.folder, self.base = page, folder, f"{folder.as_uri()}/"
        self.faults = []
        page.on("console", lambda message: self.faults.append(message.text))
        page.on("pageerror", self.faults.append)
        page.on("request", self._note_request)

    def _note_request(self, request):
        if not request.url.startswith((self.base, self.folder.as_uri())):
            self.faults.append(request.url)

    def open(self, name, anchor=""):
        self.page.goto(f"{self.base}{name}.html{anchor}")
        return self.page

    def listed(self):
        links = self.page.eval_on_selector_all("#rows a", "links => links.map((link) => link.getAttribute('href'))")
        return [link.removeprefix("source/").removesuffix(".html") for link in links]


@pytest.fixture(scope="module")
def browser(fresh_corpus, tmp_path_factory):
    from playwright.sync_api import sync_playwright

    top = tmp_path_factory.mktemp("browser")
    place = fill(Place(shutil.copytree(fresh_corpus, top / "corpus")))
    for number in range(50):
        place.source(f"more{number}", title=f"Filler {number}", year=1900)
    folder = write_report(open_corpus(place), top / "pages" / "project", SiteOptions(texts=True)).folder
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking"]
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        yield Visit(chromium.new_page(has_touch=True), folder)
        chromium.close()


def on_a_phone_nothing_runs_or_overflows(visit):
    visit.page.set_viewport_size({"width": 320, "height": 640})
    for name in PAGES:
        seen = visit.open(name).evaluate(
            "[document.documentElement.scrollWidth, window.hit, document.querySelector('img, main script, b[onclick]')]"
        )
        assert seen == [320, None, None], name
    assert visit.open("graph").locator(".node.candidate").count() == 1
    visit.page.tap("[data-key='s:berg']")
    assert "Tap again" in visit.page.text_content("#caption")
    visit.page.tap("[data-key='s:berg']")
    visit.page.wait_for_url("**/source/berg.html")
    visit.page.set_viewport_size({"width": 1200, "height": 800})


def titles_are_text_in_their_own_direction_and_language(visit):
    page = visit.open("sources", "#sort=-title")
    shown = page.eval_on_selector_all(
        "#rows a", "links => links.map((a) => [a.textContent, getComputedStyle(a).direction, a.lang])"
    )
    for title in ([HOSTILE, "ltr", ""], [ARABIC, "rtl", ""], [JAPANESE, "ltr", "ja"]):
        assert title in shown


def the_table_searches_filters_and_sorts(visit):
    page = visit.open("index")
    page.click("text=Retracted or withdrawn works")
    page.wait_for_selector("#rows a")
    assert visit.listed() == ["berg"]
    page.click("#clear")
    assert visit.listed()[:3] == ["cjk", "arabic", "kept"]
    assert page.text_content("#tally") == "57 sources; the first 50 are shown"
    page.click("[data-sort=year]")
    page.click("#more")
    assert (visit.listed()[0], visit.listed()[-1], len(visit.listed())) == ("long", "hostile", 57)
    searches = {"AKE estuaries": "berg", "https://doi.org/10.1000/BERG": "berg", "潮汐": "cjk", "المَدّ": "arabic"}
    searches["Bérg et al. 1990"] = "berg"
    for query, source in searches.items():
        page.fill("#q", query)
        assert visit.listed() == [source]
    page.fill("#q", "no such work")
    assert page.is_visible("#nothing")


def the_keyboard_is_enough(visit):
    page = visit.open("index")
    for key in ("Tab", "Enter", "Tab", "Enter"):  # the skip link, then the first figure
        page.keyboard.press(key)
    page.wait_for_selector("#rows a")
    page.keyboard.type("/north")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**/source/holm.html")
    page.go_back()
    assert (page.input_value("#q"), visit.listed()) == ("north", ["holm"])

    visit.open("graph").focus(".node[tabindex='0']")
    first = page.text_content("#caption")
    page.keyboard.press("ArrowRight")
    assert page.text_content("#caption") == page.get_attribute(".node:focus", "aria-label") != first
    assert page.locator(".lines .lit").count() > 0


def light_and_dark_are_both_legible(visit):
    page = visit.open("finding/lag")
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        ground, least_contrast = page.evaluate(_CONTRAST)
        assert (ground < 0.2) == (scheme == "dark")
        assert least_contrast >= 4.5


def the_policy_stops_a_script_in_the_page(visit):
    written = (visit.folder / "findings.html").read_text().replace("</main>", "<script>window.hit=1</script></main>")
    (visit.folder / "tampered.html").write_text(written)
    assert visit.open("tampered").evaluate("window.hit") is None
    assert "Content Security Policy" in visit.faults.pop()


def it_works_under_a_path_of_a_server(visit):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=visit.folder.parent)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        visit.base = f"http://127.0.0.1:{server.server_port}/project/"
        try:
            visit.open("sources", "#q=north").click("#rows a")
            visit.page.click("text=Read it")
            assert visit.page.text_content("#L12") == "A remote sentence about herring."
            visit.page.wait_for_load_state()
            visit.page.goto("about:blank")  # or a late request for the icon would find the server gone
        finally:
            server.shutdown()


# One test, so that parallel workers do not each start a browser.
@needs("chromium")
def test_the_site_in_chromium(browser):
    for step in (
        on_a_phone_nothing_runs_or_overflows,
        titles_are_text_in_their_own_direction_and_language,
        the_table_searches_filters_and_sorts,
        the_keyboard_is_enough,
        light_and_dark_are_both_legible,
        the_policy_stops_a_script_in_the_page,
        it_works_under_a_path_of_a_server,
    ):
        step(browser)
        assert browser.faults == [], step.__name__
