"""litgit as a library. These names stay working from release to release; the modules behind them may move.

Each name is loaded on first use, since all of them together take a second. To add one, import it and list it below.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from litgit.agent.installing import install_skills, installed_skills, uninstall_skills
    from litgit.bibliography.zotero.locating import NoLibraryError, locate_library
    from litgit.books.assembling import assemble_book, assemble_urls
    from litgit.books.model import Assembled
    from litgit.checks.explaining import Explanation, explain_code
    from litgit.checks.injection.any_files import scan_files
    from litgit.checks.problem import CheckReport, Problem
    from litgit.checks.skills.checking import check_library, record_validation
    from litgit.checks.skills.judging import LibraryReport
    from litgit.checks.targets import check_corpus
    from litgit.citing.checking import check_manuscript
    from litgit.citing.report import CiteReport
    from litgit.claims.citations import citation_line
    from litgit.claims.listing import FindingList, list_findings
    from litgit.claims.matching.quoted_text import QuoteCheck, QuotedText
    from litgit.claims.recording import HitReport, QuoteRefusedError, ReadingReport, record_hit, record_nothing
    from litgit.claims.searching.job import Brief, ClaimReport, search_claim
    from litgit.claims.verifying.job import VerifyReport, fix_quotes, verify_quotes
    from litgit.convert.document import ReadOptions
    from litgit.convert.programs import optional_programs
    from litgit.corpus.corpus import Corpus, HalfWrittenWarning, open_corpus
    from litgit.corpus.reading import Contents, Piece, SourceText
    from litgit.corpus.record import Record
    from litgit.corpus.retractions import retraction_of
    from litgit.corpus.selection import Selection, Years
    from litgit.corpus.sources import Listing, Source, SourceDetails, list_sources, show_source
    from litgit.corpus.writes.creating import InitReport, init_corpus
    from litgit.corpus.writes.finishing import finish_commits, recover
    from litgit.corpus.writes.outcome import Outcome
    from litgit.duplicates.grouping import find_duplicates
    from litgit.duplicates.report import DuplicateGroup, DuplicatesReport
    from litgit.editing.accepting import AcceptReport, accept_passages, accepted_passages
    from litgit.editing.drafts import Draft, finish_draft, open_draft
    from litgit.editing.merge.merging import MergeReport, merge_certain, merge_sources
    from litgit.editing.records import EditReport, FieldEdit, edit_source
    from litgit.editing.removing import RemoveReport, StillReferredToError, remove_sources
    from litgit.editing.renaming import RenameReport, rename_source
    from litgit.editing.undo.undoing import UndoReport, undo_last
    from litgit.editing.workspace import InvalidEditError
    from litgit.errors import LitgitError, NotFoundError
    from litgit.expand.candidates import Candidate, Edge, read_candidates
    from litgit.expand.harvest.harvesting import HarvestReport, harvest
    from litgit.expand.ingest.ingesting import IngestReport, ingest, retry_stubs
    from litgit.expand.queue.marking import Choice, MarkReport, mark_candidates, mark_tiers
    from litgit.expand.queue.own_paper import remember_paper
    from litgit.expand.queue.ranking import rank_candidates
    from litgit.expand.queue.report import RankOptions, RankReport
    from litgit.expand.queue.term_stats import TermStats, term_stats
    from litgit.expand.seeds.resolving import ResolveReport, resolve_seeds
    from litgit.expand.seeds.table import Seed, read_seeds
    from litgit.expand.standing import Standing, expansion_standing
    from litgit.expand.wanted.exporting import export_wanted
    from litgit.expand.wanted.listing import Wanted, WantedReport, list_wanted
    from litgit.expand.wanted.promoting import PromotionReport, promote_folder
    from litgit.exporting.exporter import export_sources
    from litgit.exporting.options import ExportOptions
    from litgit.exporting.report import ExportReport
    from litgit.git.hooks import HookStatus, hook_status, install_hooks, uninstall_hooks
    from litgit.importing.any_input import import_any
    from litgit.importing.decision import ImportItem
    from litgit.importing.entries.browsing import BrowseResult, Browsing, browse
    from litgit.importing.importer import import_files
    from litgit.importing.joined_books import import_book
    from litgit.importing.new_files import ScanReport, scan_folder
    from litgit.importing.online.filling import FillReport, fill_records
    from litgit.importing.options import ImportOptions
    from litgit.importing.originals.auditing import AuditItem, audit_sources
    from litgit.importing.originals.reconverting import ConvertItem, ConvertOptions, ConvertReport, convert_sources
    from litgit.importing.originals.relinking import RelinkReport, relink_originals
    from litgit.importing.records.overrides import Proposal, Verdict
    from litgit.importing.report import BibliographyReport, ImportReport
    from litgit.knowledge.preparing import PrepareReport, prepare_corpus
    from litgit.knowledge.traditions import traditions_of
    from litgit.libraries.book_reading import book_text
    from litgit.libraries.layout import Library, open_library
    from litgit.libraries.reading_ledger import reading_report, record_read, resolve_question
    from litgit.models.choosing import open_model
    from litgit.models.model import Message, Model, ModelError, Reply
    from litgit.project.briefing import brief_project
    from litgit.project.changing import Addition, add_to_project, init_project, remove_from_project
    from litgit.project.checking import check_project
    from litgit.project.listing import list_project
    from litgit.project.suggesting import accept_proposal, suggest_sources
    from litgit.reconciling.arrivals import ArrivalsReport, check_arrivals
    from litgit.reconciling.driver import Reconciled, reconcile_files
    from litgit.repairing.fixing import RepairReport, repair_corpus
    from litgit.report.options import SiteOptions
    from litgit.report.site import write_report
    from litgit.review.for_people import as_markdown as review_as_markdown
    from litgit.review.for_people import as_text as review_as_text
    from litgit.review.for_programs import as_annotations as review_as_annotations
    from litgit.review.for_programs import as_sarif as review_as_sarif
    from litgit.review.locating import locate_reviewed
    from litgit.review.report import NewProblem, Review, SourceChange
    from litgit.review.reviewing import review_change
    from litgit.review.workflows import WorkflowReport, add_workflow
    from litgit.search.phrases.finder import Finder, FindResult
    from litgit.search.phrases.guides import IndexFinder
    from litgit.search.phrases.locating import Hit
    from litgit.search.phrases.notes import NoteFinder, NoteHit
    from litgit.search.ranked.embedding import load_embedder
    from litgit.search.ranked.ranker import RankedHit, Ranker, SearchResult
    from litgit.services.failures import UnavailableError
    from litgit.services.hub import Services
    from litgit.sharing.listing import LocalListing, list_local_texts
    from litgit.sharing.moving import keep_local, share_texts
    from litgit.sharing.recording import record_texts
    from litgit.sharing.report import LocalReport
    from litgit.sharing.restoring import RestoreOptions, restore_imported, restore_texts
    from litgit.skill.book import Book, BookFailure
    from litgit.skill.cost import Prices
    from litgit.skill.drafting.assignments import standing_of as drafting_standing
    from litgit.skill.drafting.briefs import briefs_for
    from litgit.skill.drafting.job import DraftReport, draft_library
    from litgit.skill.evaluating.grading import grade_answers, plan_grades
    from litgit.skill.evaluating.predicting import answer_suite, plan_answers
    from litgit.skill.evaluating.report import EvaluationReport, evaluation_report
    from litgit.skill.evaluating.reviewing import review_grades, write_sheet
    from litgit.skill.evaluating.verifying import verify_runs
    from litgit.skill.inputs.extracting import ExtractReport, extract_books
    from litgit.skill.inputs.opening import open_books
    from litgit.skill.inputs.readable import readable_formats
    from litgit.skill.planning import LibraryPlan, plan_library
    from litgit.skill.scaffolding.adding import AddReport, add_book
    from litgit.skill.scaffolding.creating import NewReport, new_library
    from litgit.skill.standing import library_standing
    from litgit.status import CorpusStatus, corpus_status
    from litgit.text.folding import fold
    from litgit.text.injection import Flag
    from litgit.text.injection import scan as scan_text
    from litgit.text.structure import Section
    from litgit.text.tokens import estimate_tokens
    from litgit.text.uncluttering import unclutter
    from litgit.updates.checking import UpdatesReport, check_updates
    from litgit.viewing import locate_original, open_original
else:
    # Hidden from type checkers, which would otherwise accept any misspelt name.
    import ast
    from functools import cache
    from importlib import import_module

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'litgit.api' has no attribute {name!r}")
        module, own_name = _homes()[name]
        return getattr(import_module(module), own_name)

    def __dir__() -> list[str]:
        return list(__all__)

    @cache
    def _homes() -> dict[str, tuple[str, str]]:
        """Each name's module, and its name there. They are read off the imports above, so there is no second list."""
        nodes = ast.walk(ast.parse(__spec__.loader.get_source(__name__)))
        imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
        return {alias.asname or alias.name: (node.module, alias.name) for node in imports for alias in node.names}


