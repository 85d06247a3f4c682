"""A repository with a shape of its own: where it keeps its files, what it calls them, and where it links them."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from litgit.errors import LitgitError
from litgit.libraries.layout import LEDGER, MASTER, REFERENCES, Library, library_at
from litgit.libraries.markdown import Markdown
from litgit.skill.markdown.linking import Trigger, files_in, names_file, with_link
from litgit.skill.naming import title_of, words_of

_NOT_A_BOOK = re.compile(
    r"(?:readme(?:[._-][\w-]{2,5})?|skill|agents|claude|changelog|notice|licen[cs]e|contributing|_?index|topic-index"
    r"|summary)\.md",
    re.IGNORECASE,
)
_TEMPLATE = re.compile(r"[_.]?(?:(?:book|reference|module|note|source)[._-])?template(?:[._-]\w+)?\.md", re.IGNORECASE)
_LISTING = re.compile(r"(?:readme|agents|_?index|summary)\.md", re.IGNORECASE)
_PLAIN_FOLDER = re.compile(r"(?:[A-Za-z0-9_][\w.-]*/)*")
_NUMBER = re.compile(r"(\d{1,3})([-_.])")
_AUTHOR_IN_TITLE = re.compile(r".*(?: [—–-] | by )(.+)")


@dataclass(frozen=True)
class HouseStyle:
    """What a folder's files show of how the next one should be named and listed. They are its fellows.

    `folder` is empty or ends in a slash. It and the keys of `fellows` are relative to the skill's root.
    """

    library: Library
    folder: str
    fellows: Mapping[str, str]  # the files that are there, with their text

    @property
    def stems(self) -> list[str]:
        return [_unnumbered(PurePosixPath(path).stem) for path in self.fellows]

    @property
    def prefix(self) -> str:
        """Such as `book-`, where most names open with it."""
        openings = Counter(found[0] for stem in self.stems if (found := re.match(r"[A-Za-z]+[-_]", stem)))
        opening, count = next(iter(openings.most_common(1)), ("", 0))
        is_usual = count > max(1, len(self.stems) * 0.6) or (opening == "reference-" and count * 2 >= len(self.stems))
        return opening if is_usual else ""

    @property
    def slugs(self) -> set[str]:
        return {"-".join(words_of(stem.removeprefix(self.prefix))) for stem in self.stems}

    @property
    def names_authors(self) -> bool:
        """Whether the names open with an author, as far as the files' titles tell."""
        firsts = [words_of(stem.removeprefix(self.prefix))[:1] for stem in self.stems]
        bylines = [_AUTHOR_IN_TITLE.match(title_of(text)) for text in self.fellows.values()]
        do_so = [bool(first and by and first[0] in words_of(by[1])) for first, by in zip(firsts, bylines, strict=True)]
        return self.prefix == "reference-" or is_usual(do_so)

    def path_for(self, slug: str) -> str:
        stems = [stem.removeprefix(self.prefix) for stem in self.stems]
        joint = "_" if sum("_" in stem for stem in stems) > sum("-" in stem for stem in stems) else "-"
        name = (slug.title() if is_usual([stem[:1].isupper() for stem in stems]) else slug).replace("-", joint)
        numbers = [found for path in self.fellows if (found := _NUMBER.match(PurePosixPath(path).name))]
        number = ""
        if len(numbers) * 2 > len(stems):
            last = max(numbers, key=lambda found: int(found[1]))
            number = f"{int(last[1]) + 1:0{len(last[1])}}{last[2]}"
        return f"{self.folder}{number}{self.prefix}{name}.md"

    def template_path(self) -> str | None:
        """Relative to the project. The nearest one."""
        root, project = self.library.root, self.library.project
        for folder in (root / self.folder, root, project):
            found = [file for file in _markdown_in(folder) if _TEMPLATE.fullmatch(file.name)]
            kept = [file for name in ("templates", "_templates") for file in _markdown_in(folder / name)]
            found += (
                kept if len(kept) == 1 else [f for f in kept if re.search("book|ref|module", f.name, re.IGNORECASE)]
            )
            if found:
                return found[0].relative_to(project).as_posix()
        return None

    def listings(self) -> list[str]:
        """The files other than SKILL.md that may list the fellows, relative to the project. A changelog is history."""
        folders = dict.fromkeys((self.library.project, self.library.root, self.library.root / self.folder))
        files = (file for folder in folders for file in _markdown_in(folder) if _LISTING.fullmatch(file.name))
        return [file.relative_to(self.library.project).as_posix() for file in files]


