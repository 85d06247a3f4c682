"""Small books, a library of them, and the scripted author as a model in this process."""

import json

from scripted_author import author, material, step_of

from litgit.libraries.layout import MASTER
from litgit.libraries.master import Master
from litgit.libraries.reference import Reference
from litgit.models.model import Reply
from litgit.skill.book import Book
from litgit.skill.scaffolding.creating import new_library

TIDES, PILOTAGE = "holm-tides", "berg-pilotage"
_PADDING = (
    " A skipper who has watched {0} through a whole season learns that printed heights are promises made in calm "
    "weather, that wind and pressure break them daily, and that the boat which leaves a little late with water under "
    "her keel gets home sooner than one which leaves on time, touches bottom at the entrance, and lies there until "
    "evening while everybody ashore walks down along the quay to offer her crew their opinions."
)


def book(title, writer, chapters, padding=_PADDING):
    text = "".join(
        f"## {heading}\n\n"
        + " ".join(f"Here the {name} relates heights to minutes." for name in names)
        + f"{padding.format(heading.lower())}\n\n"
        for heading, names in chapters.items()
    )
    text = f"# {title}\n\n{text.rstrip()}\n"
    return Book(given=title, origin=f"{title}.md", text=text, format="markdown", title=title, authors=[writer], pages=1)


BOOKS = (
    book(
        "Tides",
        "Holm, Karin",
        {
            "Heights": ["Rule of Twelfths", "Slack Water Method"],
            "Streams": ["Fair Tide Ladder", "Wind Over Tide Trap"],
            "Margins": ["Neap Check", "Safety Margin Rule"],
        },
    ),
    book("Pilotage", "Berg, Nils", {"Marks": ["Leading Line Method", "Safety Margin Rule"], "Fog": ["Contour Drill"]}),
)


def library_of(folder, *books):
    slugs = [f"{one.given}={one.authors[0].split(',')[0]}-{one.title}".lower() for one in books]
    return new_library("tide-adviser", books, folder, purpose="Plan coastal passages", slugs=slugs).library


def reference_of(library, slug):
    return Reference(library.read(library.in_root(f"references/reference-{slug}.md")))


def master_of(library):
    return Master(library.read(library.in_root(MASTER)))


def sections_of(reference):
    return [part.title for part in reference.parts if part.level == 3]


def files_of(library):
    files = (file for file in library.project.rglob("*") if file.is_file() and ".litgit" not in file.parts)
    return {file.relative_to(library.project).as_posix(): file.read_text() for file in files}


def wrapping(change):
    """The author, with `change(step, material, reply)` given the last word."""
    return lambda messages: change(step_of(messages), material(messages), author(messages))


class Scripted:
    """After `fail_after` answers it raises the failure, or if that is text, replies with it."""

    name = settings = "scripted"

    def __init__(self, script=author, *, context_tokens=8000, fail_after=None, failure=None):
        self.script, self.context_tokens, self.prompts = script, context_tokens, []
        self.fail_after, self.failure = fail_after, failure

    def chat(self, messages, *, max_tokens, wants_json=False):
        self.prompts.append(list(messages))
        if self.fail_after is None or len(self.prompts) <= self.fail_after:
            return Reply(json.dumps(self.script(messages)))
        if isinstance(self.failure, str):
            return Reply(self.failure)
        raise self.failure
