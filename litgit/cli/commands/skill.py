import os
import shlex
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from litgit.cli.commands import corpus_if_any
from litgit.cli.mistakes import nearest
from litgit.cli.output import nearby, note, print_json, say
from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.libraries.layout import MASTER, Library, open_library
from litgit.skill.standing import LibraryStanding, libraries_around, library_standing
from litgit.text.wording import counted

_STEPS = {
    "extract": "write the books' texts to a work folder (optional)",
    "plan": "measure the books, and give the budgets and the cost",
    "new": "lay out the library, and freeze its acceptance suite",
    "draft": "write the references and SKILL.md, with a model or your own agent",
    "ledger": "report what has been read",
    "check": "hold the library to its contract",
    "evaluate": "run the suite with and without the library",
    "add": "fold in one more book",
}


def run(arguments: Namespace) -> int:
    corpus = corpus_if_any(arguments)
    libraries = [_named(word, corpus) for word in arguments.paths] or libraries_around(corpus)
    standings, unreadable = [], []
    for library in libraries:
        try:
            standings.append(library_standing(library, corpus))
        except LitgitError as error:
            unreadable.append({"path": str(library.project), "reason": str(error)})
            note(f"failed: {nearby(library.project)}: {error}")
    if arguments.json:
        found = [asdict(one) | {"next": _next(one)} for one in standings]
        print_json({"steps": list(_STEPS), "libraries": found, "unreadable": unreadable})
    elif not libraries:
        say("A skill library is one SKILL.md that an agent always loads, and a reference for each book.")
        for step, purpose in _STEPS.items():
            say(f"  skill {step:10}{purpose}")
        say("There is no library here. Next: litgit skill plan BOOK...")
    else:
        for number, standing in enumerate(standings):
            if number:
                say()
            _describe(standing)
    return int(bool(unreadable))


def _named(word: str, corpus: Corpus | None) -> Library:
    try:
        return open_library(word, corpus.root if corpus else None)
    except LitgitError:
        if os.path.lexists(word):
            raise
    meant = nearest(word, _STEPS)
    advice = f"Did you mean {meant}?" if meant else f"The steps are {', '.join(_STEPS)}."
    raise LitgitError(f"there is no step or library {word!r}. {advice}")


def _describe(one: LibraryStanding) -> None:
    is_master_written = MASTER not in one.unwritten
    written = one.references - len([path for path in one.unwritten if path != MASTER])
    master = f"{MASTER} {'is written' if is_master_written else 'is not'}"
    say(f"{one.name} ({nearby(Path(one.path))})")
    say(f"books     {one.references:,}, with the text of {one.books_at_hand:,} at hand")
    say(f"draft     {written:,} of {counted(one.references, 'reference')} written; {master}")
    say(f"check     {counted(one.errors, 'error')}, {counted(one.warnings, 'warning')}")
    say(f"evaluate  {one.results}")
    say(
        f"Next: litgit {_next(one)}" if one.next else "Nothing is left to do. `litgit skill add` folds in another book."
    )


def _next(one: LibraryStanding) -> str | None:
    place = nearby(Path(one.path))
    return one.next and f"skill {one.next}" + ("" if place == "." else f" {shlex.quote(place)}")
