"""A small corpus with one of everything that the report has to show, or to keep out."""

import hashlib
import json

HOSTILE = '</title></script><script>window.hit=1</script><img src="x.png" onerror="window.hit=1"> {{ 7*7 }} & "],['
ARABIC = "تأثير المد والجزر (دراسة حالة)!"
JAPANESE = "深海における潮汐の遅れ"
TIDES = """# Tides of the North

<!-- page 2 label=345 -->
We measured nine basins. <!-- hidden -->Unseen words.<!-- /hidden -->
The lag grows with depth in every <!-- page 3 -->basin that we measured.
Shallow water is another matter.
One more line.
Another line.
A tag such as <b onclick="x()">bold</b> stays plain text here.
Filler.
Filler again.
A remote sentence about herring.

## References

[1] A. Berg. Estuaries and their slow rhythms. Journal of Tides, 12:1-9, 1990. doi:10.1000/berg

[2] C. Dahl. Salt wedges in narrow fjords. Journal of Tides, 14:10-19, 1992.

[3] E. Falk. Mixing over sills and shelves. Journal of Tides, 15:20-29, 1993.
"""
LOCAL = (
    "Confidential opening words.\nIt is not true that the moon alone sets the lag, confidentially.\nSecret ending.\n"
)
FINDING = f"""# The lag grows with depth <i>always</i>

See /home/karin/papers/draft.pdf and ![this](x.png). <!-- A private remark. -->

## Hits

| source | location | quote | verdict | rationale |
| --- | --- | --- | --- | --- |
| holm | holm:L5 | "The lag grows with depth … that we measured." | same | Plainly \\| so. |
| holm | holm:L1 | "Shallow water is another matter." | adjacent | Moved. |
| holm | holm:L5 | "The lag shrinks with depth in every basin that we measured." | contradicts | Altered. |
| holm | holm:L5 | "Nothing like these words was ever written down." | same | Invented. |
| holm | holm:L9 | "such as \\<b onclick="x()">bold\\</b> stays plain text" | adjacent | {HOSTILE} |
| berg | berg:L1 | "A stub has no words to check." | same | Stub. |
| kept | kept:L2 | "the moon alone sets the lag" | weaker | Local. |
| kept | kept:L2 | "It is not true that the sun alone sets the lag" | weaker | Local, and altered. |

## Searched, nothing found

- `cjk`: read, and nothing found.
"""
ASIDES = """# Asides on /home/karin/a.pdf <!-- private remark -->

Holm says
"Shallow water is never another matter." (holm:L6).

<!-- "A private remark in quotation marks" (holm:L5) -->

## Hits

| source | location | quote | verdict | rationale |
| --- | --- | --- | --- | --- |
| holm | holm:L6 | "Shallow water is another matter." | same | Yes. <!-- "one more private remark" --> |
| holm | holm:L6 | "Shallow water is another matter." | same <!-- private remark --> | Yes. |
<!--
| holm | holm:L6 | "Shallow water is another matter." | same | A private remark. |
-->

Never closed <!-- private remark

Still here. <!-- private remark -->
"""


def fill(place):
    place.source("holm", TIDES, title="Tides of the North", year=1998, tradition="ocean", note="Private aside.")
    place.write("sources/holm/notes.md", "My private opinion.\n")
    retraction = [{"kind": "retraction", "date": "2001-02-03"}]
    authors = ["Bérg, Åke", "Ek, Eva", "Lind, Ulf"]
    berg = {"title": "Estuaries and their slow rhythms", "authors": authors, "year": 1990, "doi": "10.1000/berg"}
    place.source("berg", **berg, updates=retraction, tradition="ocean", provenance={"year": "file-name"})
    place.source(
        "hostile", title=HOSTILE, authors=[HOSTILE], journal=HOSTILE, tradition=HOSTILE, url="javascript:window.hit=1"
    )
    place.source("arabic", title=ARABIC, authors=["الحسن, ليلى"], year=2020, fetched={"seeds": ["holm"]})
    place.source("cjk", title=JAPANESE, authors=["山田, 太郎"], year=2021, url="file:///home/karin/a.pdf")
    place.source("long", title="W" * 300, authors=["X" * 200], year=1850, abstract="y" * 400)
    digest = hashlib.sha256(LOCAL.encode()).hexdigest()
    place.source("kept", title="Kept at Home", year=2005, fulltext="local", text_sha256=digest)
    place.write("local/kept.md", LOCAL)
    place.write("findings/lag.md", FINDING)
    place.write("findings/asides.md", ASIDES)
    candidates = [
        {"id": "a" * 10, "title": f"Outside {HOSTILE}", "year": 1980, "seeds_back": ["holm", "berg"]},
        {"id": "b" * 10, "title": "Kept at Home", "year": 2005, "authors": ["Holm, Karin"], "seeds_fwd": ["holm"]},
        {"id": "c" * 10, "title": "A work that was turned down", "doi": "10.1000/no", "seeds_back": ["holm", "cjk"]},
    ]
    place.write("index/candidates.jsonl", "".join(f"{json.dumps(row)}\n" for row in candidates))
    place.write(
        "index/decisions.tsv", "ref\tdecision\tdoi\ttitle\treason\ncccccccccc\treject\t10.1000/no\t\tOff topic\n"
    )
    return place


def files_of(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
