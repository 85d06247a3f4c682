"""Tries every limit at its default, just under it and past it, through the command line. Linux only.

    python -m benchmarks.faults.limits [TRIAL...]

Each command, with its workers, may take 1 GB. Past a limit, the input must be refused quickly and by the limit's name,
while a small paper in the same batch is added. Under it, the source must serve every everyday command.
"""

import argparse
import contextlib
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import accumulate, chain, repeat
from pathlib import Path

from benchmarks.timing import ENVIRONMENT, LITGIT, new_corpus
from litgit.corpus.settings import Limits

LIMITS, MIB = Limits(), 1 << 20
NEEDLE = "The spring tide reaches the inner basin late."
_REFUSAL_CPU_SECONDS, _WALL_SECONDS = 20, 900
_SERVICES = ("OPENALEX", "CROSSREF", "SEMANTIC_SCHOLAR", "ARXIV", "EUROPEPMC", "PMC", "UNPAYWALL")


# Running commands under the caps


@dataclass
class Bench:
    """A new corpus, a folder for inputs, and the count of commands that failed their trial."""

    folder: Path
    most_bytes: int
    environment: dict[str, str] = field(default_factory=lambda: {**ENVIRONMENT, "LITGIT_OFFLINE": "1"})
    stops_workers: bool = False
    failures: int = 0
    _papers: int = 0

    def run(
        self, label: str, *command: str | Path, status: int = 0, says: str = "", cpu_seconds: float = _WALL_SECONDS
    ) -> str:
        """What the command printed, or nothing if it failed its trial."""
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            start, peak = time.monotonic(), 0
            process = subprocess.Popen(
                command, cwd=self.folder / "corpus", env=self.environment, start_new_session=True,
                stdin=subprocess.DEVNULL, stdout=out, stderr=err,
            )  # fmt: skip
            while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
                peak = max(peak, self._watch(process.pid, is_late=time.monotonic() - start > _WALL_SECONDS))
                time.sleep(0.05)
            process.returncode, usage = os.waitstatus_to_exitcode(ended[1]), ended[2]
            printed, noted = (os.pread(file.fileno(), 8 * MIB, 0).decode(errors="replace") for file in (out, err))
        cpu, wall, peak = usage.ru_utime + usage.ru_stime, time.monotonic() - start, max(peak, usage.ru_maxrss << 10)
        faults = {
            "over the memory cap": peak > self.most_bytes,
            "over the time cap": cpu > cpu_seconds or wall > _WALL_SECONDS,
            f"exit {process.returncode}": process.returncode != status,
            f"did not say {says!r}": says not in printed + noted,
            "met a bug": "Traceback" in noted or "a bug in litgit" in printed + noted,
            "left a file unscanned": "injection-unscanned" in printed + noted,
        }
        fault = ", ".join(name for name, is_so in faults.items() if is_so)
        print(f"{peak / 1e6:6.0f} MB {cpu:6.1f} s CPU {wall:6.1f} s  {label}", flush=True)
        if fault:
            self.fail(f"{fault}: {printed[:1000]!r} {noted[-400:]!r}")
        return "" if fault else printed

    def fail(self, why: str) -> None:
        self.failures += 1
        print(f"    FAILED: {why}", flush=True)

    def refuses(self, limit: str, given: str | Path, label: str = "") -> None:
        self._papers += 1
        paper = self.write(f"paper-{self._papers}.md", [f"# Paper {self._papers}\n\n", *prose(300, self._papers)])
        printed = self.run(
            f"{label or Path(given).name}: past {limit}", *LITGIT, "import", "--json", "--no-lookup", given, paper,
            status=1, says=f"limits.{limit}", cpu_seconds=_REFUSAL_CPU_SECONDS,
        )  # fmt: skip
        statuses = sorted(item["status"] for item in json.loads(printed)["items"]) if printed else None
        if statuses not in (None, ["added", "failed"]):
            self.fail(f"the batch ended as {statuses}")

    def accepts(self, given: str | Path, label: str = "", *flags: str, has_text: bool = True) -> None:
        label = label or Path(given).name
        printed = self.run(f"{label}: import", *LITGIT, "import", "--json", "--no-lookup", *flags, given, says="added")
        if not printed:
            return
        source = json.loads(printed)["items"][0]["id"]
        # The hook reads what a commit changes.
        with (self.folder / "corpus/sources" / source / ("text.md" if has_text else "notes.md")).open("a") as file:
            file.write("\nA line added by hand.\n")
        self.run(f"{label}: fix", *LITGIT, "check", "--fix", "--no-commit", "--only", "drift")
        self.run(f"{label}: git add", "git", "add", "--all")
        self.run(f"{label}: hook", "git", "commit", "-m", "Add a line")
        self.run(f"{label}: check", *LITGIT, "check")
        if has_text:
            self.run(f"{label}: find", *LITGIT, "find", "-l", NEEDLE, says=source)
            self.run(f"{label}: find, misspelt", *LITGIT, "find", NEEDLE.replace("inner", "innor"), says=source)
            self.run(f"{label}: search", *LITGIT, "search", "--limit=50", NEEDLE, says=source)
            self.run(f"{label}: toc", *LITGIT, "toc", source)
            self.run(f"{label}: read", *LITGIT, "read", source)
        self.run(f"{label}: report", *LITGIT, "report", "--texts")

    def write(self, name: str, pieces: Iterable[str]) -> Path:
        with (self.folder / name).open("w", encoding="utf-8") as file:
            file.writelines(pieces)
        return self.folder / name

    def _watch(self, session: int, *, is_late: bool) -> int:
        """The resident bytes of a command and of all that it has started. Past a cap, they are ended."""
        resident = dict(_members(session))
        for pid in resident:
            with contextlib.suppress(OSError):
                if is_late or sum(resident.values()) > self.most_bytes:
                    os.kill(pid, signal.SIGKILL)
                elif self.stops_workers and _has_open(pid, "stalls.pdf") and pid != session:
                    os.kill(pid, signal.SIGSTOP)
        return sum(resident.values())


