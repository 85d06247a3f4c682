"""The names that reading and writing share: of fields, of types, and of litgit's own extra fields."""

# For each of the record's fields, the names that it may have in a file. The first that is there is taken.
SLOTS = {
    "title": ("title",),
    "journal": ("journaltitle", "journal"),
    "journal_short": ("shortjournal", "journal-iso", "abbrev_source_title"),
    "booktitle": ("booktitle",),
    "series": ("series",),
    "edition": ("edition",),
    "volume": ("volume",),
    "number": ("number", "issue"),
    "pages": ("pages",),
    "publisher": ("publisher",),
    "address": ("address", "location"),
    "genre": ("type",),
    "isbn": ("isbn",),
    "issn": ("issn",),
    "pmid": ("pmid", "pubmed_id"),
    "pmcid": ("pmcid",),
    "accessed": ("urldate",),
    "language": ("language",),
    "note": ("note",),
    "abstract": ("abstract",),
}
ROLES = {"authors": "author", "editors": "editor", "translators": "translator"}
SUBTITLES = {"title": "subtitle", "booktitle": "booksubtitle", "journal": "journalsubtitle"}
# Who issues a thesis or a report stands where other works have their publisher.
ISSUERS = {"thesis": ("school", "institution", "publisher"), "report": ("institution", "school", "publisher")}
THESES = {"phdthesis": "PhD thesis", "mastersthesis": "Master's thesis"}
# BibLaTeX's words for the `type` field, which it translates.
GENRES = {
    "phdthesis": THESES["phdthesis"],
    "mathesis": THESES["mastersthesis"],
    "candthesis": "Candidate thesis",
    "techreport": "Technical report",
    "resreport": "Research report",
}

# `litgit-entry_type` holds the record's field, where the usual ones cannot say it exactly.
EXACT = "litgit-"
# `litgit-kept-NAME` holds, as text, the LaTeX of a field that could not be written as it came.
KEPT = "litgit-kept-"
# The fields that name other entries are kept under names that no program takes for a reference.
REFERENCES = {
    "crossref": "litgit-parent",
    "xref": "litgit-whole",
    "xdata": "litgit-data",
    "entryset": "litgit-members",
    "related": "litgit-see-also",
}

BIBLATEX_TYPES = frozenset(
    "article book mvbook inbook bookinbook suppbook booklet collection mvcollection incollection suppcollection "
    "dataset manual misc online patent periodical suppperiodical proceedings mvproceedings inproceedings reference "
    "mvreference inreference report set software thesis unpublished artwork audio commentary image jurisdiction "
    "legislation legal letter movie music performance review standard video".split()
)
BIBTEX_TYPES = {
    **{kind: kind for kind in "article book booklet inbook incollection inproceedings manual proceedings".split()},
    **dict.fromkeys(("mvbook", "collection", "mvcollection", "reference", "mvreference"), "book"),
    **dict.fromkeys(("bookinbook", "suppbook", "suppcollection", "inreference"), "incollection"),
    **dict.fromkeys(("review", "suppperiodical"), "article"),
    "mvproceedings": "proceedings",
    "unpublished": "unpublished",
    "report": "techreport",
    "thesis": "phdthesis",
}
