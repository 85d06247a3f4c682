"""LaTeX source: its citations, through its own macros and into the files that it includes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from litgit.manuscripts.model import File, Gap, Manuscript, Place, first_file
from litgit.manuscripts.tex_commands import (
    CITE_COMMANDS,
    DEFINERS,
    Macro,
    Shape,
    expand,
    key_lists,
    read_definition,
)
from litgit.manuscripts.tex_syntax import COMMAND, END_OF_FALSE, Cursor, without_comments
from litgit.text.wording import shorten

_INPUTS = {"input", "include", "subfile", "subfileinclude", "includestandalone", "InputIfFileExists"}
_IMPORTS = {"import", "subimport", "inputfrom", "subinputfrom", "includefrom", "subincludefrom"}
_PACKAGES = {"usepackage": ".sty", "RequirePackage": ".sty", "documentclass": ".cls"}
_DECLARERS = {
    **dict.fromkeys(("DeclareCiteCommand", "DeclareAutoCiteCommand"), Shape()),
    "DeclareMultiCiteCommand": Shape(0, True),
}
_BARE_FILE_NAME = re.compile(r"[^\s{}\\]+")
_EQUALS = re.compile("=")
_LAST_COMMAND = re.compile(r"\\([a-zA-Z@]+)\*?(?:\[[^][]*\]){0,2}\s*\Z")
_CONSTANT = re.compile(r"\\([a-zA-Z@]+)(?:\{\}| *)")
_DEEPEST_EXPANSION = 20
MOST_EXPANDED_CHARACTERS = 5_000_000
_LONGEST_WITH_BRACES = 1000

Locate = Callable[[int], Place]


@dataclass
class Definitions:
    """What the manuscript's files have defined so far."""

    shapes: dict[str, Shape] = field(default_factory=lambda: dict(CITE_COMMANDS))
    macros: dict[str, Macro] = field(default_factory=dict)  # only those that may cite or include
    constants: dict[str, str] = field(default_factory=dict)
    printing: dict[str, Macro] = field(default_factory=dict)  # all of them, for the text that they print

    def define(self, name: str, macro: Macro) -> None:
        # However `\cite` is redefined, it takes keys.
        if name in CITE_COMMANDS:
            return
        self.printing[name] = macro
        last = _LAST_COMMAND.search(macro.body[-200:])
        if last and last[1] in self.shapes:
            self.shapes[name] = self.shapes[last[1]]
        elif any(self._leads_on(found[1]) for found in COMMAND.finditer(macro.body)):
            self.macros[name] = macro
        elif not macro.defaults:
            self.constants[name] = macro.body

    def alias(self, name: str, other: str) -> None:
        if other in self.macros:
            self.macros[name] = self.printing[name] = self.macros[other]
        else:
            self.define(name, Macro([], f"\\{other}"))

    def filled_in(self, text: str) -> str:
        return _CONSTANT.sub(lambda found: self.constants.get(found[1], found[0]), text)

    def _leads_on(self, name: str) -> bool:
        return name in self.shapes or name in self.macros or name in _INPUTS or name in _IMPORTS