def _members(session: int) -> Iterator[tuple[int, int]]:
    for pid in map(int, filter(str.isdecimal, os.listdir("/proc"))):
        with contextlib.suppress(OSError):
            if os.getsid(pid) == session:
                yield pid, int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def _has_open(pid: int, name: str) -> bool:
    return any(link.readlink().name == name for link in Path(f"/proc/{pid}/fd").iterdir())


# Inputs


def prose(size: int, seed: int = 0, end: str = "\n") -> Iterator[str]:
    """Sentences of at most so many bytes in all. The last is the needle."""
    chance = random.Random(seed)
    syllables = [one + other for one in "bdfgklmnprstv" for other in "aeiou"]
    rare = ["".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(20_000)]
    words = rare + "the of and in a is that with for by water depth".split() * 1500
    size -= len(NEEDLE + end)
    while (size := size - len(line := " ".join(chance.choices(words, k=16)).capitalize() + "." + end)) >= 0:
        yield line
    yield NEEDLE + end


def chapters(size: int) -> Iterator[str]:
    for number, line in enumerate(prose(size * 99 // 100)):
        yield f"\n## Chapter {number // 500 + 1}\n\n" * (number % 500 == 0) + line + "\n" * (number % 5 == 4)


def pdf(pages: int, *, lines: int = 1, outline: int = 0, padding: int = 0) -> Iterator[str]:
    """`outline` is the depth of its bookmarks, and `padding` the size of a stream that no page uses."""
    sentences = prose(1 << 40, pages + outline + padding)
    first_mark = 6 + 2 * pages

    def bodies() -> Iterator[Iterable[str]]:
        yield ["<</Type/Catalog/Pages 2 0 R/Outlines 4 0 R>>"]
        yield [f"<</Type/Pages/Count {pages}/Kids[{' '.join(f'{6 + 2 * n} 0 R' for n in range(pages))}]>>"]
        yield ["<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
        yield [f"<</First {first_mark} 0 R/Last {first_mark} 0 R>>" if outline else "<<>>"]
        yield chain([f"<</Length {padding * MIB}>>stream\n"], repeat(" " * MIB, padding), ["\nendstream"])
        for page in range(pages):
            said = [next(sentences).strip() for _ in range(lines)] + [NEEDLE] * (page == pages - 1)
            drawn = f"BT /F 8 Tf 11 TL 50 700 Td {''.join(f'({line}) Tj T* ' for line in said)}ET"
            yield [
                "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
                f"/Contents {7 + 2 * page} 0 R>>"
            ]
            yield [f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream"]
        for level in range(outline):
            parent, child = first_mark + level - 1 if level else 4, first_mark + level + 1
            below = f"/First {child} 0 R/Last {child} 0 R" * (level < outline - 1)
            yield [f"<</Title(Level {level})/Parent {parent} 0 R/Dest[6 0 R/Fit]{below}>>"]

    yield (header := "%PDF-1.4\n")
    at, starts = len(header), []
    for number, body in enumerate(bodies(), 1):
        starts.append(at)
        for piece in chain([f"{number} 0 obj\n"], body, ["\nendobj\n"]):
            at += len(piece)
            yield piece
    yield f"xref\n0 {len(starts) + 1}\n0000000000 65535 f \n"
    yield from (f"{start:010} 00000 n \n" for start in starts)
    yield f"trailer<</Size {len(starts) + 1}/Root 1 0 R>>\nstartxref\n{at}\n%%EOF\n"


def archive(path: Path, parts: dict[str, Iterable[str]]) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for name, pieces in parts.items():
            with file.open(name, "w", force_zip64=True) as part:
                part.writelines(piece.encode() for piece in pieces)
    return path


def docx(path: Path, body: Iterable[str], padding: int = 0) -> Path:
    start = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>'
    document = chain([start], body, ["</w:body></w:document>"])
    return archive(path, {"word/document.xml": document, "word/media/film.bin": repeat("\0" * MIB, padding)})


def paragraph(text: str) -> str:
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def epub(path: Path, contents: str = "", padding: int = 0) -> Path:
    package = (
        f"<package><metadata><title>{path.stem}</title></metadata><manifest>"
        '<item id="text" href="text.xhtml" media-type="application/xhtml+xml"/>'
        '<item id="toc" href="toc.ncx" media-type="application/x-dtbncx+xml"/>'
        '</manifest><spine toc="toc"><itemref idref="text"/></spine></package>'
    )
    parts: dict[str, Iterable[str]] = {
        "META-INF/container.xml": ['<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>'],
        "book.opf": [package],
        "toc.ncx": [f"<ncx><navMap>{contents}</navMap></ncx>"],
        "text.xhtml": [f"<html><body><p>{NEEDLE} It does so in {path.stem}.</p></body></html>"],
        "film.bin": repeat("\0" * MIB, padding),
    }
    return archive(path, parts)


def nested(bench: Bench, depth: int) -> Iterator[Path]:
    """A file of each kind whose deepest point is so many levels down, in the file or in its one entry."""

    def wrap(start: str, inner: str, end: str, around: int) -> str:
        return start * (depth - around) + inner + end * (depth - around)

    said = f"{NEEDLE} It is {depth} deep in"
    item = f'"id": "json{depth}", "type": "book", "title": "Lists {depth} deep", "custom": {wrap("[", "1", "]", 1)}'
    yield bench.write(f"{depth}.json", [f"[{{{item}}}]"])
    yield bench.write(f"{depth}.bib", [f"@book{{bib{depth}, title = {wrap('{', f'Braces {depth} deep', '}', 0)}}}\n"])
    yield bench.write(f"{depth}.rtf", [r"{\rtf1\ansi ", wrap("{", f"{said} RTF.", "}", 1), r"\par}"])
    yield bench.write(f"{depth}.html", ["<html><body>", wrap("<div>", f"{said} HTML.", "</div>", 2), "</body></html>"])
    yield docx(bench.folder / f"{depth}.docx", [wrap("<w:customXml>", paragraph(f"{said} XML."), "</w:customXml>", 5)])
    point = '<navPoint><navLabel><text>Level</text></navLabel><content src="text.xhtml"/>'
    yield epub(bench.folder / f"contents-{depth}.epub", wrap(point, "", "</navPoint>", 4))
    yield bench.write(f"contents-{depth}.pdf", pdf(1, outline=depth))


class _Site(BaseHTTPRequestHandler):
    """Answers every request with the server's `body`, in the server's `way`."""

    server: "Server"

    def do_GET(self) -> None:
        way, packer = self.server.way, zlib.compressobj(1, wbits=31)
        self.send_response(200)
        if way == "with a length":
            self.send_header("Content-Length", str(self.server.body.stat().st_size))
        elif way == "compressed":
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        with contextlib.suppress(OSError), self.server.body.open("rb") as file:
            while piece := file.read(MIB):
                self.wfile.write(packer.compress(piece) if way == "compressed" else piece)
            self.wfile.write(packer.flush() if way == "compressed" else b"")

    def log_message(self, *_: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    WAYS = ("with a length", "without a length", "compressed")
    body: Path
    way: str


@contextlib.contextmanager
def serving(bench: Bench) -> Iterator[tuple[Server, str]]:
    """One server on loopback stands for every service, so nothing leaves the machine."""
    with Server(("127.0.0.1", 0), _Site) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        kept = {name: value for name, value in ENVIRONMENT.items() if not name.lower().endswith(("_proxy", "_key"))}
        bench.environment = kept | {f"LITGIT_{service}_URL": address for service in _SERVICES}
        bench.environment.pop("LITGIT_OFFLINE", None)
        yield server, address
        server.shutdown()


def sparse(bench: Bench, name: str, start: Iterable[str], size: int) -> Path:
    os.truncate(path := bench.write(name, start), size)
    return path


# Trials


def text_under(bench: Bench, opening: str = "") -> None:
    bench.accepts(bench.write("48-mib.md", chain([f"# A long book\n\n{opening}\n"], chapters(LIMITS.text_bytes))))


def text_in_one_line(bench: Bench) -> None:
    bench.accepts(bench.write("48-mib-line.txt", prose(LIMITS.text_bytes - 1000, end=" ")))


def text_in_short_lines(bench: Bench) -> None:
    readings = (f"{number % 9973:4} {number % 997:6}\n" for number in range(LIMITS.text_bytes // 12 - 100))
    bench.accepts(bench.write("48-mib-table.txt", chain([f"{NEEDLE}\n\n"], readings)))


def text_in_chinese(bench: Bench) -> None:
    chance, signs = random.Random(0), [chr(0x4E00 + number) for number in range(3000)]
    words = ["".join(chance.choices(signs, k=2)) for _ in range(30_000)]
    zipf = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    lines = ("".join(chance.choices(words, cum_weights=zipf, k=16)) + "。\n" for _ in range(LIMITS.text_bytes // 101))
    bench.accepts(bench.write("48-mib-chinese.txt", chain([f"{NEEDLE}\n\n"], lines)))


def text_from_markup(bench: Bench) -> None:
    lines = (f"<p>{line}" if n % 5 == 0 else line for n, line in enumerate(prose(LIMITS.text_bytes - MIB)))
    bench.accepts(bench.write("48-mib.html", chain(["<html><title>A long page</title><body>"], lines)))


def text_past(bench: Bench) -> None:
    lines = bench.write("49-mib.md", prose(LIMITS.text_bytes + MIB))
    bench.refuses("text_bytes", lines)

    def again(form: str, times: int = 1) -> Iterator[str]:
        for _ in range(times):
            with lines.open() as file:
                yield from map(form.format, file)

    bench.refuses("text_bytes", bench.write("49-mib.html", chain(["<html><body>"], again("<p>{}</p>"))))
    bench.refuses("text_bytes", bench.write("49-mib.rtf", chain([r"{\rtf1 "], again(r"{}\par "), ["}"])))
    bench.refuses("text_bytes", docx(bench.folder / "49-mib.docx", again(paragraph("{}"))))
    bench.refuses("text_bytes", bench.write("147-mib.md", chain(["𝑥\n"], again("{}", 3))))
    bench.refuses("text_bytes", bench.write("147-mib.html", chain(["<html><body>"], again("<p>{}</p>", 3))))
    bench.refuses("text_bytes", sparse(bench, "2-gib.txt", prose(MIB), LIMITS.file_bytes))


def pages_under(bench: Bench) -> None:
    bench.accepts(bench.write("20000-pages.pdf", pdf(LIMITS.pages, lines=20)))


def pages_past(bench: Bench) -> None:
    bench.refuses("pages", bench.write("20001-pages.pdf", pdf(LIMITS.pages + 1)))


def files(bench: Bench) -> None:
    bench.refuses("file_bytes", sparse(bench, "over-2-gib.pdf", pdf(1), LIMITS.file_bytes + 1))
    bench.refuses("file_bytes", sparse(bench, "1-tib.pdf", pdf(1), 1 << 40))
    entries = repeat("@book{key, title = {A title}}\n", 1000)
    bench.refuses("file_bytes", sparse(bench, "over-2-gib.bib", entries, LIMITS.file_bytes + 1))
    bench.accepts(bench.write("2-gib.pdf", pdf(1, padding=LIMITS.file_bytes // MIB - 1)))


def archives(bench: Bench) -> None:
    most = LIMITS.unpacked_bytes // MIB
    bench.refuses("unpacked_bytes", epub(bench.folder / "over-2-gib.epub", padding=most))
    bench.refuses("unpacked_bytes", docx(bench.folder / "over-2-gib.docx", repeat(" " * MIB, most)))
    bench.accepts(epub(bench.folder / "2-gib.epub", padding=most - 1))


def nesting(bench: Bench) -> None:
    for path in chain(nested(bench, LIMITS.nesting + 1), nested(bench, 50_000)):
        bench.refuses("nesting", path)
    for path in nested(bench, LIMITS.nesting):
        bench.accepts(path, has_text=path.suffix not in (".json", ".bib"))


def downloads(bench: Bench) -> None:
    with serving(bench) as (server, address):
        for number, server.way in enumerate(Server.WAYS):
            for size in (LIMITS.download_bytes + 1, 1 << 40):
                server.body = sparse(bench, "served", pdf(1), size)
                bench.refuses("download_bytes", f"{address}/{number}.pdf", f"a download of {size:,} {server.way}")
            server.body = bench.write("served", pdf(1 + number, padding=LIMITS.download_bytes // MIB - 1))
            bench.accepts(f"{address}/{number}.pdf", f"a download of 249 MiB {server.way}")


def replies(bench: Bench) -> None:
    with serving(bench) as (server, _):
        for number, server.way in enumerate(Server.WAYS):
            doi = f"10.5555/reply.{number}"
            for size in (LIMITS.reply_bytes + 1, 1 << 40):
                server.body = sparse(bench, "served", ["{"], size)
                bench.refuses("reply_bytes", f"doi:{doi}", f"a reply of {size:,} {server.way}")
            cited = '{"key": "ref", "unstructured": "Holm, K. (1998). Tides of the North. Journal of Tides 3."},'
            work = f'"DOI": "{doi}", "type": "book", "title": ["Reply {number}"], "author": [{{"family": "Holm"}}]'
            start = f'{{"status": "ok", "message-type": "work", "message": {{{work}, "reference": ['
            many = repeat(cited, (LIMITS.reply_bytes - 1000) // len(cited))
            server.body = bench.write("served", chain([start], many, ["{}]}}"]))
            bench.accepts(f"doi:{doi}", f"a reply of 50 MiB {server.way}", "--stub", has_text=False)
        for depth in (LIMITS.nesting + 1, 100_000):
            server.body = bench.write("served", ['{"message": ' * depth, "1", "}" * depth])
            bench.refuses("nesting", "doi:10.5555/deep", f"a reply {depth:,} deep")


def stalled_worker(bench: Bench) -> None:
    bench.stops_workers = True
    bench.refuses("stall_seconds", bench.write("stalls.pdf", pdf(5000, lines=20)))


def stalled_program(bench: Bench) -> None:
    bench.write("ebook-convert", ["#!/bin/sh\nexec sleep 1000\n"]).chmod(0o755)
    bench.environment["PATH"] = f"{bench.folder}{os.pathsep}{ENVIRONMENT['PATH']}"
    records = ["\0\2", "\0\0\0\x5e\0\0\0\0", "\0\0\1\0\0\0\0\1", "\0" * 400]
    header = ["Stalls".ljust(60, "\0"), "BOOKMOBI", "\0" * 8, *records]
    bench.refuses("stall_seconds", bench.write("stalls.mobi", header))


TRIALS: dict[str, Callable[[Bench], None]] = {
    "text": text_under,
    # One character beyond the first plane makes Python keep four bytes for each of a string's.
    "wide-text": partial(text_under, opening="Let 𝑥 be the depth, “in metres”."),
    "one-line": text_in_one_line,
    "short-lines": text_in_short_lines,
    "chinese": text_in_chinese,
    "markup": text_from_markup,
    "text-past": text_past,
    "pages": pages_under,
    "pages-past": pages_past,
    "files": files,
    "archives": archives,
    "nesting": nesting,
    "downloads": downloads,
    "replies": replies,
    "stalled-worker": stalled_worker,
    "stalled-program": stalled_program,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"of {', '.join(TRIALS)}; all by default")
    parser.add_argument("--megabytes", type=int, default=1000, help="the cap on memory")
    arguments, failures = parser.parse_args(), 0
    if unknown := set(arguments.trials) - set(TRIALS):
        parser.error(f"there is no trial called {min(unknown)}")
    for name in arguments.trials or TRIALS:
        with tempfile.TemporaryDirectory(prefix="litgit-limits-") as folder:
            print(name, flush=True)
            new_corpus(Path(folder, "corpus"))
            TRIALS[name](bench := Bench(Path(folder), arguments.megabytes * 10**6))
            failures += bench.failures
    sys.exit(f"{failures} failed" if failures else 0)


if __name__ == "__main__":
    main()
