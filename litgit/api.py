"""litgit as a library. These names stay working from release to release; the modules behind them may move."""

from litgit.checks.problem import Problem
from litgit.checks.snapshots import CheckReport
from litgit.checks.targets import check_corpus
from litgit.convert.programs import optional_programs
from litgit.corpus.corpus import Corpus, open_corpus
from litgit.corpus.creating import InitReport, init_corpus
from litgit.corpus.record import Record
from litgit.corpus.sources import Listing, Source, SourceDetails, list_sources, show_source
from litgit.corpus.writer import Outcome, finish_commits
from litgit.errors import LitgitError
from litgit.git.hooks import HookStatus, hook_status, install_hooks, uninstall_hooks
from litgit.importing.importer import ImportItem, ImportOptions, ImportReport, import_files
from litgit.importing.scanning import ScanReport, scan_folder
from litgit.search.finding import Finder, FindResult
from litgit.search.locating import Hit
from litgit.status import CorpusStatus, corpus_status
from litgit.text.folding import fold
from litgit.text.tokens import estimate_tokens

__all__ = [
    "CheckReport",
    "Corpus",
    "CorpusStatus",
    "FindResult",
    "Finder",
    "Hit",
    "HookStatus",
    "ImportItem",
    "ImportOptions",
    "ImportReport",
    "InitReport",
    "Listing",
    "LitgitError",
    "Outcome",
    "Problem",
    "Record",
    "ScanReport",
    "Source",
    "SourceDetails",
    "check_corpus",
    "corpus_status",
    "estimate_tokens",
    "finish_commits",
    "fold",
    "hook_status",
    "import_files",
    "init_corpus",
    "install_hooks",
    "list_sources",
    "open_corpus",
    "optional_programs",
    "scan_folder",
    "show_source",
    "uninstall_hooks",
]