class TexReader:
    def __init__(self, manuscript: Manuscript, definitions: Definitions, main: Path) -> None:
        self._manuscript, self._defined = manuscript, definitions
        self._folders = [main.parent]  # TeX looks where it was started, and `\import` adds to that
        self._in_preamble = False
        self._expanding: list[str] = []
        self._budget = MOST_EXPANDED_CHARACTERS
        definitions.constants["jobname"] = main.stem

    def scan_file(self, file: File) -> None:
        if not self._in_preamble and file.path.suffix not in (".sty", ".cls"):
            self._manuscript.prose.append((file, "tex"))
        outer, self._expanding = self._expanding, []
        self.scan(without_comments(file.text), file.place)
        self._expanding = outer

    def scan(self, text: str, locate: Locate) -> None:
        cursor = Cursor(text)
        while found := COMMAND.search(text, cursor.at):
            cursor.at, name = found.end(), found[1]
            if name in self._defined.shapes:
                self._cite(cursor, self._defined.shapes[name], locate)
            elif name in self._defined.macros:
                self._expand(name, cursor, locate(found.start()))
            elif name in _INPUTS or name in _IMPORTS or name in _PACKAGES:
                self._include(name, cursor, locate(found.start()))
            elif name in ("begin", "end", "iffalse"):
                self._enter(name, cursor, locate)
            elif not self._define(name, cursor, locate) and "cite" in name.lower():
                self._cite(cursor, Shape(), locate, certain=False)  # perhaps of a package that is not known here

    def _cite(self, cursor: Cursor, shape: Shape, locate: Locate, *, certain: bool = True) -> None:
        # The scan goes on from here, since a note in brackets may cite too.
        resume = cursor.at
        for keys, start, _ in key_lists(cursor, shape):
            if len(keys) > _LONGEST_WITH_BRACES and (not certain or "{" in keys):
                if certain:
                    self._manuscript.gaps.append(Gap(locate(start), "a brace here closes too late to hold keys"))
                continue
            for found in re.finditer(r"[^,\s][^,]*", keys):
                self._cite_each(self._defined.filled_in(found[0]), locate(start + found.start()), certain)
        cursor.at = resume

    def _cite_each(self, keys: str, place: Place, certain: bool) -> None:
        for key in map(str.strip, keys.split(",")):
            if "\\" in key and "#" not in key and certain and not self._in_preamble:
                self._manuscript.gaps.append(Gap(place, f"only TeX can tell which key {shorten(key, 60)} stands for"))
            elif "\\" not in key and not re.search("#[1-9]", key):
                # A star joins a reference to the one before it.
                self._manuscript.cite(key.removeprefix("*") or key, place, certain=certain)

    def _expand(self, name: str, cursor: Cursor, place: Place) -> None:
        # A macro met again inside itself stands in its own argument, or else recurs until a condition ends it.
        if self._expanding.count(name) > 2:
            return
        if len(self._expanding) >= _DEEPEST_EXPANSION or self._budget < 0:
            self._manuscript.gaps.append(Gap(place, "the macros here expand too far to tell what they cite"))
            return
        text = expand(self._defined.macros[name], cursor)
        self._budget -= len(text) + 100
        self._expanding.append(name)
        self.scan(text, lambda _: place)
        self._expanding.pop()

    def _enter(self, command: str, cursor: Cursor, locate: Locate) -> None:
        if command == "iffalse":
            end = END_OF_FALSE.search(cursor.text, cursor.at)
            cursor.at = end.end() if end else cursor.at
            return
        environment = cursor.group() or ""
        if environment == "document":
            self._in_preamble = False
            cursor.at = len(cursor.text) if command == "end" else cursor.at
        elif environment.endswith("displaycquote") and command == "begin":
            self._cite(cursor, Shape(environment != "displaycquote"), locate)

    def _define(self, command: str, cursor: Cursor, locate: Locate) -> bool:
        """Whether the command is one that defines."""
        if command in DEFINERS:
            if definition := read_definition(command, cursor):
                self._defined.define(*definition)
        elif command in ("let", "NewCommandCopy", "LetLtxMacro"):
            name, _, other = cursor.command_name(), cursor.take(_EQUALS), cursor.command_name()
            if name and other:
                self._defined.alias(name, other)
        elif command in _DECLARERS:
            cursor.star()
            self._defined.shapes.setdefault(cursor.command_name() or "", _DECLARERS[command])
        elif command == "defbibentryset":
            self._manuscript.labels.add(cursor.group() or "")
            self._cite(cursor, Shape(), locate)
        else:
            return False
        return True

    def _include(self, command: str, cursor: Cursor, place: Place) -> None:
        cursor.star()
        cursor.skip_options("[")
        folder = self._defined.filled_in(cursor.group() or "") if command in _IMPORTS else ""
        written = cursor.group()
        if written is None and command == "input" and (bare := cursor.take(_BARE_FILE_NAME)):
            written = bare[0]
        name = self._defined.filled_in(written or "").strip().replace('"', "")
        if command in _PACKAGES:
            self._in_preamble |= command == "documentclass"
            for package in name.split(","):
                self._follow(package.strip() + _PACKAGES[command], place, required=False)
        elif name and "#" not in name:
            # What a preamble asks for and is not here is one of TeX's own files.
            required = not self._in_preamble and command != "InputIfFileExists"
            moves = command in _IMPORTS or command.startswith("subfile")
            self._follow(str(Path(folder, name)), place, required=required, moves=moves)

    def _follow(self, name: str, place: Place, *, required: bool, moves: bool = False) -> None:
        # A chapter that is named on its own may include by paths from its parent's folder.
        folders = [*reversed(self._folders), Path(place.path).parent, self._folders[0] / ".."]
        paths = [folder / f"{name}{extension}" for folder in folders for extension in (".tex", "")]
        path = first_file(paths)
        if path or required:
            self._folders.append(path.parent if path and moves else self._folders[-1])
            self._manuscript.include(name, paths, place, self.scan_file)
            self._folders.pop()
