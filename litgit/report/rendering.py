"""The templates, which escape everything that is put into them."""

import operator
import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, Environment, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket

from litgit.expand.wanted.links import doi_link
from litgit.report.overview import EARLIEST
from litgit.report.plain import byline, host_of, publishable, script_language, shown, web_link
from litgit.report.prose import inline_parts
from litgit.report.sources import STATES
from litgit.text.wording import counted, shorten


class _Compiled(BytecodeCache):
    """Compiling the templates takes longer than writing a small report, so a process does it once."""

    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._kept.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._kept[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


def make_environment(corpus_root: Path, **shared: Any) -> Environment:
    """`shared` is what every page may use."""
    here = re.compile(rf"(?<![\w.]){re.escape(str(corpus_root))}(?:/|(?![\w-]))")

    def message(text: str) -> str:
        """For what litgit or a person said, which may name files. A work's own words are left as they are."""
        return publishable(here.sub("", text))

    environment = Environment(
        loader=PackageLoader("litgit.report"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_fit,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=_COMPILED,
    )
    environment.filters |= {
        "byline": byline,
        "counted": counted,
        "doi_link": doi_link,
        "host": host_of,
        "language": script_language,
        "message": message,
        "number": "{:,}".format,
        "parts": lambda text: inline_parts(here.sub("", text)),
        "sentence": _sentence,
        "shorten": shorten,
        "shown": shown,
        "web_link": web_link,
    }

    @cache  # a source is listed on the page of each that cites it, or that it cites
    def kept_list_item(source_id: str, root: str) -> object:
        parts: Any = environment.get_template("parts.html").module
        return parts.list_item(shared["sources"][source_id], root)

    environment.tests["holding"] = operator.contains
    environment.globals |= {
        "EARLIEST": EARLIEST,
        "STATES": STATES,
        "kept_list_item": kept_list_item,
        "percent": _percent,
        **shared,
    }
    return environment


def _fit(value: object) -> object:
    # What a macro returns is of a subclass, and has been through here already.
    return shown(value) if type(value) is str else value


def _sentence(text: str) -> str:
    first = text.partition(" ")[0].rstrip(",")
    text = text[0].upper() + text[1:] if first.isalpha() and first != "litgit" else text
    return text if text.endswith((".", "?", "!", "”")) else f"{text}."


def _percent(part: float, whole: float) -> str:
    return f"{100 * part / (whole or 1):.2f}%"
