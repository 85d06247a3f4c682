"""Every format of bibliography. A new one needs a module with its reader or writer, and a row in `FORMATS`."""

from typing import NamedTuple

_HERE = "litgit.bibliography"


class Format(NamedTuple):
    """Its functions are named as `module:function`, so that each is loaded only when a file needs it."""

    title: str
    suffixes: tuple[str, ...] = ()
    reader: str | None = None  # from a text to a `Bibliography`
    writer: str | None = None  # from a list of `BibEntry` to `Written`
    signature: str | None = None  # a pattern with which only its files start; it decides whatever their names
    limits_nesting: bool = False  # its reader also takes `limits.nesting`
    takes_macros: bool = False  # its writer also takes the names of the user's LaTeX commands


_BIBTEX = Format(
    "BibTeX",
    (".bib", ".bibtex"),
    reader=f"{_HERE}.bibtex.reading:read_bibtex",
    writer=f"{_HERE}.bibtex.writing:write_bibtex",
    limits_nesting=True,
    takes_macros=True,
)

# The keys are what `export --format` takes.
FORMATS = {
    "bibtex": _BIBTEX,
    "biblatex": _BIBTEX._replace(
        title="BibLaTeX", suffixes=(".biblatex",), writer=f"{_HERE}.bibtex.writing:write_biblatex"
    ),
    "csl-json": Format(
        "CSL-JSON",
        (".json", ".csljson"),
        reader=f"{_HERE}.csl.reading:read_csl",
        writer=f"{_HERE}.csl.writing:write_csl",
        limits_nesting=True,
    ),
    "ris": Format("RIS", (".ris",), reader=f"{_HERE}.ris.reading:read_ris", writer=f"{_HERE}.ris.writing:write_ris"),
    "csv": Format(
        "CSV", (".csv",), reader=f"{_HERE}.tables.reading:read_table", writer=f"{_HERE}.tables.writing:write_csv"
    ),
    "tsv": Format("TSV", (".tsv", ".tab"), reader=f"{_HERE}.tables.reading:read_table"),
    "better-bibtex": Format(
        "Better BibTeX JSON", reader=f"{_HERE}.zotero.better_bibtex:read_better_bibtex", limits_nesting=True
    ),
    "medline": Format("MEDLINE", (".nbib", ".medline"), reader=f"{_HERE}.medline:read_medline"),
    "wos": Format("Web of Science text", (".ciw", ".isi"), reader=f"{_HERE}.wos:read_wos"),
    "wos-table": Format(
        "Web of Science tables", reader=f"{_HERE}.wos:read_wos_table", signature=r"\s*PT\t(?:[A-Z][A-Z\d]\t)*TI\t"
    ),
}
# A database with files around it, which is read from its path and not from a text.
ZOTERO = "zotero"


def titles_read() -> list[str]:
    return [*(format_.title for format_ in FORMATS.values() if format_.reader), "Zotero's library"]