def is_usual(answers: Collection[bool]) -> bool:
    return sum(answers) * 2 > len(answers)


def library_around(folder: Path) -> Library:
    """The skill that holds this folder, or else the repository that does, or else the folder itself."""
    folder = folder.resolve()
    if not folder.is_dir():
        raise LitgitError(f"{folder} is not a folder. --into takes a repository, or its folder of references.")
    for place in (folder, *folder.parents):
        if library := library_at(place):
            return library
        if os.path.lexists(place / ".git"):
            return Library(place, place)
    return Library(folder, folder)


def house_in(library: Library, into: Path, without: str = "") -> HouseStyle:
    """`into` is the folder of the files, or the repository. `without` is the name of a file to overlook."""
    into = into.resolve()
    if into in (library.project, library.root):
        into = _likeliest_folder(library)
    if not into.is_dir() or not into.is_relative_to(library.root):
        raise LitgitError(f"{into} is no folder within {library.root}, so no link from there could lead to it.")
    folder = "".join(f"{part}/" for part in into.relative_to(library.root).parts)
    if not _PLAIN_FOLDER.fullmatch(folder):
        raise LitgitError(f"a link cannot plainly name {into}. Use a folder of letters, digits and hyphens.")
    return house_at(library, folder, without)


def house_at(library: Library, folder: str, without: str = "") -> HouseStyle:
    paths = [f"{folder}{file.name}" for file in _books_in(library.root / folder) if file.name != without]
    return HouseStyle(library, folder, {path: library.read(library.in_root(path)) or "" for path in paths})


def listed(house: HouseStyle, path: str, text: str, trigger: Trigger) -> str:
    """A listing at `path`, with the new file in its table or list of the fellows and in its drawing of the folder."""
    name, names = posixpath.basename(trigger.reference), {posixpath.basename(one) for one in house.fellows}
    link = posixpath.relpath(house.library.in_root(trigger.reference), posixpath.dirname(path) or ".")

    def is_fellow(named: str) -> bool:
        return posixpath.basename(named) in names

    document, least = Markdown(text), min(2, len(names)) or 1
    if not names_file("\n".join(document.prose), name):
        everywhere = range(len(document.lines))
        text = with_link(document, trigger._replace(reference=link), everywhere, is_fellow, least=least) or text
    return _drawn(Markdown(text), name, is_fellow, len(names))


def _drawn(document: Markdown, name: str, is_fellow: Callable[[str], bool], fellows: int) -> str:
    """Only a drawing that shows most of them is kept up: another may be an example."""
    code = [at for at, line in enumerate(document.lines) if line.strip() and not document.prose[at]]
    shown = {
        at: re.fullmatch(r"([\s│├└─|`+*-]*[\w./-]*?)([\w.-]+\.md)(?:\s+[#←<].*)?", document.lines[at]) for at in code
    }
    found = {at: one for at, one in shown.items() if one and is_fellow(one[2])}
    if len(found) < max(2, fellows / 2) or any(one and one[2] == name for one in shown.values()):
        return document.text
    at, lines = max(found), list(document.lines)
    lines[at : at + 1] = [lines[at].replace("└", "├", 1).replace("`--", "|--", 1), f"{found[at][1]}{name}"]
    return "\n".join(lines) + "\n"


def _likeliest_folder(library: Library) -> Path:
    """That whose files its front pages name most often, or else that with the most."""
    pages = [library.in_root(MASTER), "README.md"]
    named = {posixpath.basename(name) for page in pages for name in files_in(library.read(page) or "")}
    books = {folder: _books_in(folder) for folder in _folders(library.root)}
    ranks = {
        folder: (sum(file.name in named for file in files), folder.name == REFERENCES, len(files))
        for folder, files in books.items()
    }
    return max(ranks, key=ranks.__getitem__)


def _folders(root: Path) -> Iterator[Path]:
    for place, inner, _ in os.walk(root):
        is_deep = len(Path(place).relative_to(root).parts) >= 3
        skipped = (LEDGER, "node_modules", "templates", "_templates")
        inner[:] = [] if is_deep else sorted(name for name in inner if name[0] != "." and name not in skipped)
        yield Path(place)


def _markdown_in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("*.md") if file.is_file() and not file.is_symlink())


def _books_in(folder: Path) -> list[Path]:
    return [f for f in _markdown_in(folder) if not _NOT_A_BOOK.fullmatch(f.name) and not _TEMPLATE.fullmatch(f.name)]


def _unnumbered(stem: str) -> str:
    found = _NUMBER.match(stem)
    return stem[found.end() :] if found else stem
