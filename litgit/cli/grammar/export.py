from argparse import ArgumentParser

from litgit.cli.options.common import add_project, add_words
from litgit.cli.options.filters import add_filters
from litgit.exporting.formats import ALL_FORMATS

DETAILS = (
    "Writes BibTeX, BibLaTeX, CSL-JSON, RIS or CSV. "
    "Exporting again gives the same bytes. The exit status is 1 if a cited key is unknown "
    "or a record is unreadable; the rest is still written."
)
EXAMPLES = (
    "-o references.bib",
    "--cited-in paper.tex --format biblatex -o paper.bib",
    "--cited-in paper.tex --format biblatex -o paper.bib --check",
    "--tag thesis --year 2010- --format csv",
    "-o older/index.json",
    "--format bibmap",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_words(parser)
    formats = f"{', '.join(ALL_FORMATS)} (default: by the name of -o, or bibtex)"
    parser.add_argument("--format", "--to", choices=ALL_FORMATS, metavar="FORMAT", help=formats)
    parser.add_argument("-o", "--output", metavar="FILE", help="write this file, not standard output")
    cited = "only what these cite: .tex, .aux, .bcf, .bbl, Markdown, Quarto, Typst or Org"
    parser.add_argument("--cited-in", nargs="+", action="extend", metavar="FILE", help=cited)
    macro = "a LaTeX command of your own that records use; it would be written as text"
    parser.add_argument("--macro", action="append", metavar="NAME", help=macro)
    add_project(parser)
    former = parser.add_mutually_exclusive_group()
    aliases = "also write each entry under its former keys and ids"
    former.add_argument("--aliases", action="store_const", const=True, help=aliases)
    no_aliases = "leave out former keys, even those that the file of -o has"
    former.add_argument("--no-aliases", dest="aliases", action="store_const", const=False, help=no_aliases)
    local = "with index.json, also write the texts that may not be shared; in MANIFEST.tsv, measure them"
    parser.add_argument("--with-local", action="store_true", help=local)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing, and fail if the file of -o is stale")
    mode.add_argument("--force", action="store_true", help="overwrite a file that is no earlier export of this corpus")
    add_filters(parser)
