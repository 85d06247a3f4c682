"""Template text that nobody has filled in."""

import re
from collections.abc import Iterator

from litgit.checks.problem import Problem
from litgit.libraries.markdown import Markdown, is_unwritten
from litgit.text.wording import counted, shorten

_SLOT_WORDS = (
    "author|authors|title|book|slug|name|concept|topic|framework|trigger|description|sentences?|takeaway|year|date"
    "|term|scope|domain|purpose|insert|your|todo|placeholder"
)
_PLACEHOLDER = re.compile(
    r"\b(?:TODO|TBD|FIXME)\b(?=:|[.\])*_ ]*+(?:\||$))"
    r"|(?i:\blorem ipsum\b"
    r"|\{\{ ?[\w .-]{1,60}\}\}"
    r"|\[(?:insert|fill in|your|placeholder|to be written|todo)\b[^\]]{0,80}\](?![(\[:])"
    # A type's parameter follows its name, and an element of markup has attributes or is closed.
    rf"|(?<![\w>])<(?=[^<>=/@]{{0,80}}>(?![^<]*</))(?=[^\W_])[^<>]*?\b(?:{_SLOT_WORDS})\b[^<>]*>"
    rf"|(?<![\w$\\^{{}}])\{{(?:[a-z]+[ _-])?(?:{_SLOT_WORDS})(?:[ _-][a-z]+)?\}})"
)
_CODE_SPAN = re.compile(r"`[^`]*`")
_INDENTED_CODE = re.compile(r"(?: {4}|\t)\s*+(?![-*+] |\d+[.)] )")
_KEY = re.compile(r"\A[\w-]+:")
_OPENS_AS_FILLER = re.compile(r"\W*+(?:\d+[.)]\W*+)?(?:(?:TODO|TBD|FIXME):|(?i:lorem ipsum dolor))")
# What a rewrite leaves where it did not trouble to repeat the text: `<!-- ... existing content ... -->`.
_LEFT_OUT = re.compile(
    r"(?i)\W*+(?:(?:the )?(?:rest|remainder|remaining|existing|previous|other)(?: \w+){0,4}?\W+"
    r"(?:unchanged|as before|omitted|the same)|(?:\w+ ){0,3}(?:omitted|truncated) for (?:brevity|length|space)"
    r"|(?:keep )?existing (?:content|text|sections?)(?: here)?)\W*"
    r"|[-*\s]*+[\[(<][^\])>]{1,60} goes here\W*"
)


def check_placeholders(path: str, text: str) -> Iterator[Problem]:
    page = Markdown(text)
    if marked := [number for number, line in enumerate(page.lines, 1) if is_unwritten(line)]:
        count = counted(len(marked), "line of the template is", "lines of the template are")
        message = f"{count} still to be written, from here on. Replace each mark, or run `litgit skill draft`."
        yield Problem(path, marked[0], "skill-unwritten", message)
    front = text.count("\n", 0, len(text) - len(page.body))
    for number, line in enumerate([*(_KEY.sub("", one) for one in page.lines[:front]), *page.prose[front:]], 1):
        if is_unwritten(line) or (number > front and _INDENTED_CODE.match(line)):
            continue
        if not line.startswith("#") and _LEFT_OUT.fullmatch(line) and re.search(r"[\[(<…]|\.\.\.", line):
            message = f"“{shorten(line.strip(), 60)}” stands in place of the text. Put the text here."
            yield Problem(path, number, "skill-unwritten", message)
            continue
        if not (found := _PLACEHOLDER.search(line := _CODE_SPAN.sub("code", line))):
            continue
        shown = f"“{shorten(found[0], 60)}”"
        if _OPENS_AS_FILLER.match(line) or not any(map(str.isalpha, _PLACEHOLDER.sub("", line))):
            yield Problem(path, number, "skill-unwritten", f"{shown} stands in place of the text. Write it.")
        else:
            message = (
                f"{shown} looks like a template's placeholder. Fill it in, or if it is meant, put it in backticks."
            )
            yield Problem(path, number, "skill-placeholder", message)
