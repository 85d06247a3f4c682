"""The table of commands. The help, the reference in the docs and shell completion are made from it.

A command is a line below and two modules of its name. The one here has its `DETAILS`, `EXAMPLES` and `add_arguments`,
and imports nothing heavy. The one under `commands/` runs it. Neither is loaded for any other command.
"""

from argparse import ArgumentParser
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

SUMMARIES_BY_JOB = {
    "keep a corpus": {
        "init": "make a corpus",
        "import": "turn papers, books and bibliographies into committed sources",
        "status": "say what the corpus holds, and what needs attention",
        "scan": "list the files in a folder that are not yet imported",
        "list": "list the sources",
        "show": "show one source's record",
        "toc": "list a source's sections, with lines, pages and tokens",
        "read": "print a section, lines or pages of a source's text",
        "open": "open a source's original, at a page if the viewer allows",
        "export": "write a bibliography, or an older tool's index",
        "edit": "change a source's record or notes",
        "rename": "give a source another id or citation key",
        "remove": "take sources out of the corpus",
        "duplicates": "find sources that describe the same work",
        "merge": "make one source of several that are the same work",
        "undo": "reverse litgit's last commit",
        "commit": "make the commits that are waiting",
        "convert": "make a source's text again, and commit it",
        "audit": "compare texts with their originals, through a second engine",
        "relink": "find the originals again by their hashes",
        "local": "list the texts that are not committed, and which are here",
        "local keep": "take texts out of the commits to come",
        "local share": "commit local texts after all",
        "local restore": "make the local texts from your own copies",
        "local record": "commit the hash of a local text that you corrected",
    },
    "guard it": {
        "check": "look for broken records, references and texts",
        "review": "say what a branch or pull request does to the corpus",
        "hooks": "install, remove or inspect the hooks that check each commit",
        "accept": "let a passage stay that the injection scan flags",
        "arrivals": "find works that a merge has brought a second time",
        "reconcile": "join two branches' versions of a record, a table or a finding",
    },
    "ask it": {
        "find": "find phrases in the texts",
        "search": "rank passages by how well they match some words",
        "claim": "find who to read for a claim, and start its finding",
        "claim add": "record a quote, with a verdict",
        "claim none": "record that a source was read and held nothing",
        "claim list": "list the findings, and the sources added since each",
        "claim prepare": "draft the routing notes that are missing",
        "verify": "check that quotes stand, word for word, at the lines cited",
        "cite": "check a manuscript's citations and quotations",
    },
    "grow it": {
        "expand": "say where the expansion stands, and what to run next",
        "expand resolve": "identify each source at the services",
        "expand harvest": "collect what the sources cite, and what cites them",
        "expand rank": "write the queue of works to choose from",
        "expand mark": "choose among the candidates, or reject some",
        "expand ingest": "fetch the works that are marked in the queue",
        "wanted": "list the stubs by citation degree, or import their PDFs",
        "updates": "find retractions, corrections and preprints since published",
    },
    "distil books": {
        "skill": "say where a skill library stands, and what to run next",
        "skill extract": "write books' texts to a work folder, each behind a fence",
        "skill plan": "measure books, and give the budgets and the cost of distilling",
        "skill new": "lay out a skill library",
        "skill add": "add a book to a skill library",
        "skill draft": "write a skill library with a model, or brief your agent to",
        "skill ledger": "report what has been read of a skill library's books",
        "skill check": "hold a skill library to its contract",
        "skill evaluate": "measure what a library adds to a model's answers",
    },
    "connect it to projects, colleagues, agents and the shell": {
        "project": "show the sources that matter to this repository",
        "project init": "make an empty sub-index",
        "project add": "add sources to the sub-index",
        "project remove": "take entries out of the sub-index",
        "project list": "list the sub-index's entries, with details from the corpus",
        "project check": "check the sub-index against the corpus",
        "project suggest": "propose sources for the sub-index",
        "project brief": "print the project's briefing for an agent",
        "report": "write a static site about the corpus, to read without a terminal",
        "agents": "say which of litgit's Agent Skills are installed and current",
        "agents install": "install or update the skills that teach an agent to use litgit",
        "agents uninstall": "remove the skills that litgit installed",
        "mcp": "serve the corpus to an agent, over the Model Context Protocol",
        "completion": "print the script with which a shell completes commands and sources",
    },
}
# Python keeps these words for itself.
_RESERVED = ("import", "list", "open")


class Command(NamedTuple):
    name: str
    summary: str

    @property
    def module(self) -> str:
        return self.name.replace(" ", "_") + "_" * (self.name in _RESERVED)

    @property
    def details(self) -> str:
        details: str = import_module(f"{__name__}.{self.module}").DETAILS
        return details

    @property
    def examples(self) -> tuple[str, ...]:
        examples: tuple[str, ...] = import_module(f"{__name__}.{self.module}").EXAMPLES
        return examples

    @property
    def add_arguments(self) -> Callable[[ArgumentParser], None]:
        add: Callable[[ArgumentParser], None] = import_module(f"{__name__}.{self.module}").add_arguments
        return add

    @property
    def subcommands(self) -> "dict[str, Command]":
        """By their second word."""
        return {name.split()[1]: command for name, command in COMMANDS.items() if name.startswith(f"{self.name} ")}


COMMANDS = {name: Command(name, summary) for job in SUMMARIES_BY_JOB.values() for name, summary in job.items()}
