"""The commands that cite, and the macros that authors make of them."""

import re
from typing import NamedTuple

from litgit.manuscripts.tex_syntax import COMMAND, Cursor


class Shape(NamedTuple):
    """Where a command's keys are."""

    skipped: int = 0  # arguments in braces that come first, such as a volume
    repeats: bool = False


class Macro(NamedTuple):
    defaults: list[str | None]  # one for each argument; None if it must be given
    body: str


_REPEATABLE = "cite parencite footcite footcitetext smartcite textcite supercite autocite"
_BIBLATEX = (
    "citeauthor citetitle citeyear citedate citeurl nocite fullcite footfullcite notecite pnotecite fnotecite "
    "citename citelist citefield headlesscite headlessfullcite gentextcite nptextcite"
)
_NATBIB = "citet citep citealt citealp citefullauthor citeyearpar citenum citetalias citepalias defcitealias bibentry"
_OTHER_PACKAGES = (
    "citeA citeN citeNP citeANP citeauthorNP citeyearNP shortcite shortciteA shortciteN shortciteNP fullciteA "
    "citeasnoun possessivecite citeaffixed onlinecite citen citeonline newcite textcquote blockcquote hybridblockcquote"
)
_AFTER_A_LANGUAGE = "foreigntextcquote hyphentextcquote foreignblockcquote hyphenblockcquote"
_VOLUMES = [f"{kind}volcite" for kind in ("", "p", "f", "ft", "s", "t", "a")]
_SHAPES = {
    **dict.fromkeys(f"{_REPEATABLE} {_BIBLATEX} {_NATBIB} {_OTHER_PACKAGES}".split(), Shape()),
    **dict.fromkeys([*_VOLUMES, *_AFTER_A_LANGUAGE.split()], Shape(1)),
    **{f"{name}s": Shape(0, True) for name in _REPEATABLE.split()},
    **{f"{name}s": Shape(1, True) for name in _VOLUMES},
}
CITE_COMMANDS = {**_SHAPES, **{name[0].upper() + name[1:]: shape for name, shape in _SHAPES.items()}}

_LATEX_DEFINERS = {"DeclareRobustCommand"} | {
    start + end for start in ("new", "renew", "provide") for end in ("command", "robustcmd")
}
_TEX_DEFINERS = {"def", "gdef", "edef", "xdef"}
_XPARSE_DEFINERS = {f"{start}DocumentCommand" for start in ("New", "Renew", "Provide", "Declare")}
DEFINERS = _LATEX_DEFINERS | _TEX_DEFINERS | _XPARSE_DEFINERS

_PARAMETERS = re.compile(r"[^{}\n]{0,80}")
_XPARSE_ARGUMENT = re.compile(r"[sm]|O\{([^{}]*)\}|o")


def key_lists(cursor: Cursor, shape: Shape) -> list[tuple[str, int, str]]:
    """The arguments that hold keys, each with its offset and the note that is printed after it."""
    lists = []
    cursor.star()
    cursor.skip_options("((" if shape.repeats else "<")
    while True:
        for _ in range(shape.skipped):
            cursor.skip_options()
            cursor.group()
        first, second = cursor.option(), cursor.option()
        keys = cursor.group()
        if keys is not None:
            lists.append((keys, cursor.start, (first or "") if second is None else second))
        if keys is None or not shape.repeats:
            return lists


def read_definition(definer: str, cursor: Cursor) -> tuple[str, Macro] | None:
    cursor.star()
    name = cursor.command_name()
    defaults: list[str | None]
    if definer in _TEX_DEFINERS:
        parameters = cursor.take(_PARAMETERS)
        defaults = [None] * (parameters[0].count("#") if parameters else 0)
    elif definer in _XPARSE_DEFINERS:
        listed = _XPARSE_ARGUMENT.finditer(cursor.group() or "")
        defaults = [
            None if argument[0] == "m" else "*" if argument[0] == "s" else argument[1] or "" for argument in listed
        ]
    else:
        count = (cursor.option() or "0").strip()
        defaults = [cursor.option(), *[None] * (int(count) - 1)] if re.fullmatch("[1-9]", count) else []
    body = cursor.group()
    if body is None and (alone := cursor.take(COMMAND)):
        body = alone[0]
    return (name, Macro(defaults, body)) if name and body is not None else None


def expand(macro: Macro, cursor: Cursor) -> str:
    """The macro's body, with the arguments that follow the cursor."""
    arguments = {}
    cursor.star()
    for number, default in enumerate(macro.defaults, 1):
        given = cursor.group() if default is None else None if default == "*" else cursor.option()
        arguments[f"#{number}"] = (default or "") if given is None else given
    return re.sub("#[1-9]", lambda found: arguments.get(found[0], found[0]), macro.body)
