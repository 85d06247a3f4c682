from argparse import Namespace
from dataclasses import asdict

from litgit.cli.commands import corpus_if_any
from litgit.cli.commands.project import NO_SUB_INDEX
from litgit.cli.output import nearby, print_json, say
from litgit.corpus.corpus import open_corpus
from litgit.project.listing import ListedEntry, ProjectListing, list_project
from litgit.project.subindex import CURATION, ProjectEntry, read_sub_index
from litgit.text.wording import counted


def run(arguments: Namespace) -> int:
    corpus = open_corpus(arguments.corpus) if read_sub_index() else corpus_if_any(arguments)
    listing = list_project(corpus) if corpus else ProjectListing(None, [])
    if arguments.json:
        print_json({"path": listing.path and str(listing.path), "entries": list(map(asdict, listing.entries))})
    elif listing.path is None:
        say(f"{NO_SUB_INDEX}. `litgit project init` makes one.")
    else:
        for entry in listing.entries:
            _print_entry(entry)
        dangling = sum(bool(entry.dangling) for entry in listing.entries)
        entries = counted(len(listing.entries), "entry", "entries")
        say(f"{entries} in {nearby(listing.path)}" + (f", {dangling:,} dangling" if dangling else ""))
    return 0


def _print_entry(entry: ListedEntry) -> None:
    if entry.dangling:
        say(f"{entry.doc_id}  [dangling: it {entry.dangling}]")
    else:
        place = f"{entry.id}{entry.section.lines if entry.section else ''}"
        say(entry.doc_id + (f" -> {place}" if place != entry.doc_id else ""))
        facts = [f"{entry.title or 'No title'} ({entry.year or 'no year'})", entry.byline]
        facts += [f"{entry.tokens:,} tokens" if entry.tokens else "", f"[{entry.gap}]" if entry.gap else ""]
        facts += [counted(len(entry.parts), "part")] * bool(entry.parts)
        say("  " + "  ".join(filter(None, [*facts, entry.retracted and f"[{entry.retracted}]"])))
    say(f"  Reason: {entry.reason or 'none given'}")
    for key, label in CURATION.items():
        for text in ProjectEntry(0, entry.entry).texts(key):
            say(f"  {label}: {text}")
