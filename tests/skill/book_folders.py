"""Books that are folders, written for a test."""

from litgit.books.assembling import assemble_book
from litgit.corpus.settings import Limits
from litgit.text.structure import Structure


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def assembled(folder, files=(), **limits):
    return assemble_book(str(write_files(folder, dict(files))), limits=Limits(**limits))


def pages(*names):
    """Each with a title and a sentence of its own."""

    def page(name):
        title = name.rpartition(".")[0].upper()
        return (f"{title}\n{'=' * len(title)}" if name.endswith(".rst") else f"# {title}") + f"\n\nText of {name}.\n"

    return {name: page(name) for name in names}


def toctree(title, *entries):
    return f"{title}\n{'=' * len(title)}\n\n.. toctree::\n" + "".join(f"   {entry}\n" for entry in entries)


def order(book):
    return [" " * (entry.depth - 1) + (entry.path or f"[{entry.title}]") for entry in book.order]


def headings(book):
    return [f"{'#' * section.level} {section.title}" for section in Structure(book.text, "markdown").sections()]


def warned(book, *words):
    return any(all(word in warning for word in words) for warning in book.warnings)
