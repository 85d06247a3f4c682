from argparse import ArgumentParser, BooleanOptionalAction

from litgit.cli.options.common import add_branch_and_local, add_dry_run, add_jobs, add_no_commit
from litgit.cli.options.originals import add_copy, add_reading

DETAILS = (
    "Reads PDF, DjVu, EPUB, DOCX, HTML, RTF, MOBI, AZW, AZW3, Markdown, reStructuredText, "
    "AsciiDoc and plain text; BibTeX, BibLaTeX, RIS, CSL-JSON, Better BibTeX JSON, MEDLINE, "
    "Web of Science, CSV and TSV; and Zotero's library.\n\n"
    "An entry supplies the record and its PDF the text, in either order. Importing again "
    "brings in what has changed, and keeps your edits.\n\n"
    "An identifier or a URL fetches the record and an open copy; with none, it leaves a stub. "
    "Importing files sends nothing anywhere, unless you ask with --lookup or the setting.\n\n"
    "Commits only the paths that it wrote: what you have staged stays staged. Originals "
    "are never moved or changed. A file that fails is named, and the rest go on."
)
EXAMPLES = (
    "paper.pdf",
    "refs.bib ~/papers",
    "10.1000/xyz arXiv:1706.03762 PMID:9500320",
    "~/Downloads/*.pdf --lookup",
    "--zotero --collection Thesis",
    "--zotero holm1998 lind2004",
    "~/papers 'notes/**/*.md' --dry-run",
    "new/ --branch add-tides",
    "scan.pdf --lang deu",
    "--as-book ~/src/handbook --dry-run --show-unreached",
    "ch3.pdf --type chapter --parent holm_1998 --pages 45-67",
)


def add_arguments(parser: ArgumentParser) -> None:
    paths = "a document, a bibliography, a folder or a glob; a DOI, arXiv:ID, PMID:N, PMCN or a URL"
    parser.add_argument("paths", nargs="*", metavar="PATH", help=paths)
    add_copy(parser)
    add_dry_run(parser, "convert and show the plan, but change nothing")
    add_no_commit(parser)
    parser.add_argument("--commit-each", action="store_true", help="make one commit for each source")
    add_branch_and_local(parser)
    parser.add_argument("--restore", action="store_true", help="bring back sources that were removed")
    prefer = "where both differ, keep what is here (ours) or take what is imported (theirs)"
    parser.add_argument("--prefer", choices=("ours", "theirs"), help=prefer)
    parser.add_argument("-v", "--verbose", action="store_true", help="list every entry of a long bibliography")
    parser.add_argument("--project", action="store_true", help="also list what is imported in this project's sub-index")
    parser.add_argument("--reason", metavar="TEXT", help="with --project, why the project needs it")
    add_jobs(parser)
    _add_services(parser)
    _add_bibliographies(parser)
    _add_books(parser)
    add_reading(parser)
    group = parser.add_argument_group("a document's record, in place of what litgit would propose")
    group.add_argument("--title", help="the title")
    group.add_argument("--author", action="append", metavar="NAME", help='as "Family, Given"; once for each author')
    group.add_argument("--year", type=int, help="the year of publication")
    group.add_argument("--type", metavar="TYPE", help="paper, book, chapter, thesis, report...")
    group.add_argument("--parent", metavar="SOURCE", help="the source that holds this one")
    group.add_argument("--pages", metavar="RANGE", help="its pages in that book or journal; the whole file is read")
    group.add_argument("-i", "--interactive", action="store_true", help="accept or edit each file's fields and chunks")


def _add_bibliographies(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("bibliographies and Zotero")
    zotero = "import from Zotero's data folder or an export (default: the usual place)"
    group.add_argument("--zotero", nargs="?", const="", metavar="PATH", help=zotero)
    group.add_argument("--zotero-base", metavar="DIR", help="the base directory of Zotero's linked files")
    group.add_argument("--collection", action="append", metavar="NAME", help="only this one, with its subcollections")
    group.add_argument("--tag", action="append", help="only entries with this tag or keyword")
    group.add_argument("--key", action="append", help="only the entry with this citation key or Zotero item key")
    group.add_argument("--no-attachments", action="store_true", help="make stubs, and convert no attached file")


def _add_services(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("asking the services")
    group.add_argument("--stub", action="store_true", help="of an identifier or URL, take the record and no text")
    lookup = "complete each document's record by its DOI or title, which are sent (default: `lookup` in litgit.json)"
    group.add_argument("--lookup", action=BooleanOptionalAction, help=lookup)


def _add_books(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("a book that is a site or a repository")
    as_book = "join the folder or git URL into one source, in the order that it declares"
    group.add_argument("--as-book", action="store_true", help=as_book)
    group.add_argument("--urls-from", metavar="FILE", help="join the pages at this file's addresses, one to a line")
    group.add_argument("--show-unreached", action="store_true", help="list the pages that the order leaves out")
