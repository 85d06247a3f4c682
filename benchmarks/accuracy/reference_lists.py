"""How well printed references are read, and how fast.

    python -m benchmarks.accuracy.reference_lists styles FILE.bib... [--csl DIR] [--half tuning|held-out] [--show STYLE]
    python -m benchmarks.accuracy.reference_lists texts TEXT.md...

`styles` prints the entries of real bibliographies through BibTeX and pandoc, lays each list out as a converted text,
and compares what is read with what went in. `texts` counts what is found in converted texts, and takes the CPU time.
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any

from rapidfuzz.fuzz import ratio

from litgit.bibliography.latex.plain import to_plain
from litgit.bibliography.reading import read_bibliography
from litgit.corpus.settings import Limits
from litgit.expand.printed import Printed, references_in
from litgit.text.folding import fold
from litgit.text.names import family_name
from litgit.text.sentences import split_sentences

Fields = dict[str, Any]

BIBTEX = ("plain", "abbrv", "alpha", "apalike", "acm", "ieeetr", "siam", "amsplain", "plainnat")
CSL = (
    *("apa", "chicago-author-date", "modern-language-association", "elsevier-vancouver", "ieee", "nature"),
    *(
        "association-for-computing-machinery",
        "springer-basic-author-date",
        "springer-lecture-notes-in-computer-science",
    ),
    *("elsevier-harvard", "american-chemical-society", "american-physics-society", "royal-society-of-chemistry"),
    *("angewandte-chemie", "din-1505-2", "iso690-author-date-fr"),
)
# Added once the rules had been written.
LATER_CSL = ("cell", "american-sociological-association", "harvard-cite-them-right", "plos", "bmj", "mhra-notes")
PER_FILE = 40
KINDS = {"journal": ("article", "article-journal"), "booktitle": ("inproceedings", "paper-conference")}
MISREADINGS = {"l": "1", "1": "l", "0": "O", "e": "c", "m": "rn", "i": "l", ",": ".", ".": ",", " ": "", "h": "b"}
COLUMNS = ("split", "title", "no title", "author", "authors", "year", "vol+page", "doi")


def sample(paths: list[Path], half: str) -> list[Fields]:
    """Articles, papers and books. A title's hash decides its half."""
    chosen: dict[str, Fields] = {}
    for path in paths:
        usable = [
            fields
            for fields in (entry.fields for entry in read_bibliography(path, path.name, Limits()).entries)
            if all(fields.get(name) for name in ("title", "authors", "year"))
            and any(fields.get(name) for name in ("journal", "booktitle", "publisher"))
            and zlib.crc32(fold(fields["title"]).encode()) % 2 == (half == "held-out")
        ]
        random.Random(0).shuffle(usable)
        chosen |= {fold(fields["title"]): fields for fields in usable[:PER_FILE]}
    return list(chosen.values())


def container(fields: Fields) -> str | None:
    return next((name for name in KINDS if fields.get(name)), None)


def through_bibtex(works: list[Fields], style: str, folder: Path) -> dict[int, str]:
    entries = []
    for number, fields in enumerate(works):
        names = ("title", "year", "journal", "booktitle", "volume", "number", "pages", "publisher", "address", "doi")
        values = {name: re.sub(r"[\\{}$%&#~^]", "", str(fields[name])) for name in names if fields.get(name)}
        # BibTeX takes one byte for an initial, which would cut a letter such as É in two.
        values["author"] = re.sub(r"\b[^\x00-\x7f]", r"{\\relax \g<0>}", " and ".join(fields["authors"]))
        body = ",\n".join(f"{name} = {{{value}}}" for name, value in values.items())
        entries.append(f"@{KINDS.get(container(fields) or '', ('book',))[0]}{{w{number},\n{body}}}")
    (folder / "w.bib").write_text("\n".join(entries), encoding="utf-8")
    (folder / "w.aux").write_text(f"\\citation{{*}}\n\\bibstyle{{{style}}}\n\\bibdata{{w}}\n")
    subprocess.run(["bibtex", "w"], cwd=folder, capture_output=True, check=False)
    items = (folder / "w.bbl").read_text("utf-8", "ignore").replace("%\n", "").split("\\end{thebibliography}")[0]
    printed = {}
    for place, item in enumerate(items.split("\\bibitem")[1:], 1):
        head = re.match(r"(?:\[(.*?)\])?\s*\{w(\d+)\}", item, re.DOTALL)
        assert head is not None
        text = re.sub(r"\\bysame|\\leavevmode\\vrule[^,]*", "———", item[head.end() :])
        text = to_plain(re.sub(r"\\newblock|\\penalty0 ?|\\natexlab", "", text).replace("\\doi{", "doi: {"))
        key = to_plain((head[1] or "").replace("\\etalchar", "")) if style == "alpha" else place
        printed[int(head[2])] = text if style in ("apalike", "plainnat") else f"[{key}] {text}"
    return printed


