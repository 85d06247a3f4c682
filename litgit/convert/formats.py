"""Telling what a file is from its content. Its extension only settles what content cannot."""

import re
from pathlib import Path

from litgit.convert.document import ConversionError
from litgit.corpus.source_formats import SOURCE_FORMATS
from litgit.text.decoding import DecodingError, decode, looks_like_text

_CLAIMS = {suffix: name for name, known in SOURCE_FORMATS.items() for suffix in known.suffixes}
_SUPPORTED = "`litgit import --help` lists what litgit reads"
_HEAD_BYTES = 8192

_NOT_READ = (
    (rb"%!PS", "a PostScript file (ps2pdf makes a PDF of it)"),
    (rb"\xd0\xcf\x11\xe0", "an old or password-protected Office file (save it as DOCX, with no password)"),
    (rb"\xeaDRMION", "a Kindle book protected by DRM"),
    (rb"CONT\x02\0|TPZ0", "a Kindle book in the KFX or Topaz format"),
    (rb"PK\x03\x04(?s:.{26})mimetypeapplication/vnd\.oasis", "an OpenDocument file (export it as DOCX or PDF)"),
    (rb"PK\x03\x04(?s:.*)(?:ppt/|xl/|\[Content_Types\])", "an Office file other than DOCX (export it as PDF)"),
    (rb"PK\x03\x04", "a ZIP archive"),
    (rb"\x1f\x8b", "a gzip archive"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*", "an image"),
    (rb"\x00\x05\x16\x07", "a macOS resource file"),
    (rb"version https://git-lfs\.", "a Git LFS pointer (run `git lfs pull`)"),
)
_PREAMBLE = r"\s*(?:(?:<\?xml[^>]*>|<!--.*?-->)\s*){0,9}+"
_WEB_PAGE = re.compile(rf"{_PREAMBLE}<(?:!doctype\s+html|html|head|body)\b", re.IGNORECASE | re.DOTALL)
_ANY_TAG = re.compile(r"</?(?:html|body|head|div|script|meta|title|p|h[1-6]|br|span|table|article)\b", re.IGNORECASE)
_MARKUP_SIGNS: dict[str, re.Pattern[str]] = {
    "rst": re.compile(r"^\.\. (?:[\w-]+::|_[^\n:]+:)|:(?:ref|doc|math):`", re.MULTILINE),
    "asciidoc": re.compile(r"\A= \S|^==+ [^\n=]+$|^\[source\b", re.MULTILINE),
    "markdown": re.compile(r"\A---\n\w+:|\A# \S|^##+ \S|^```", re.MULTILINE),
}


class UnsupportedFormatError(ConversionError):
    """The file may be sound, but is not of a kind that litgit reads."""


def recognise(path: Path, name: str) -> str:
    """The file's format. `name` is what the user calls it, which for a link differs from where it leads."""
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    suffix = Path(name).suffix.lower()
    claim = _CLAIMS.get(suffix)
    refusal = ConversionError if claim else UnsupportedFormatError
    if not head:
        raise refusal("is empty")
    found = _by_signature(path, head, claim)
    if found:
        return found
    kind = next((kind for signature, kind in _NOT_READ if re.match(signature, head)), None)
    kind = kind or (None if looks_like_text(head) else "binary data of no kind that litgit knows")
    if kind:
        raise refusal(f"is named {suffix}, but is {kind}" if claim else f"is {kind}; {_SUPPORTED}")
    return _kind_of_text(_opening(head), claim, suffix)


def named_format(name: str) -> str | None:
    """What the name claims, which the content may belie."""
    return _CLAIMS.get(Path(name).suffix.lower())


def is_named_as_a_document(name: str) -> bool:
    return named_format(name) is not None


def _by_signature(path: Path, head: bytes, claim: str | None) -> str | None:
    if head.startswith(b"PK\x03\x04"):
        return _kind_of_archive(path, claim)
    # Readers accept rubbish before a PDF's header, but a note about PDFs may quote one.
    if claim == "pdf" and b"%PDF-" in head[:1024] and not _WEB_PAGE.match(_opening(head)):
        return "pdf"
    for name, known in SOURCE_FORMATS.items():
        if known.signature and re.match(known.signature, head, re.DOTALL):
            return name
    return None


def _kind_of_archive(path: Path, claim: str | None) -> str | None:
    import zipfile

    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        if claim:
            raise ConversionError("is truncated or damaged: its ZIP archive cannot be opened") from None
        return None
    for name, known in SOURCE_FORMATS.items():
        if known.member and any(re.fullmatch(known.member, member, re.DOTALL) for member in members):
            return name
    return None


def _kind_of_text(opening: str, claim: str | None, suffix: str) -> str:
    is_web_page, has_tags = bool(_WEB_PAGE.match(opening)), bool(_ANY_TAG.search(opening))
    if claim and (SOURCE_FORMATS[claim].signature or SOURCE_FORMATS[claim].member):
        # What a failed download leaves behind. As a source it would pass for the work itself.
        if is_web_page or has_tags:
            fault = "a web page (HTML), probably a login or error page. Download it again"
            raise ConversionError(f"is named {suffix}, but is {fault}; or if the page is the work, rename it to .html")
        raise ConversionError(f"is named {suffix}, but is plain text; if that is the work, rename it to .txt")
    if is_web_page or (claim == "html" and ("<" in opening or not opening.strip())):
        return "html"
    if claim and claim not in ("html", "text"):
        return claim
    if claim is None and re.fullmatch(r"\.[a-z][a-z0-9]{0,7}", suffix):
        raise UnsupportedFormatError(f"is a {suffix} file; {_SUPPORTED}")
    signs = {markup: len(pattern.findall(opening)) for markup, pattern in _MARKUP_SIGNS.items()}
    likeliest = max(signs, key=lambda markup: signs[markup])
    return likeliest if signs[likeliest] > 1 else "text"


def _opening(head: bytes) -> str:
    try:
        return decode(head).text
    except DecodingError:
        return head.decode("latin-1")
