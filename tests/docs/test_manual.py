"""The manual's links lead somewhere, its commands parse, and its generated pages are current."""

import re
import shlex
from argparse import SUPPRESS
from collections import Counter
from itertools import pairwise
from urllib.parse import unquote, urlsplit

from harness import PROJECT
from manual_pages import DOCS, PAGES, blocks, spans

from litgit.cli.grammar import COMMANDS
from litgit.cli.parsing import command_parser, parse_arguments, split_command
from litgit.cli.reference import reference_pages
from litgit.errors import LitgitError

COMMAND_LINE = re.compile(r"(?m)(?:^\s*(?:\$ )?(?:[A-Z_]+=\S+ )*|&& )(litgit(?: .*)?)$")
PATH_OF_A_PAGE = re.compile(r"\bdocs/[\w/-]+\.md\b")


def anchors_of(page):
    """As a forge makes them."""
    seen = Counter()
    for opening, title in pairwise(blocks(page)):
        if opening.type == "heading_open":
            words = "".join(span.content for span in title.children)
            anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def links(page):
    """The file and the anchor of each link within the project."""
    for link in (urlsplit(span.attrs["href"]) for span in spans(page, "link_open")):
        if not link.scheme:
            yield (page.parent / unquote(link.path)).resolve() if link.path else page, unquote(link.fragment)


def words_of(line):
    """Up to a comment, a pipe or a redirection."""
    words = shlex.split(line, comments=True)
    return words[1 : next((at for at, word in enumerate(words) if word in ("|", ">", "&&")), None)]


def fault_of(line):
    try:
        parse_arguments([word for word in words_of(line) if word not in ("--help", "--version")])
    except LitgitError as error:
        return str(error)
    return None


def test_every_link_leads_to_a_file_and_a_heading():
    anchors = {page: set(anchors_of(page)) for page in PAGES}
    broken = [
        f"{page.relative_to(PROJECT)}: {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors[file])
    ]
    assert not broken, "\n".join(broken)


def test_the_index_leads_to_every_page():
    listed = {file for index in ("README.md", "reference/checks.md") for file, _ in links(DOCS / index)}
    assert set(DOCS.rglob("*.md")) - listed == {DOCS / "README.md"}


def test_every_page_that_the_code_names_is_there():
    files = [*(PROJECT / "litgit").rglob("*.py"), *(PROJECT / "skills").rglob("*.md"), *PROJECT.glob(".pre-commit-*")]
    named = {(file.name, path) for file in files for path in PATH_OF_A_PAGE.findall(file.read_text("utf-8"))}
    assert named
    assert [(name, path) for name, path in named if not (PROJECT / path).exists()] == []


def test_every_command_in_a_block_parses():
    scripts = [block for page in PAGES for block in blocks(page) if block.type == "fence"]
    lines = {line for block in scripts if block.info in ("sh", "") for line in COMMAND_LINE.findall(block.content)}
    lines |= {line for block in scripts for line in re.findall(r"(?m)^\$ (litgit(?: .*)?)$", block.content)}
    assert len(lines) > len(COMMANDS)
    assert {line: fault for line in lines if (fault := fault_of(line))} == {}


def test_every_command_and_option_in_the_prose_exists():
    """Prose may leave out a command's arguments, or put a word in capitals in their place."""
    options = {name: command_parser(command)._option_string_actions for name, command in COMMANDS.items()}
    mentions = {span.content for page in PAGES for span in spans(page, "code_inline")}
    unknown = []
    for mention in (mention for mention in mentions if re.match(r"litgit [a-z]", mention)):
        name, rest = split_command(words_of(mention), 0)
        flags = (word for word in rest if word.startswith("-"))
        if name not in options or any(flag not in options[name] for flag in flags):
            unknown.append(mention)
    assert unknown == []


def test_the_generated_pages_are_current():
    stale = [name for name, text in reference_pages().items() if (DOCS / "reference" / name).read_text("utf-8") != text]
    assert not stale, "run `make docs`"


def test_the_page_of_commands_has_every_option_and_its_help():
    page = (DOCS / "reference/commands.md").read_text("utf-8").replace("\\", "")
    everywhere = page.partition("## Options of every command")[2]
    for name, command in COMMANDS.items():
        section = page.partition(f"## litgit {name}\n")[2].partition("\n## ")[0]
        for action in command_parser(command)._actions:
            if action.dest != "help" and action.help not in (None, SUPPRESS):
                assert " ".join(action.help.split()).replace("\\", "") in section + everywhere, (name, action.dest)
