"""Sphinx's directives, which reStructuredText and MyST spell differently and mean alike."""

from collections.abc import Callable
from typing import NamedTuple

from litgit.books.including import PageReading, excerpt
from litgit.books.levels import fenced
from litgit.books.model import Toctree

_CODE = ("code", "code-block", "sourcecode", "code-cell", "ipython", "jupyter-execute")
_VERBATIM = ("math", "doctest", "testcode", "testoutput", "parsed-literal", "productionlist", "graphviz", "mermaid")
_UNSHOWN = (
    *("contents", "index", "meta", "highlight", "raw", "image", "sectnum", "currentmodule", "module", "role"),
    *("default-role", "default-domain", "tabularcolumns", "testsetup", "testcleanup", "tableofcontents", "program"),
)
# Their argument says how they look, and nothing to the reader.
_WRAPPERS = (
    *("only", "container", "figure", "rst-class", "cssclass", "div", "grid", "grid-item", "tab-set", "hlist"),
    *("glossary", "tabs", "epigraph", "ifconfig", "compound"),
)
_TITLED = ("admonition", "topic", "sidebar", "rubric", "dropdown", "card", "grid-item-card", "tab", "tab-item")
# What follows their name is the start of their text.
_ADMONITIONS = ("note", "tip", "hint", "warning", "caution", "attention", "danger", "error", "important", "seealso")


class Directive(NamedTuple):
    name: str
    argument: str
    options: dict[str, str]
    body: list[str]


def render(directive: Directive, reading: PageReading, convert: Callable[[list[str]], list[str]]) -> list[str]:
    """As Markdown. `convert` does that to lines in the page's own markup."""
    name, argument, options, body = directive
    if name == "toctree":
        entries = [line.strip() for line in (argument, *body) if line.strip() and not line.strip().startswith(".. ")]
        reading.toctrees.append(Toctree(entries, options))
        return []
    if name == "literalinclude" or (name == "include" and options.keys() & {"literal", "code"}):
        return reading.literal(argument, options)
    if name in ("include", "mdinclude"):
        return _included(directive, reading, convert)
    if name in _CODE:
        return fenced(_trimmed(body), argument.partition(" ")[0])
    if name in _VERBATIM:
        return fenced(_trimmed([argument, *body] if name == "math" else body), name if name == "math" else "")
    if name in _UNSHOWN:
        return []
    if name.startswith(("auto", "doxygen")) or name in ("argparse", "click", "program-output", "command-output"):
        reading.is_generated = True
    if name in _ADMONITIONS:
        return [
            f"**{'See also' if name == 'seealso' else name.capitalize()}**",
            "",
            *convert(_trimmed([argument, *body])),
        ]
    if name in _WRAPPERS:
        return convert(_trimmed(body))
    label = argument if name in _TITLED else f"{name.rpartition(':')[2]} {argument}".strip()
    return [*([f"**{label}**", ""] if label else []), *convert(_trimmed(body))]


def _included(directive: Directive, reading: PageReading, convert: Callable[[list[str]], list[str]]) -> list[str]:
    # docutils has files of its own, which only define characters.
    if directive.argument.startswith("<"):
        return []
    options = directive.options
    if directive.name == "mdinclude" or "myst" in options.get("parser", ""):
        from litgit.books.myst import myst_lines

        return reading.include(
            reading.path_of(directive.argument), lambda text: myst_lines(excerpt(text, options).split("\n"), reading)
        )
    return reading.include(
        reading.path_of(directive.argument), lambda text: convert(excerpt(text, options).split("\n"))
    )


def _trimmed(lines: list[str]) -> list[str]:
    filled = [at for at, line in enumerate(lines) if line.strip()]
    return lines[filled[0] : filled[-1] + 1] if filled else []
