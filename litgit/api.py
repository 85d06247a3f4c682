"""litgit as a library. These names stay working from release to release; the modules behind them may move."""

from litgit.checks.problem import Problem
from litgit.checks.snapshots import CheckReport
from litgit.checks.targets import check_corpus
from litgit.convert.document import ReadOptions
from litgit.convert.programs import optional_programs
from litgit.corpus.corpus import Corpus, open_corpus
from litgit.corpus.creating import InitReport, init_corpus
from litgit.corpus.reading import Contents, Piece, SourceText
from litgit.corpus.record import Record
from litgit.corpus.sources import Listing, Source, SourceDetails, list_sources, show_source
from litgit.corpus.writer import Outcome, finish_commits
from litgit.errors import LitgitError, NotFoundError
from litgit.git.hooks import HookStatus, hook_status, install_hooks, uninstall_hooks
from litgit.importing.auditing import AuditItem, audit_sources
from litgit.importing.decision import ImportItem
from litgit.importing.importer import ImportReport, import_files
from litgit.importing.options import ImportOptions
from litgit.importing.overrides import Proposal, Verdict
from litgit.importing.reconverting import ConvertItem, ConvertOptions, ConvertReport, convert_sources
from litgit.importing.relinking import RelinkReport, relink_originals
from litgit.importing.scanning import ScanReport, scan_folder
from litgit.search.finding import Finder, FindResult
from litgit.search.locating import Hit
from litgit.status import CorpusStatus, corpus_status
from litgit.text.folding import fold
from litgit.text.structure import Section
from litgit.text.tokens import estimate_tokens

__all__ = [
    "AuditItem",
    "CheckReport",
    "Contents",
    "ConvertItem",
    "ConvertOptions",
    "ConvertReport",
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
    "NotFoundError",
    "Outcome",
    "Piece",
    "Problem",
    "Proposal",
    "ReadOptions",
    "Record",
    "RelinkReport",
    "ScanReport",
    "Section",
    "Source",
    "SourceDetails",
    "SourceText",
    "Verdict",
    "audit_sources",
    "check_corpus",
    "convert_sources",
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
    "relink_originals",
    "scan_folder",
    "show_source",
    "uninstall_hooks",
]
