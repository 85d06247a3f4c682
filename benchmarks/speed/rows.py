"""Everything that run.py measures. A new row is a function and a line here."""

from collections.abc import Callable
from typing import NamedTuple

from benchmarks.speed import reading, searching, writing
from benchmarks.speed.workspace import Workspace
from benchmarks.timing import Result

# Ten times the corpus may cost twelve times the time.
GROWTH_ALLOWANCE = 1.2
MOST_MEGABYTES = 1000


class Row(NamedTuple):
    name: str
    measure: Callable[[Workspace], Result]
    work: str
    peer: str = ""
    target: float | None = None  # the highest ratio to the peer
    program: str = ""  # which the peer needs


# In the order of running: what builds a corpus or a cache comes before what uses it.
ROWS = (
    Row("first-import", writing.first_import, "importing every text, commit included"),
    Row("import-bib", writing.import_bibliography, "importing every entry of a `.bib`", "`git add` and `git commit`"),
    Row("first-find", searching.first_find, "`find`, with no caches"),
    Row("find", searching.find_present, "`find`, phrase present, filling the limit of 50 hits", "`rg -inF`", 1, "rg"),
    Row("find-rare", searching.find_rare, "`find`, phrase in one text, near matches sought", "`rg -inF`", 1, "rg"),
    Row("find-absent", searching.find_absent, "`find`, phrase absent, OCR tolerance on", "`rg -inF`", 3, "rg"),
    Row("find-changed", searching.find_after_a_change, "`find` after one text changed", "a warm `find`", 2),
    Row("first-search", searching.first_search, "`search`, with no caches"),
    Row("search", searching.search_warm, "`search`, warm", "`rg -inF`", 1, "rg"),
    Row("first-check", reading.first_check, "`check` of every text, with no caches"),
    Row("check", reading.check, "`check` of every text, warm"),
    Row("check-stubs", reading.check_stubs, "`check` of stubs, warm", "`papis doctor --all`", 1, "papis"),
    Row("list", reading.list_sources, "`list`", "`papis list --all`", 0.5, "papis"),
    Row("status", reading.status, "`status`"),
    Row("duplicates", reading.duplicates, "`duplicates`"),
    Row("export", reading.export, "`export`"),
    Row("report", reading.report, "`report`"),
    Row("review", reading.review, "`review` of the commit that added every text"),
    Row("commit", writing.commit_one_record, "`git commit` of one record, with the hook", "the same with no hook", 4),
    Row("import-one", writing.import_one_more, "importing one more paper", "`papis add --git`", 1, "papis"),
    Row("import-pdfs", writing.import_pdfs, "importing PDFs, commit included", "a `pdftotext` loop", 0.8, "pdftotext"),
    Row("help", reading.show_help, "`litgit --help`", "`python -c pass`", 5),
)
