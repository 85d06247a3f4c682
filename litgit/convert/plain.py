"""Markdown, reStructuredText, AsciiDoc and plain text. Every line stays put, so that citations of it stay right."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from litgit.convert.document import READ_AS_WINDOWS_1252, ConversionError, Document
from litgit.corpus.settings import Limits
from litgit.text.cleaning import clean_line, clean_text, with_lf_only
from litgit.text.decoding import DecodingError, decode
from litgit.text.markers import HIDDEN_END, HIDDEN_START, PAGE_MARKER, defuse_markers, page_marker

_CONVERTER, _PAGING_CONVERTER = "lines 1", "lines 2"
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_MOST_FRONT_MATTER = 1 << 16
_RAW_HTML = re.compile(r"raw:: html|\+\+\+|pass:\[")
_HIDING = (
    r"display: ?none|visibility: ?hidden|(?:font-size|opacity): ?0(?![.\d])|\shidden(?=[\s>=])"
    r"|(?<![\w-])color[:=] ?[\"']?(?:white|transparent|#fff(?:fff)?\b)"
)
# Code comes first, so that an example in it is passed over.
_HIDDEN_ELEMENT = re.compile(
    r"^(?P<fence>`{3,}+)(?![^\n]*`).*?(?:^ {0,3}(?P=fence)`*+[ \t]*$|\Z)|`[^`\n]{1,500}`"
    rf"|(?P<opening><(?P<tag>span|div|p|font)\b(?![^<>]{{0,300}}background)(?=[^<>]{{0,300}}?(?:{_HIDING}))[^<>]{{0,600}}>)"
    r"(?P<words>.*?)(?=</(?P=tag)>|\Z)",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)


def read_plain(
    path: Path, source_format: str, stands_for_pages: int | None = None, limits: Limits | None = None
) -> Document:
    """`stands_for_pages` says that the file is another converter's text of an original with so many pages."""
    try:
        text, encoding = decode(path.read_bytes())
    except DecodingError as error:
        raise ConversionError(str(error)) from None
    if not text.strip():
        raise ConversionError("is empty but for white space")
    warnings = [READ_AS_WINDOWS_1252] if "1252" in encoding else []
    paged = _with_pages(text, stands_for_pages) if stands_for_pages else None
    if stands_for_pages and not paged:
        warnings.append(f"does not mark the original's {stands_for_pages:,} pages, so hits will have no page")
    # In plain text a form feed is the page break. In markup it is white space, which editors put between sections.
    breaks = text.rstrip().count("\f") if source_format == "text" and not stands_for_pages else 0
    if breaks >= (most_pages := (limits or Limits()).pages):
        raise ConversionError(f"has {breaks + 1:,} pages between its form feeds, and limits.pages is {most_pages:,}")
    metadata = _front_matter(clean_text(_own_words(text[:_MOST_FRONT_MATTER])), warnings)
    text = _at_form_feeds(text, breaks) if breaks else paged or _own_words(text)
    if source_format == "markdown" or (source_format != "text" and _RAW_HTML.search(text)):
        text = _mark_hidden_elements(text)
    text = text if text.endswith("\n") else f"{text}\n"
    converter = _PAGING_CONVERTER if breaks else _CONVERTER
    return Document(source_format, text, converter, metadata=metadata, warnings=tuple(warnings))


def _own_words(text: str) -> str:
    return defuse_markers(with_lf_only(text))


def _with_pages(text: str, count: int) -> str | None:
    """Form feeds or markers are believed only if they tally with the original, which a forged one would upset."""
    pieces = PAGE_MARKER.split(text)
    if pieces[1::3] == [str(number) for number in range(1, count + 1)]:
        pages = zip(range(1, count + 1), pieces[2::3], pieces[3::3], strict=True)
        return _own_words(pieces[0]) + "".join(page_marker(n, label) + _own_words(words) for n, label, words in pages)
    text = text.rstrip("\n").removesuffix("\f")
    return _at_form_feeds(text, count - 1) if text.count("\f") == count - 1 else None


def _at_form_feeds(text: str, breaks: int) -> str:
    """A marker takes the place of each of the first so many, on the same line, and the words around it stay apart."""
    pages = [_own_words(page) for page in text.split("\f", breaks)]
    ends = [" " if page[-1:].strip() else "" for page in pages[:-1]] + [""]
    return "".join(page_marker(n) + page + end for n, (page, end) in enumerate(zip(pages, ends, strict=True), 1))


def _mark_hidden_elements(text: str) -> str:
    """Markdown may hold HTML, and so words that its reader is not shown."""

    def mark(found: re.Match[str]) -> str:
        if not found["words"]:
            return found[0]
        lines = (f"{HIDDEN_START}{line}{HIDDEN_END}" if line.strip() else line for line in found["words"].split("\n"))
        return found["opening"] + "\n".join(lines)

    return _HIDDEN_ELEMENT.sub(mark, text) if "</" in text else text


def _front_matter(text: str, warnings: list[str]) -> Mapping[str, tuple[str, ...]]:
    block = _FRONT_MATTER.match(text)
    if block is None or not re.search(r"^[\w-]+ *:", block[1], re.MULTILINE):
        return {}
    import yaml

    try:
        # This loader builds nothing but strings, lists and maps: `1984` stays a title, and `no` a word.
        fields = yaml.load(block[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        warnings.append("has front matter that is not valid YAML; only its plain `key: value` lines were read")
        lines = re.findall(r"^([\w-]+): +([^\s\[{|>].*)$", block[1], re.MULTILINE)
        fields = {key: value.strip().strip("\"'") for key, value in lines}
    if not isinstance(fields, dict):
        return {}
    flattened = {str(key).lower(): _strings(value) for key, value in fields.items()}
    return {key: values for key, values in flattened.items() if values}


def _strings(value: Any) -> tuple[str, ...]:
    """Only one level deep, since YAML's aliases can make a few lines stand for billions of items."""
    strings = (clean_line(_string(item)) for item in (value if isinstance(value, list) else [value]))
    return tuple(string for string in strings if string and string not in ("null", "~"))


def _string(item: Any) -> str:
    if not isinstance(item, dict):
        return item if isinstance(item, str) else ""
    # Pandoc, Quarto and CSL give a person as a map.
    person = item["name"] if isinstance(item.get("name"), dict) else item
    parts = {key: value for key, value in person.items() if isinstance(value, str)}
    if "family" in parts:
        return ", ".join(parts[key] for key in ("family", "given") if key in parts)
    return parts.get("name") or parts.get("literal") or ""