__all__ = [
    "AcceptReport",
    "AddReport",
    "Addition",
    "ArrivalsReport",
    "Assembled",
    "AuditItem",
    "BibliographyReport",
    "Book",
    "BookFailure",
    "Brief",
    "BrowseResult",
    "Browsing",
    "Candidate",
    "CheckReport",
    "Choice",
    "CiteReport",
    "ClaimReport",
    "Contents",
    "ConvertItem",
    "ConvertOptions",
    "ConvertReport",
    "Corpus",
    "CorpusStatus",
    "Draft",
    "DraftReport",
    "DuplicateGroup",
    "DuplicatesReport",
    "Edge",
    "EditReport",
    "EvaluationReport",
    "Explanation",
    "ExportOptions",
    "ExportReport",
    "ExtractReport",
    "FieldEdit",
    "FillReport",
    "FindResult",
    "Finder",
    "FindingList",
    "Flag",
    "HalfWrittenWarning",
    "HarvestReport",
    "Hit",
    "HitReport",
    "HookStatus",
    "ImportItem",
    "ImportOptions",
    "ImportReport",
    "IndexFinder",
    "IngestReport",
    "InitReport",
    "InvalidEditError",
    "Library",
    "LibraryPlan",
    "LibraryReport",
    "Listing",
    "LitgitError",
    "LocalListing",
    "LocalReport",
    "MarkReport",
    "MergeReport",
    "Message",
    "Model",
    "ModelError",
    "NewProblem",
    "NewReport",
    "NoLibraryError",
    "NotFoundError",
    "NoteFinder",
    "NoteHit",
    "Outcome",
    "Piece",
    "PrepareReport",
    "Prices",
    "Problem",
    "PromotionReport",
    "Proposal",
    "QuoteCheck",
    "QuoteRefusedError",
    "QuotedText",
    "RankOptions",
    "RankReport",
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
    "Reply",
    "ResolveReport",
    "RestoreOptions",
    "Review",
    "ScanReport",
    "SearchResult",
    "Section",
    "Seed",
    "Selection",
    "Services",
    "SiteOptions",
    "Source",
    "SourceChange",
    "SourceDetails",
    "SourceText",
    "Standing",
    "StillReferredToError",
    "TermStats",
    "UnavailableError",
    "UndoReport",
    "UpdatesReport",
    "Verdict",
    "VerifyReport",
    "Wanted",
    "WantedReport",
    "WorkflowReport",
    "Years",
    "accept_passages",
    "accept_proposal",
    "accepted_passages",
    "add_book",
    "add_to_project",
    "add_workflow",
    "answer_suite",
    "assemble_book",
    "assemble_urls",
    "audit_sources",
    "book_text",
    "brief_project",
    "briefs_for",
    "browse",
    "check_arrivals",
    "check_corpus",
    "check_library",
    "check_manuscript",
    "check_project",
    "check_updates",
    "citation_line",
    "convert_sources",
    "corpus_status",
    "draft_library",
    "drafting_standing",
    "edit_source",
    "estimate_tokens",
    "evaluation_report",
    "expansion_standing",
    "explain_code",
    "export_sources",
    "export_wanted",
    "extract_books",
    "fill_records",
    "find_duplicates",
    "finish_commits",
    "finish_draft",
    "fix_quotes",
    "fold",
    "grade_answers",
    "harvest",
    "hook_status",
    "import_any",
    "import_book",
    "import_files",
    "ingest",
    "init_corpus",
    "init_project",
    "install_hooks",
    "install_skills",
    "installed_skills",
    "keep_local",
    "library_standing",
    "list_findings",
    "list_local_texts",
    "list_project",
    "list_sources",
    "list_wanted",
    "load_embedder",
    "locate_library",
    "locate_original",
    "locate_reviewed",
    "mark_candidates",
    "mark_tiers",
    "merge_certain",
    "merge_sources",
    "new_library",
    "open_books",
    "open_corpus",
    "open_draft",
    "open_library",
    "open_model",
    "open_original",
    "optional_programs",
    "plan_answers",
    "plan_grades",
    "plan_library",
    "prepare_corpus",
    "promote_folder",
    "rank_candidates",
    "read_candidates",
    "read_seeds",
    "readable_formats",
    "reading_report",
    "reconcile_files",
    "record_hit",
    "record_nothing",
    "record_read",
    "record_texts",
    "record_validation",
    "recover",
    "relink_originals",
    "remember_paper",
    "remove_from_project",
    "remove_sources",
    "rename_source",
    "repair_corpus",
    "resolve_question",
    "resolve_seeds",
    "restore_imported",
    "restore_texts",
    "retraction_of",
    "retry_stubs",
    "review_as_annotations",
    "review_as_markdown",
    "review_as_sarif",
    "review_as_text",
    "review_change",
    "review_grades",
    "scan_files",
    "scan_folder",
    "scan_text",
    "search_claim",
    "share_texts",
    "show_source",
    "suggest_sources",
    "term_stats",
    "traditions_of",
    "unclutter",
    "undo_last",
    "uninstall_hooks",
    "uninstall_skills",
    "verify_quotes",
    "verify_runs",
    "write_report",
    "write_sheet",
]
