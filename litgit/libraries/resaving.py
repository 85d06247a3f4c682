"""Saving an edit to someone's file, so that the lines which it leaves alone keep their very bytes."""

import re
from collections import Counter

from litgit.corpus.coverage import decode_text
from litgit.libraries.layout import Library
from litgit.text.decoding import decode


def rewrite(library: Library, path: str, text: str) -> bool:
    """`text` is an edit of what `Library.read` gave. Whether the file changed."""
    original = library.read_bytes(path)
    if original is not None and decode_text(original) == text:
        return False
    library.write(path, text if original is None else resaved(original, text))
    return True


def resaved(original: bytes, text: str) -> bytes:
    """New lines get the file's encoding and its usual line end."""
    from difflib import SequenceMatcher

    encoding = decode(original).encoding
    codec = encoding if encoding.startswith(("utf-16", "utf-32")) else "utf-8"
    whole = original.decode(codec, "surrogateescape")
    mark = "\ufeff" if whole.startswith("\ufeff") else ""
    earlier, lines = decode_text(original).removesuffix("\n").split("\n"), text.removesuffix("\n").split("\n")
    ending = r"((?<!\r)\r*+\n|\r)" if len(earlier) > whole.count("\n") + 1 else r"((?<!\r)\r*+\n)"
    pieces = re.split(ending, whole.removeprefix(mark))
    end = next(iter(Counter(pieces[1::2]).most_common(1)), ("\n",))[0]
    kept = [line + own_end for line, own_end in zip(pieces[::2], [*pieces[1::2], end], strict=True)]
    written = [mark]
    for change, start, stop, first, last in SequenceMatcher(None, earlier, lines, autojunk=False).get_opcodes():
        written += kept[start:stop] if change == "equal" else [_in(encoding, line) + end for line in lines[first:last]]
    return "".join(written).encode(codec, "surrogateescape")


def _in(encoding: str, line: str) -> str:
    if encoding != "windows-1252":
        return line
    # Markdown reads a character reference as the character.
    return line.encode("cp1252", "xmlcharrefreplace").decode("utf-8", "surrogateescape")
