"""What services, publishers' pages and models answer. Nothing is sent: each reader is handed the bytes."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from fuzz.target import as_file, as_text, target
from litgit.models.asking import _first_readable
from litgit.models.completions import complaint_in, completion_in, decoded
from litgit.models.model import Reply as ModelReply
from litgit.services.clients import arxiv, europepmc, pmc, unpaywall
from litgit.services.clients.crossref import works as crossref_works
from litgit.services.clients.openalex import works as openalex_works
from litgit.services.clients.semantic_scholar import works as semantic_scholar_works
from litgit.services.landing import read_landing_page
from litgit.services.network.pacing import retry_after
from litgit.services.replies.reply import Reply
from litgit.services.web import Download
from litgit.skill.drafting.replies import field, lines_of, number, required


def _crossref(reply: Reply) -> object:
    work = crossref_works.read_work(item := reply.json())
    return isinstance(item, dict) and (work, crossref_works.read_references(item))


_READERS: dict[str, Callable[[Reply], object]] = {
    "arxiv": partial(arxiv._read, ["2101.00001"]),
    "crossref": _crossref,
    "europepmc": lambda reply: europepmc.read_work(reply.json()),
    "openalex": lambda reply: openalex_works.read_work(reply.json()),
    "pmc": partial(pmc._read_versions, "PMC123"),
    "semantic-scholar": lambda reply: semantic_scholar_works.read_work(reply.json()),
    "unpaywall": unpaywall._read,
}


def _read(read: Callable[[Reply], object], data: bytes, _: Path) -> None:
    """What was read must be fit to store, which a lone surrogate or a NaN is not."""
    json.dumps(read(Reply(200, {}, data)), default=vars, ensure_ascii=False, allow_nan=False).encode()


for _service, _reader in _READERS.items():
    target(_service)(partial(_read, _reader))


@target("landing-pages", ".html")
def landing_pages(data: bytes, scratch: Path) -> None:
    read_landing_page(Download("https://example.org/paper", "html", as_file(data, scratch / "page")))


@target("retry-after", seeds=lambda: [b"120", b"Wed, 21 Oct 2015 07:28:00 +0100"])
def retry_header(data: bytes, _: Path) -> None:
    retry_after({"retry-after": data.decode("latin-1")})


@target("model-replies")
def model_replies(data: bytes, _: Path) -> None:
    def read(value: Any) -> object:
        return required(value, "title").encode(), lines_of(value, "points", 3), number(field(value, "line"))

    complaint_in(data)
    completion_in(decoded(data))
    with suppress(ValueError):  # how the model is told to try again
        _first_readable(ModelReply(as_text(data)), read)