def csl_item(number: int, fields: Fields) -> Fields:
    names = {"volume": "volume", "number": "issue", "pages": "page", "doi": "DOI", "address": "publisher-place"}
    inside = container(fields)
    item = {ours: fields[name] for name, ours in (names | {"title": "title"}).items() if fields.get(name)}
    if inside != "journal" and fields.get("publisher"):
        item["publisher"] = fields["publisher"]
    people = [(family_name(name), name.rpartition(", ")[2] if ", " in name else "") for name in fields["authors"]]
    return item | {
        "id": f"w{number}",
        "type": KINDS[inside][1] if inside else "book",
        "container-title": fields[inside] if inside else "",
        "issued": {"date-parts": [[fields["year"]]]},
        "author": [{"family": family, "given": given} if given else {"literal": family} for family, given in people],
    }


def through_pandoc(works: list[Fields], style: Path, folder: Path) -> dict[int, str]:
    (folder / "w.json").write_text(json.dumps([csl_item(*each) for each in enumerate(works)]))
    command = ["pandoc", "--citeproc", "--bibliography=w.json", f"--csl={style.resolve()}", "--wrap=none"]
    run = subprocess.run(command, cwd=folder, input="---\nnocite: '@*'\n---\n", capture_output=True, text=True)
    items = re.findall(r'<div id="ref-w(\d+)"[^>]*>(.*?)(?=<div id="ref-|\Z)', run.stdout, re.DOTALL)
    return {int(n): " ".join(unescape(re.sub("<[^>]*>", "", html.replace("</div>", " "))).split()) for n, html in items}


def misread(text: str, rate: float, chance: random.Random) -> str:
    """With about `rate` of its characters changed as OCR changes them. About half of all characters can be."""
    return "".join(MISREADINGS[c] if c in MISREADINGS and chance.random() < 2 * rate else c for c in text)


def laid_out(printed: dict[int, str], noise: float) -> tuple[str, dict[int, int]]:
    """A sentence a line. As after a conversion, a fifth of the entries share a paragraph with the one before."""
    chance = random.Random(0)
    lines, starts = ["# References"], {}
    for number, text in printed.items():
        if chance.random() > 0.2:
            lines.append("")
        starts[len(lines) + 1] = number
        lines += split_sentences(misread(text, noise, chance))
    return "\n".join(lines), starts


def alike(one: str | None, other: str, least: int) -> bool:
    return ratio(fold(one or ""), fold(other)) >= least


def verdicts(read: Printed, fields: Fields, text: str, noise: float) -> Iterator[tuple[str, bool]]:
    """Each field is asked for only where the style prints it."""
    shown = fold(text).replace(" ", "")
    if fold(fields["title"]).replace(" ", "")[:20] in shown:
        yield "title", alike(read.title, fields["title"], 90)
    else:
        yield "no title", read.title is None
    families = [fold(family_name(name)).rpartition(" ")[2] for name in fields["authors"]]
    found = [fold(family_name(name)).rpartition(" ")[2] for name in read.authors]
    agree = [alike(one, other, 70 if noise else 100) for one, other in zip(found, families, strict=False)]
    yield "author", agree[:1] == [True]
    if not re.search(r"et al|and others|u\. a\.|…", text):
        yield "authors", all(agree) and len(found) == len(families)
    yield "year", read.year == fields["year"]
    page = re.match(r"\w+", fields.get("pages", ""))
    if fields.get("journal") and page and fields.get("volume", "").isdigit():
        yield "vol+page", (read.volume, read.page) == (fields["volume"], page[0])
    if fields.get("doi") and fields["doi"] in text.lower():
        yield "doi", read.doi == fields["doi"]


