"""A book whose pages are listed in a file, one address to a line."""

import posixpath
import re
import tempfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

from litgit.books.files import too_long
from litgit.books.folders import title_from_name
from litgit.books.including import shown
from litgit.books.joining import finished
from litgit.books.levels import placed
from litgit.books.model import Assembled, BookError, ContentsLine, Page
from litgit.books.pages import convert_pages
from litgit.convert.formats import is_named_as_a_document
from litgit.corpus.settings import Limits
from litgit.corpus.writes.outcome import Notify
from litgit.errors import describe_os_error
from litgit.services.failures import UnavailableError
from litgit.services.network.connection import Connection
from litgit.services.web import Download, DownloadError, Web
from litgit.text.cleaning import clean_line
from litgit.text.decoding import DecodingError, decode
from litgit.text.wording import printable, shorten

# Alone, or as people paste it: in a list, in quotes, as a Markdown link, or beside a title.
_ADDRESS = re.compile(r"""https?://(?:[^\s<>"()]|\([^\s<>"()]*\))+""", re.IGNORECASE)


def join_web_pages(file: Path, limits: Limits, offline: bool, notify: Notify) -> Assembled:
    addresses, warnings, missing = _listed(file, limits)
    results = _fetch_pages(addresses, limits, offline, notify)
    order: list[ContentsLine] = []
    texts: dict[str, str] = {}
    for address in addresses:
        name, result = shown(address), results[address]
        if isinstance(result, str):
            warnings.append(f"{name} {result}; it was left out")
            missing.append(name)
            continue
        text, title = placed(result[0].markdown, 1, result[0].title or title_from_name(name))
        # A site may answer every address with its login page, or with the shell that its scripts would fill.
        if text in texts:
            warnings.append(f"{name} has the very same text as {texts[text]}; it is read once")
            continue
        texts[text] = name
        order.append(ContentsLine(name, 1, title))
        warnings += [f"{name} {warning}" for warning in result[1]]
    if not order:
        raise BookError(f"none of its pages could be read. {printable(warnings[-1])}")
    markdown, text = finished(list(texts), limits)
    return Assembled(
        text=text,
        markdown=markdown,
        title=order[0].title,
        origin=shown(addresses[0]),
        kind="urls",
        order=order,
        warnings=list(map(printable, warnings)),
        missing=missing,
        declared_in=clean_line(file.name),
    )


def _fetch_pages(
    addresses: list[str], limits: Limits, offline: bool, notify: Notify
) -> dict[str, tuple[Page, list[str]] | str]:
    """For each address, its page with warnings, or why it gives none."""
    connection = Connection(offline=offline, notify=notify)
    connection.limits = limits
    if connection.offline:
        raise BookError("its pages were not fetched, since litgit is offline")
    downloads: dict[str, Download] = {}
    failures: dict[str, str] = {}
    with tempfile.TemporaryDirectory(prefix="litgit-") as scratch:
        web, size = Web(connection), 0
        try:
            for number, address in enumerate(addresses, 1):
                notify(f"Fetching {shown(address)} ({number:,} of {len(addresses):,})")
                try:
                    downloads[address] = web.download(address, Path(scratch, str(number)), typed=True)
                    size += downloads[address].path.stat().st_size
                except (DownloadError, UnavailableError) as error:
                    failures[address] = f"could not be downloaded: {error}"
                if size > limits.unpacked_bytes:
                    raise too_long(limits)
        finally:
            connection.close()
        jobs = [(download.path, _file_name(download)) for download in downloads.values()]
        return {**failures, **dict(zip(downloads, convert_pages(jobs, limits), strict=True))}


def _listed(file: Path, limits: Limits) -> tuple[list[str], list[str], list[str]]:
    """The addresses, the warnings, and the lines that hold no address."""
    try:
        with file.open("rb") as stream:
            lines = decode(stream.read(limits.text_bytes)).text.split("\n")
    except OSError as error:
        raise BookError(f"cannot be read: {describe_os_error(error)}") from None
    except DecodingError as error:
        raise BookError(str(error)) from None
    addresses: dict[str, int] = {}
    warnings, faulty = [], []
    for number, line in enumerate(map(clean_line, lines), 1):
        if not line or line.startswith("#"):
            continue
        found = [address.partition("#")[0].rstrip(",;'") for address in _ADDRESS.findall(line)]
        if not found:
            warnings.append(f"{file.name}:{number} is no http or https address: {shorten(shown(line), 80)}")
            faulty.append(f"{file.name}:{number}")
        for address in found:
            if addresses.setdefault(address, number) != number:
                warnings.append(f"{file.name}:{number} repeats the page of line {addresses[address]}; it is read once")
    if not addresses:
        raise BookError("lists no address. Give one to a line, starting with https://")
    if len(addresses) > limits.pages:
        raise BookError(f"lists more than {limits.pages:,} pages (limits.pages in litgit.json)")
    return list(addresses), warnings, faulty


def _file_name(download: Download) -> str:
    name = posixpath.basename(unquote(urlsplit(download.url).path))
    if download.kind == "other" and is_named_as_a_document(name):
        return f"page{posixpath.splitext(name)[1]}"
    if download.kind == "other":
        return "page.md" if "markdown" in download.content_type else "page"
    return f"page.{download.kind}"
