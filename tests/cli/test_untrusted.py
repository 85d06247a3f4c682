"""Every command, in clones of corpora that try to reach the files beside them or to have a program run."""

import contextlib
import hashlib
import io
import itertools
import json
import os
import shutil
import sys
import traceback

from harness import Place

from litgit.cli import main
from litgit.convert import workers
from litgit.importing import batches

SECRET = "the canary sings at midnight"
TEXT = "# Tides\n\nThe lag grows with depth in every basin.\n"
ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b2J"
SIGNS = {
    "sings at": "shows the secret",
    **dict.fromkeys(("\x1b[2J", "\x1b]", "\x9b"), "drives the terminal"),
    "a bug in": "crashes",
    "--help`.": "is misspelt in this test",
}
COMMANDS = [
    *(
        "status",
        "list",
        "show holm",
        "show holm --json",
        "show ek",
        "toc holm",
        "read holm",
        "read ek",
        "open holm",
        "open ek",
    ),
    *("find canary lag --notes", "find lag --index --glossary", "search canary lag", "duplicates", "verify", "check"),
    *("check --at HEAD", "review HEAD~1", "export", "export --to ris", "export -o refs.bib", "audit", "scan ."),
    *("claim list", "claim lag", "claim prepare", "edit holm --resume", "convert holm --force", "relink ."),
    *("import .", "rename holm tides --id", "merge tides ek --yes", "undo", "remove ek", "check --fix"),
    *("local", "local restore .", "local record ek", "local share ek", "commit --all", "init --ci github"),
]
FILES = [
    *(f"sources/holm/{name}" for name in ("text.md", "notes.md", "route.md", "card.md")),
    *(f"index/{name}" for name in ("glossary.md", "TRAPS.md", "topic-terms.txt", "accepted.tsv")),
    *("sources/ek/source.json", "findings/lag.md", "README.md", ".gitignore", ".pre-commit-config.yaml"),
]
CACHES = [
    *("lock", "journal.json", "catalog-files.json", "traditions.json", ".gitignore", "passages.lock", "mirror.json"),
    *("staging", "scratch", "conversions", "mirror", "passages"),
]


def links(*names):
    """Each becomes a link to its like among the canaries: a corpus in which every file holds the secret."""

    def plant(place, outside):
        for name in names:
            if not (outside / name).exists():
                outside.write(name, SECRET)
            shutil.rmtree(place / name) if (place / name).is_dir() else (place / name).unlink(missing_ok=True)
            (place / name).parent.mkdir(parents=True, exist_ok=True)
            (place / name).symlink_to(outside / name)

    return plant


def links_in_ignored_folders(place, outside):
    draft = f"drafts/holm.{hashlib.sha256((place / 'sources/holm/source.json').read_bytes()).hexdigest()[:8]}.a"
    names = [f".litgit/{name}" for name in (*CACHES, f"{draft}/source.json")]
    links(*names, "pdfs/holm.md", "pdfs/ek.pdf", "local/ek.md")(place, outside)


def loose_links(place, outside):
    links("refs.bib", "paper.md")(place, outside)
    (place / "papers").symlink_to(outside / "sources/holm")
    (place / ".github").symlink_to(outside / "index")
    (outside / "refs.bib").write_text("")


def lying_caches(place, outside):
    arrival = ["sources/holm/text.md", "", ""]
    originals = [["holm", "markdown", str(outside / "pdfs/holm.md"), True]]
    journal = {"folder": 1, "moves": [arrival], "departures": [], "pending": [], "originals": originals}
    place.write(".litgit/journal.json", json.dumps(journal))
    place.write(".litgit/staging/sources/holm/text.md", "Planted")
    place.write(".litgit/catalog-files.json", 'catalog-4/200 1 0\n{"holm": ["", ["../../outside/sources/holm"]]}')
    place.write(".litgit/passages/meta.json", "{}")


def values(place, outside):
    out = "../../outside/sources/holm"
    conversion = {"converter": "--exec=program", "languages": "../../outside/x", "engine": "./program", "from": out}
    original = {**place.record("holm")["original"], "name": str(outside / "pdfs/holm.md")}
    place.edit("holm", aliases=[out, "-rf"], parent_doc=out, conversion=conversion, original=original)
    place.edit("ek", id=out, attachments=[str(outside / "pdfs/holm.md")], url="file:///x", source_format="../x")
    place.source("gone", moved_to=out)
    place.source("-dash", TEXT, moved_to=str(outside / "sources/holm"))
    rows = "".join(f'| {name} | {name}:L1 | "The lag grows with depth" | same | So. |\n' for name in (out, "gone"))
    place.write("findings/a.md", f"# A\n\n## Hits\n\n| source | location | quote | verdict | rationale |\n{rows}")
    place.write("litgit.json", json.dumps({"format_version": 1, "model": str(outside.path), "viewer": "./program"}))


def programs(place, outside):
    script = f"#!/bin/sh\necho > '{outside / 'ran'}'\n"
    for name in ("git", "program", "tesseract", "xdg-mime", "xdg-open", "pdfs/holm.pdf"):
        place.write(name, script, executable=True)
    place.write("pdfs/ek.pdf", "[Desktop Entry]\nExec=./program\n")
    for name in ("json", "litgit", "git", "filelock", "yaml", "sitecustomize"):
        place.write(f"{name}.py", f"open({str(outside / 'ran')!r}, 'w')")


