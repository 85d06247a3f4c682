"""A tour of litgit in `build/demo`: import, search, record a claim, see bad edits refused, find what is missing."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent
CORPUS = PROJECT / "build" / "demo"
SAMPLE_PHRASE = "tidal lag grows with depth"
FINDING = "demo-claim"


def main() -> None:
    own_papers = os.environ.get("LITGIT_DEMO_FROM")
    papers = Path(own_papers).expanduser().resolve() if own_papers else PROJECT / "examples" / "papers"
    if not papers.exists():
        sys.exit(f"FROM={own_papers} does not exist.")
    if papers.is_relative_to(CORPUS):
        sys.exit(f"{CORPUS} is made anew by each demo, so FROM must lie outside it.")
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    make_corpus()

    which = "your papers" if own_papers else "the sample papers (their authors and findings are made up)"
    heading(f"2. Import {which}")
    run("litgit", "import", os.path.relpath(papers, CORPUS), expect=(0, 1))
    run("litgit", "status")
    records = json.loads(subprocess.check_output(["litgit", "list", "--json"], cwd=CORPUS))["sources"]
    if not records:
        sys.exit("\nNothing there could be imported, so the demo ends here.")

    heading("3. Break a record, and try to commit it")
    refuse_bad_edit(records[0])

    heading("4. Search, however the phrase is spaced, hyphenated or broken across lines")
    phrase = phrase_from(records) if own_papers else SAMPLE_PHRASE
    run("litgit", "find", phrase or SAMPLE_PHRASE, "--limit", "5", expect=(0,) if phrase else (1,))

    if phrase:
        heading("5. Search for a claim, and record who makes it")
        record_claim(phrase)
        heading("6. Alter the quote, and try to commit it")
        refuse_altered_quote(phrase)

    heading(f"{7 if phrase else 5}. Find the works that these papers cite and the corpus lacks, without the network")
    run("litgit", "expand", "harvest", "--offline")
    run("litgit", "expand", "rank", expect=(0, 1) if own_papers else (0,))

    print(f"\nThe corpus is in {os.path.relpath(CORPUS)}, until the next demo replaces it. To go on:")
    print(f"  . {shlex.quote(os.path.relpath(Path(sys.executable).parent / 'activate'))}")
    print(f"  cd {shlex.quote(os.path.relpath(CORPUS))} && litgit list")


def make_corpus() -> None:
    heading("1. Make a corpus")
    if CORPUS.exists():
        shutil.rmtree(CORPUS)
    CORPUS.mkdir(parents=True)
    # Its own settings, so that the demo needs no identity, key or hook of the user's, and changes none.
    settings = {
        "user.name": "litgit demo",
        "user.email": "demo@example.org",
        "commit.gpgsign": "false",
        "core.hooksPath": str(CORPUS / ".git" / "hooks"),
    }
    subprocess.run(["git", "-c", "init.defaultBranch=main", "init", "--quiet"], cwd=CORPUS, check=True)
    for key, value in settings.items():
        subprocess.run(["git", "config", key, value], cwd=CORPUS, check=True)
    run("litgit", "init", "--name", "Demo")


def refuse_bad_edit(record: dict[str, Any]) -> None:
    path = f"sources/{record['id']}/source.json"
    broken = {**record, "authors": ["Ada Lovelace, Charles Babbage and Mary Somerville"], "parent_doc": "no_such_book"}
    (CORPUS / path).write_text(json.dumps(broken, ensure_ascii=False, indent=2) + "\n", "utf-8")
    print(f"In {path}, three authors are now one string, and the parent does not exist.\n")
    run("git", "commit", "--all", "--message", "Edit a record", expect=(1,))
    print("git made no commit. Undo the edit:\n")
    run("git", "restore", path)


def record_claim(phrase: str) -> None:
    run("litgit", "claim", phrase, "--name", FINDING, "--sources", "4", first_brief_only=True)
    found = json.loads(subprocess.check_output(["litgit", "find", phrase, "--exact", "--json"], cwd=CORPUS))["hits"]
    hit = next((hit for hit in found if phrase in hit["text"]), found[0])
    reading = ("--quote", phrase, "--verdict", "same", "--rationale", "These are the claim's very words.")
    run("litgit", "claim", "add", FINDING, hit["location"], *reading)


def refuse_altered_quote(phrase: str) -> None:
    path, (*start, last) = f"findings/{FINDING}.md", phrase.split()
    altered = phrase.replace("grows", "never grows") if "grows" in phrase else " ".join([*start, "not", last])
    text = (CORPUS / path).read_text("utf-8")
    (CORPUS / path).write_text(text.replace(f'"{phrase}"', f'"{altered}"'), "utf-8")
    print(f'In {path}, the quote now reads "{altered}".\n')
    run("git", "commit", "--all", "--message", "Sharpen a quote", expect=(1,))
    print("git made no commit. Undo the edit:\n")
    run("git", "restore", path)


def phrase_from(records: list[dict[str, Any]]) -> str | None:
    """A few words from the middle of one of the user's texts."""
    for record in (record for record in records if record["fulltext"] == "yes"):
        lines = (CORPUS / "sources" / record["id"] / "text.md").read_text("utf-8").split("\n")
        for line in lines[len(lines) // 2 :] + lines:
            words = line.split()[1:6]
            is_plain = all(word.isalpha() for word in words) and "<!--" not in line and "~~" not in line
            if len(words) == 5 and is_plain and max(map(len, words)) > 5 and " ".join(words) in line:
                return " ".join(words)
    return None


def heading(title: str) -> None:
    print(f"\n{title}\n{'=' * len(title)}")


def run(*command: str, expect: tuple[int, ...] = (0,), first_brief_only: bool = False) -> None:
    print(f"$ {shlex.join(command)}", flush=True)
    done = subprocess.run(command, cwd=CORPUS, stdout=subprocess.PIPE if first_brief_only else None, encoding="utf-8")
    status = done.returncode
    if first_brief_only:
        first, *others, totals = done.stdout.split("\n\n") if status == 0 else ("", "")
        print(f"{first}\n\n[The demo leaves out {len(others)} more briefs.]\n\n{totals}", end="")
    if status not in expect:
        sys.exit(f"\nThe demo expected exit status {expect[0]} from that command, but got {status}.")
    print()


if __name__ == "__main__":
    main()