def score(works: list[Fields], printed: dict[int, str], noise: float, *, show: bool) -> Counter[tuple[str, bool]]:
    text, starts = laid_out(printed, noise)
    found = references_in(text)
    by_line = {read.line: read for read in reversed(found)}
    counts: Counter[tuple[str, bool]] = Counter({("extra", True): len(found) - len(by_line.keys() & starts.keys())})
    for line, number in starts.items():
        read = by_line.get(line, Printed(text=""))
        results = [("split", line in by_line), *verdicts(read, works[number], printed[number], noise)]
        counts.update(results)
        if show and (wrong := [name for name, is_right in results if not is_right]):
            print(wrong, printed[number][:260], "\n   ", read.authors[-2:], read.title, read.volume, read.page)
    return counts


def row(name: str, counts: Counter[tuple[str, bool]]) -> str:
    totals = {column: counts[column, True] + counts[column, False] for column in COLUMNS}
    cells = [f"{counts[column, True] / total:.1%}" if total else "-" for column, total in totals.items()]
    return f"| {name} | {totals['split']} | {' | '.join(cells)} | {counts['extra', True]} |"


def measure_styles(arguments: argparse.Namespace) -> None:
    works = sample(arguments.files, arguments.half)
    csl = (CSL + LATER_CSL if arguments.half == "held-out" else CSL) if arguments.csl else ()
    totals: dict[str, Counter[tuple[str, bool]]] = {}
    print(f"| style | entries | {' | '.join(COLUMNS)} | extra |\n|{' --- |' * (len(COLUMNS) + 3)}")
    for style in arguments.show or (*BIBTEX, *csl):
        with tempfile.TemporaryDirectory() as folder:
            if style in BIBTEX:
                printed = through_bibtex(works, style, Path(folder))
            else:
                printed = through_pandoc(works, arguments.csl / f"{style}.csl", Path(folder))
        clean = score(works, printed, 0, show=bool(arguments.show))
        print(row(style, clean))
        totals.setdefault("later styles" if style in LATER_CSL else "tuned styles", Counter()).update(clean)
        totals.setdefault("all, 1% misread", Counter()).update(score(works, printed, 0.01, show=False))
    for name, counts in totals.items():
        print(row(name, counts))


def measure_texts(paths: list[Path]) -> None:
    print("| text | references | titled | with a citing sentence | MB/s |\n|" + " --- |" * 5)
    size, seconds = 0, 0.0
    for path in paths:
        data = path.read_bytes()
        start = time.process_time()
        found = references_in(data.decode())
        spent = time.process_time() - start
        size, seconds = size + len(data), seconds + spent
        titled, cited = sum(bool(read.title) for read in found), sum(bool(read.contexts) for read in found)
        print(f"| {path} | {len(found)} | {titled} | {cited} | {len(data) / spent / 1e6:.1f} |")
    print(f"{size / 1e6:.1f} MB at {size / seconds / 1e6:.1f} MB/s of CPU time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("styles", "texts"))
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--csl", type=Path, help="a folder of CSL styles")
    parser.add_argument("--half", choices=("tuning", "held-out"), default="held-out")
    parser.add_argument("--show", action="append", metavar="STYLE", help="only this style, with each entry misread")
    arguments = parser.parse_args()
    if arguments.what == "styles":
        measure_styles(arguments)
    else:
        measure_texts(arguments.files)


if __name__ == "__main__":
    main()
