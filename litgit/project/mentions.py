"""What a repository calls itself, and which works its files cite."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from litgit.corpus.catalog import Catalog, living
from litgit.corpus.corpus import Corpus
from litgit.corpus.keys import KeyIndex
from litgit.corpus.layout import is_own
from litgit.errors import LitgitError
from litgit.git.repository import find_repository
from litgit.manuscripts.reading import read_manuscript
from litgit.project.subindex import SUB_INDEX, SubIndex
from litgit.text.decoding import decode, looks_like_text
from litgit.text.wording import counted, some_of

_MOST_FILES, _MOST_BYTES = 20_000, 2 << 20
_MANUSCRIPTS = (".tex", ".ltx", ".latex", ".rnw", ".md", ".markdown", ".qmd", ".rmd", ".typ", ".org")
# An export of the whole corpus names every source, and so says nothing of the project.
_LISTS = (".bib", ".ris", ".json", ".jsonl", ".tsv", ".csv", ".lock", ".svg")
_KEY = re.compile(r"\w+(?:[-:]\w+)*")
_NO_WORD = re.compile(r"[^\W\d].*(?:1[5-9]|20)\d\d")
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>{}\]`]+")
_ARXIV = re.compile(r"arxiv(?:\.org/(?:abs|pdf)/|[:. ]\s?)(\d{4}\.\d{4,5}|[a-z.-]+/\d{7})", re.IGNORECASE)


@dataclass
class Mentions:
    readme: str = ""
    cited: dict[str, list[str]] = field(default_factory=dict)  # by id, the files that cite it
    warnings: list[str] = field(default_factory=list)


def project_names(root: Path, index: SubIndex | None) -> list[str]:
    """What the sub-index says, the folder's name, and the name at the forge."""
    repository = find_repository(root)
    remote = repository.ask("config", "remote.origin.url") if repository and repository.root == root else None
    at_forge = re.split(r"[/:\\]", (remote or "").rstrip("/"))[-1].removesuffix(".git")
    return list(dict.fromkeys(filter(None, (index.setting("project") if index else None, root.name, at_forge))))


def read_mentions(corpus: Corpus, catalog: Catalog, root: Path) -> Mentions:
    """Citations in manuscripts; and DOIs, arXiv ids and keys with a year in any text, as in a comment in code."""
    found, keys, names = Mentions(), KeyIndex(catalog), list(_files(corpus, root))
    by_doi = {entry.doi.lower(): entry.id for entry in living(catalog) if entry.doi}
    by_arxiv = {entry.arxiv.lower(): entry.id for entry in living(catalog) if entry.arxiv}
    unread = names[_MOST_FILES:]
    for name in names[:_MOST_FILES]:
        try:
            text = _text(root / name)
        except (OSError, LitgitError):
            unread.append(name)
            continue
        if name.lower().partition(".")[0] == "readme":
            found.readme += f"{text}\n"
        cited = {word for word in set(_KEY.findall(text)) if _NO_WORD.match(word)}
        if name.lower().endswith(_MANUSCRIPTS) and ("@" in text or "cite" in text):
            with suppress(LitgitError):
                citations = read_manuscript([root / name]).citations
                cited |= {one.key for one in citations if Path(one.place.path) == root / name}
        ids = {keys.source_of(key) for key in cited}
        for doi in map(str.lower, _DOI.findall(text)):
            ids.add(by_doi.get(doi) or by_doi.get(doi.rstrip(".,;:)'*")))
        ids |= {by_arxiv.get(arxiv.lower()) for arxiv in _ARXIV.findall(text)}
        for source in filter(None, ids):
            found.cited.setdefault(source, []).append(name)
    if unread:
        files = counted(len(unread), "file")
        found.warnings.append(f"{files} too large, too many or unreadable to look for citations in: {some_of(unread)}")
    if not found.readme.strip():
        found.warnings.append("the project has no README, so nothing is proposed for its subject")
    return found


def _files(corpus: Corpus, root: Path) -> Iterator[str]:
    """Those that git does not ignore, the shallowest first, without the corpus's own."""
    if repository := find_repository(root):
        prefix = repository.prefix_of(root)
        listed = repository.read("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", prefix or ".")
        names = {name.removeprefix(prefix) for name in os.fsdecode(listed).split("\0") if name}
    else:
        names = set()
        for folder, below, files in os.walk(root):
            below[:] = [name for name in below if not name.startswith(".") and len(names) <= _MOST_FILES]
            names |= {Path(folder, name).relative_to(root).as_posix() for name in files}
    holds_corpus = corpus.root != root and corpus.root.is_relative_to(root)
    for name in sorted(names, key=lambda name: (name.count("/"), name)):
        is_of_corpus = (
            (root / name).is_relative_to(corpus.root) if holds_corpus else corpus.root == root and is_own(name)
        )
        if not is_of_corpus and name != SUB_INDEX and not name.lower().endswith(_LISTS):
            yield name


def _text(path: Path) -> str:
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open("rb") as file:
        head = file.read(4096)
        if head.startswith(b"%PDF") or not looks_like_text(head):
            return ""
        content = head + file.read(_MOST_BYTES)
        if file.read(1):
            raise LitgitError("too large")
    return decode(content).text
