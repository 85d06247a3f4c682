"""How long `litgit report` takes for a large corpus, and how quick its pages are in Chromium.

python -m benchmarks.speed.report_site [SOURCES]
"""

import json
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.speed.prose import Prose
from benchmarks.timing import LITGIT, new_corpus, run

_REFERENCES, _FINDINGS, _HITS = 20, 50, 10
# From the event until the frame that shows its result has been drawn.
_TIMED = """async ([selector, value]) => {
  const control = document.querySelector(selector);
  await new Promise(requestAnimationFrame);
  const start = performance.now();
  if (value === null) control.click();
  else { control.value = value; control.dispatchEvent(new Event("input")); }
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""
_DRAWN = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"


def fill(corpus: Path, count: int) -> str:
    """Made-up sources, of which a fifth have a text that cites others. Returns something to search for."""
    chance = random.Random(1)
    prose = Prose(chance)
    words = prose.phrase

    works = [(prose.name(), 1960 + at * 65 // count, words(8)) for at in range(count)]
    rows = []
    for at, (author, year, title) in enumerate(works):
        folder = corpus / "sources" / f"work_{at}"
        folder.mkdir(parents=True)
        record = {"id": folder.name, "bib_key": folder.name, "title": title, "year": year, "doi": f"10.1000/{at}"}
        record |= {"authors": [f"{author}, Ada", f"{prose.name()}, Bo"], "journal": words(3), "abstract": words(120)}
        record |= {"tradition": f"school-{at % 7}", "fulltext": "no" if at % 5 else "yes"}
        (folder / "source.json").write_text(json.dumps(record))
        if at % 5 == 0:
            lines = [f"{words(15)}." for _ in range(100)]
            cited = (works[int(at * chance.random() ** 2)] for _ in range(_REFERENCES))
            listed = [f"[{n}] A. {w[0]}. {w[2]}. Journal of Tides, {w[1]}.\n" for n, w in enumerate(cited, 1)]
            (folder / "text.md").write_text("\n".join([*lines, "", "## References", "", *listed]))
            rows.append(f'| {folder.name} | {folder.name}:L50 | "{lines[49]}" | same | Said. |\n')
    (corpus / "findings").mkdir(exist_ok=True)
    for at in range(_FINDINGS):
        table = "| source | location | quote | verdict | rationale |\n| --- | --- | --- | --- | --- |\n"
        hits = "".join(rows[at * _HITS : (at + 1) * _HITS])
        (corpus / "findings" / f"claim-{at}.md").write_text(f"# {words(9)}\n\n## Hits\n\n{table}{hits}")
    return works[count // 2][2][:24]


def browse(page: Page, site: Path, query: str) -> None:
    for name in ("index", "wanted", "graph", "source/work_0", "all-sources", "sources"):
        loads = []
        for _ in range(3):
            page.goto("about:blank")
            page.goto((site / f"{name}.html").as_uri())
            loads.append(page.evaluate(_DRAWN))
        print(f"{statistics.median(loads):7.0f} ms  load {name}.html")
    keys = [page.evaluate(_TIMED, ["#q", query[:end]]) for end in range(1, len(query) + 1)]
    print(f"{statistics.median(keys):7.0f} ms  a key in the search box (the slowest: {max(keys):.0f} ms)")
    page.fill("#q", "")
    print(f"{page.evaluate(_TIMED, ['[data-sort=title]', None]):7.0f} ms  sort by title")


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        corpus = new_corpus(Path(folder) / "corpus")
        query, site = fill(corpus, count), corpus / "report"
        print(f"{run(corpus, *LITGIT, 'report').seconds:7.1f} s   write the report of {count:,} sources, no caches")
        print(f"{run(corpus, *LITGIT, 'report').seconds:7.1f} s   write it again")
        total = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
        print(f"{total / 1e6:7.1f} MB  in all; the table is {(site / 'assets/sources.js').stat().st_size / 1e6:.1f} MB")
        with sync_playwright() as playwright:
            program = shutil.which("chromium") or sys.exit("Chromium is not installed.")
            browser = playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])
            browse(browser.new_page(), site, query)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