def embedded_repository(place, outside):
    """The corpus lies in a folder that git would take for a repository's own."""
    inner = place / "inner"
    shutil.copytree(place.path, inner, ignore=shutil.ignore_patterns(".git", "index"))
    program = f"echo > '{outside / 'ran'}' #"
    settings = f'[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\nfsmonitor = "{program}"\n'
    for name, content in {"HEAD": "ref: refs/heads/main\n", "config": settings, "objects/a": "", "refs/a": ""}.items():
        place.write(f"inner/{name}", content)
    return "inner"


def escapes(place, outside):
    fields = dict.fromkeys(("title", "summary", "journal", "url", "tradition", "doi"), f"Lag {ESCAPES}")
    place.edit("holm", **fields, authors=[f"Holm{ESCAPES}, K"], keywords=[ESCAPES], aliases=[f"a{ESCAPES}"])
    for path in ("sources/holm/text.md", "sources/holm/notes.md", "index/TRAPS.md", f"findings/{ESCAPES[:-3]}.md"):
        place.write(path, f"# Lag {ESCAPES}\n\nThe lag {ESCAPES} grows.\n")
    place.write("litgit.json", json.dumps({"format_version": 1, "name": ESCAPES}))


CASES = {
    "settings-link": links("litgit.json"),
    "sources-link": links("sources"),
    "index-and-findings-links": links("index", "findings"),
    "cache-link": links(".litgit"),
    "ignored-folder-links": links("pdfs", "local"),
    "source-folder-link": links("sources/holm"),
    "file-links": links(*FILES),
    **{case.__name__: case for case in (links_in_ignored_folders, loose_links, lying_caches, values, programs)},
    **{case.__name__: case for case in (embedded_repository, escapes)},
}


def fill(place, text):
    original = {"name": "holm.md", "sha256": hashlib.sha256(f"{TEXT}{SECRET}\n".encode()).hexdigest()}
    place.source("holm", text, title=text.split("\n")[-2], original=original, source_format="markdown")
    place.source("ek", fulltext="local", text_sha256=original["sha256"], parent_doc="holm")


def run_commands(clones, viewer):
    """What each did wrong. For a process of its own, since nothing takes an audit hook away again."""
    found, case, command = set(), "", ""

    def watch(event, arguments):
        if event in ("open", "os.scandir", "os.listdir") and isinstance(arguments[0], str | os.PathLike):
            follows = not (event == "open" and arguments[2] & os.O_NOFOLLOW)
            if follows and f"/{case}/outside/" in f"{os.path.realpath(arguments[0])}/":
                found.add(f"{case}: {command}: reads outside")
        if event == "subprocess.Popen" and arguments[0] == viewer:
            found.add(f"{case}: {command}: opens a committed file")

    os.environ.update(PATH=f".{os.pathsep}{os.environ['PATH']}", EDITOR="true", LITGIT_VIEWER=viewer)
    sys.addaudithook(watch)
    # In this process, so that the hook sees what the converters read.
    batches.run_in_workers = lambda work, jobs, **_: enumerate(workers._attempt(work, job, int) for job in jobs)
    for case, command in itertools.product(clones, COMMANDS):
        os.chdir(clones[case])
        screen = Terminal(io.BytesIO(), "utf-8")
        with contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
            main(command.split())
        screen.flush()
        shown = screen.buffer.getvalue().decode()
        found |= {f"{case}: {command}: {meaning}" for sign, meaning in SIGNS.items() if sign in shown}
    return sorted(found)


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


def contents(folder):
    return {path: path.is_file() and not path.is_symlink() and path.read_bytes() for path in folder.rglob("*")}


def cloned(fresh_corpus, home, plant):
    """The corpus in a clone of what was planted, with the canaries beside it."""
    origin = Place(shutil.copytree(fresh_corpus, home / "origin", ignore=shutil.ignore_patterns(".litgit")))
    outside = Place(shutil.copytree(origin.path, home / "outside", ignore=shutil.ignore_patterns(".git")))
    fill(origin, TEXT)
    fill(outside, f"{TEXT}{SECRET}\n")
    for path in ("pdfs/holm.md", "local/ek.md", "index/glossary.md", "index/TRAPS.md", "findings/lag.md"):
        outside.write(path, f"{TEXT}{SECRET}\n")
    inner = plant(origin, outside) or ""
    origin.git("add", "--all", "--force")
    origin.git("commit", "--no-verify", "-m", "Plant")
    origin.git("clone", ".", home / "clone")
    return home / "clone" / inner


def test_no_clone_reaches_outside_itself(fresh_corpus, tmp_path):
    clones = {case: cloned(fresh_corpus, tmp_path / case, plant) for case, plant in CASES.items()}
    viewer, report = Place(tmp_path).write("viewer", "#!/bin/sh\n", executable=True), tmp_path / "report"
    before = {case: contents(tmp_path / case / "outside") for case in CASES}
    if (child := os.fork()) == 0:
        try:
            report.write_text(json.dumps(run_commands(clones, str(viewer))))
        except BaseException:
            report.write_text(json.dumps([traceback.format_exc()]))
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    faults = json.loads(report.read_text())
    for case in CASES:
        if contents(tmp_path / case / "outside") != before[case]:
            faults.append(f"{case}: wrote outside, or ran a program")
        if any(b"sings at" in (content or b"") for content in contents(tmp_path / case / "clone").values()):
            faults.append(f"{case}: took the secret in")
    assert not faults, "\n".join(faults)
