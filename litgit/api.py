"""litgit as a library. These names stay working from release to release; the modules behind them may move."""

from litgit.bibliography.zotero.locating import NoLibraryError, locate_library
from litgit.checks.explaining import Explanation, explain_code
from litgit.checks.injection_files import scan_files
from litgit.checks.problem import Problem
from litgit.checks.snapshots import CheckReport
from litgit.checks.targets import check_corpus
from litgit.citing.checking import check_manuscript
from litgit.citing.report import CiteReport
from litgit.claims.citations import citation_line
from litgit.claims.listing import FindingList, list_findings
from litgit.claims.quoting import QuoteCheck, QuotedText
from litgit.claims.recording import HitReport, QuoteRefusedError, ReadingReport, record_hit, record_nothing
from litgit.claims.searching import Brief, ClaimReport, search_claim
from litgit.claims.verifying import VerifyReport, fix_quotes, verify_quotes
from litgit.convert.document import ReadOptions
from litgit.convert.programs import optional_programs
from litgit.corpus.corpus import Corpus, HalfWrittenWarning, open_corpus
from litgit.corpus.creating import InitReport, init_corpus
from litgit.corpus.outcome import Outcome
from litgit.corpus.reading import Contents, Piece, SourceText
from litgit.corpus.record import Record
from litgit.corpus.selection import Selection, Years
from litgit.corpus.sources import Listing, Source, SourceDetails, list_sources, show_source
from litgit.corpus.writer import finish_commits, recover
from litgit.duplicates.finding import find_duplicates
from litgit.duplicates.report import DuplicateGroup, DuplicatesReport
from litgit.editing.accepting import AcceptReport, accept_passages, accepted_passages
from litgit.editing.drafts import Draft, finish_draft, open_draft
from litgit.editing.merging import MergeReport, merge_certain, merge_sources
from litgit.editing.records import EditReport, FieldEdit, edit_source
from litgit.editing.removing import RemoveReport, StillReferredToError, remove_sources
from litgit.editing.renaming import RenameReport, rename_source
from litgit.editing.undoing import UndoReport, undo_last
from litgit.editing.workspace import InvalidEditError
from litgit.errors import LitgitError, NotFoundError
from litgit.exporting.exporter import ExportOptions, ExportReport, export_sources
from litgit.exporting.opening import locate_original, open_original
from litgit.git.hooks import HookStatus, hook_status, install_hooks, uninstall_hooks
from litgit.importing.auditing import AuditItem, audit_sources
from litgit.importing.bibliographies import BibliographyReport
from litgit.importing.browsing import BrowseResult, Browsing, browse
from litgit.importing.decision import ImportItem
from litgit.importing.importer import ImportReport, import_files
from litgit.importing.options import ImportOptions
from litgit.importing.overrides import Proposal, Verdict
from litgit.importing.reconverting import ConvertItem, ConvertOptions, ConvertReport, convert_sources
from litgit.importing.relinking import RelinkReport, relink_originals
from litgit.importing.scanning import ScanReport, scan_folder
from litgit.knowledge.preparing import PrepareReport, prepare_corpus
from litgit.knowledge.traditions import traditions_of
from litgit.reconciling.arrivals import ArrivalsReport, check_arrivals
from litgit.reconciling.driver import Reconciled, reconcile_files
from litgit.repairing.fixing import RepairReport, repair_corpus
from litgit.review.machines import as_annotations as review_as_annotations
from litgit.review.machines import as_sarif as review_as_sarif
from litgit.review.pages import as_markdown as review_as_markdown
from litgit.review.pages import as_text as review_as_text
from litgit.review.report import NewProblem, Review, SourceChange
from litgit.review.reviewing import review_change
from litgit.review.sides import locate_reviewed
from litgit.review.workflows import WorkflowReport, add_workflow
from litgit.search.embedding import load_embedder
from litgit.search.finding import Finder, FindResult
from litgit.search.guiding import IndexFinder
from litgit.search.locating import Hit
from litgit.search.notes import NoteFinder, NoteHit
from litgit.search.ranking import RankedHit, Ranker, SearchResult
from litgit.sharing.listing import LocalListing, list_local_texts
from litgit.sharing.moving import keep_local, share_texts
from litgit.sharing.outcomes import LocalReport
from litgit.sharing.recording import record_texts
from litgit.sharing.restoring import RestoreOptions, restore_imported, restore_texts
from litgit.status import CorpusStatus, corpus_status
from litgit.text.folding import fold
from litgit.text.injection import Flag
from litgit.text.injection import scan as scan_text
from litgit.text.structure import Section
from litgit.text.tokens import estimate_tokens

