"""An export in one of the older formats, from the chosen sources to the files."""

from collections.abc import Callable

from litgit.errors import LitgitError
from litgit.exporting.destination import Destination
from litgit.exporting.formats import OLDER_FORMATS
from litgit.exporting.older.chosen import ChosenSources, Rendering
from litgit.exporting.older.corpus_map import write_corpus_map
from litgit.exporting.older.delivering import Delivery
from litgit.exporting.older.index import write_index
from litgit.exporting.older.tables import write_bibmap, write_manifest
from litgit.exporting.options import ExportOptions
from litgit.exporting.report import Differences, ExportedEntry, ExportProblem, ExportReport, FileState

_WRITERS: dict[str, Callable[[ChosenSources], Rendering]] = {
    "index-json": write_index,
    "bibmap": write_bibmap,
    "manifest": write_manifest,
    "corpus-map": write_corpus_map,
}


def export_older(
    chosen: ChosenSources, options: ExportOptions, destination: Destination | None, report: ExportReport
) -> None:
    """Fills in the report."""
    if report.format == "index-json" and destination is None:
        raise LitgitError("index.json comes with the texts and their chunks. Say where: -o FOLDER/index.json")
    if options.aliases or options.macros:
        report.warnings.append(f"--aliases and --macro change nothing in {OLDER_FORMATS[report.format]}")
    rendering = _WRITERS[report.format](chosen)
    report.text, report.warnings = rendering.text, report.warnings + chosen.warnings
    report.entries = [ExportedEntry(name, source) for source, name in rendering.names.items()]
    for source, reason in chosen.lacking.items():
        report.problems.append(ExportProblem("unreadable", f"{source} goes out without its text: {reason}"))
    if destination:
        delivery = Delivery(chosen.tree.corpus, destination, rendering.text, rendering.batches)
        report.output, report.warnings = str(destination.path), report.warnings + delivery.warnings
        report.state = _deliver(delivery, options, report, is_there=destination.content is not None)


def _deliver(delivery: Delivery, options: ExportOptions, report: ExportReport, *, is_there: bool) -> FileState:
    if (differences := delivery.differences()) == Differences():
        return "unchanged"
    if options.check:
        report.differences = differences if is_there else None
        return "stale" if is_there else "absent"
    if report.no_match:
        return "kept"
    if not options.force:
        delivery.require_nothing_lost()
    delivery.write()
    return "written"