__all__ = [
    "AcceptReport",
    "ArrivalsReport",
    "AuditItem",
    "BibliographyReport",
    "Brief",
    "BrowseResult",
    "Browsing",
    "CheckReport",
    "CiteReport",
    "ClaimReport",
    "Contents",
    "ConvertItem",
    "ConvertOptions",
    "ConvertReport",
    "Corpus",
    "CorpusStatus",
    "Draft",
    "DuplicateGroup",
    "DuplicatesReport",
    "EditReport",
    "Explanation",
    "ExportOptions",
    "ExportReport",
    "FieldEdit",
    "FindResult",
    "Finder",
    "FindingList",
    "Flag",
    "HalfWrittenWarning",
    "Hit",
    "HitReport",
    "HookStatus",
    "ImportItem",
    "ImportOptions",
    "ImportReport",
    "IndexFinder",
    "InitReport",
    "InvalidEditError",
    "Listing",
    "LitgitError",
    "LocalListing",
    "LocalReport",
    "MergeReport",
    "NewProblem",
    "NoLibraryError",
    "NotFoundError",
    "NoteFinder",
    "NoteHit",
    "Outcome",
    "Piece",
    "PrepareReport",
    "Problem",
    "Proposal",
    "QuoteCheck",
    "QuoteRefusedError",
    "QuotedText",
    "RankedHit",
    "Ranker",
    "ReadOptions",
    "ReadingReport",
    "Reconciled",
    "Record",
    "RelinkReport",
    "RemoveReport",
    "RenameReport",
    "RepairReport",
    "RestoreOptions",
    "Review",
    "ScanReport",
    "SearchResult",
    "Section",
    "Selection",
    "Source",
    "SourceChange",
    "SourceDetails",
    "SourceText",
    "StillReferredToError",
    "UndoReport",
    "Verdict",
    "VerifyReport",
    "WorkflowReport",
    "Years",
    "accept_passages",
    "accepted_passages",
    "add_workflow",
    "audit_sources",
    "browse",
    "check_arrivals",
    "check_corpus",
    "check_manuscript",
    "citation_line",
    "convert_sources",
    "corpus_status",
    "edit_source",
    "estimate_tokens",
    "explain_code",
    "export_sources",
    "find_duplicates",
    "finish_commits",
    "finish_draft",
    "fix_quotes",
    "fold",
    "hook_status",
    "import_files",
    "init_corpus",
    "install_hooks",
    "keep_local",
    "list_findings",
    "list_local_texts",
    "list_sources",
    "load_embedder",
    "locate_library",
    "locate_original",
    "locate_reviewed",
    "merge_certain",
    "merge_sources",
    "open_corpus",
    "open_draft",
    "open_original",
    "optional_programs",
    "prepare_corpus",
    "reconcile_files",
    "record_hit",
    "record_nothing",
    "record_texts",
    "recover",
    "relink_originals",
    "remove_sources",
    "rename_source",
    "repair_corpus",
    "restore_imported",
    "restore_texts",
    "review_as_annotations",
    "review_as_markdown",
    "review_as_sarif",
    "review_as_text",
    "review_change",
    "scan_files",
    "scan_folder",
    "scan_text",
    "search_claim",
    "share_texts",
    "show_source",
    "traditions_of",
    "undo_last",
    "uninstall_hooks",
    "verify_quotes",
]
