from argparse import Namespace
from pathlib import Path

from litgit.cli.commands.hooks import hooks_as_json
from litgit.cli.commands.import_ import import_with_progress
from litgit.cli.inputs.reading import read_options
from litgit.cli.output import nearby, note, print_json, say
from litgit.cli.output.imports import exit_status, items_as_json, print_items
from litgit.cli.output.outcomes import note_unfinished, outcome_as_json, print_commits
from litgit.corpus.writes.creating import InitReport, init_corpus
from litgit.corpus.writes.outcome import Outcome
from litgit.corpus.writes.plan import Plan
from litgit.errors import LitgitError
from litgit.importing.moving_in.recognising import require_outside_old_folders
from litgit.importing.options import ImportOptions
from litgit.importing.report import ImportReport
from litgit.review.workflows import add_workflow, pinned_source


def run(arguments: Namespace) -> int:
    if arguments.folder and arguments.corpus:
        raise LitgitError("give the folder once: as DIR, or with --corpus")
    if arguments.install_from is not None:
        if not arguments.ci:
            raise LitgitError("--install-from needs --ci")
        pinned_source(arguments.install_from)  # refuses a wrong one before anything is made
    paper = (arguments.paper_bib, arguments.cited_from)
    if any(paper):
        from litgit.expand.queue.own_paper import remember_paper, require_readable

        require_readable(*paper)
    folder = arguments.folder or arguments.corpus or "."
    require_outside_old_folders(Path(folder).expanduser(), arguments.paths or ())
    made = init_corpus(folder, arguments.name, note, local_texts=arguments.local_texts)
    if not arguments.json:
        _print_made(made)
    outcome, ci = _add_ci(arguments, made) if arguments.ci else (made.outcome, None)
    if any(paper):
        named = remember_paper(made.corpus, *paper, commit=not outcome.failure, notify=note)
        outcome = _joined(outcome, named)
        if not arguments.json:
            say("`litgit expand rank` will leave out what your paper cites.")
            print_commits(named)
    imported, status = ImportReport([], Plan()), 2 if outcome.failure else 0
    if arguments.paths:
        if outcome.failure:
            note("The first commit failed, as is told below. The import goes on, and its commit waits.")
        # A second try at a commit that has just failed would only fail again, perhaps slowly.
        options = ImportOptions(copy=arguments.copy, commit=not outcome.failure, reading=read_options(arguments))
        imported = import_with_progress(made.corpus, arguments.paths, options, offline=arguments.offline)
        outcome, status = _joined(outcome, imported.outcome), status or exit_status(imported)
        if not arguments.json:
            print_items(imported)
            print_commits(imported.outcome)
    if arguments.json:
        about = {"corpus": str(made.corpus.root), "name": made.corpus.name, "created": made.is_new}
        files = {"new_repository": made.new_repository, "written": made.written, "kept": made.kept, "ci": ci}
        rest = {"hooks": hooks_as_json(made.hooks), **items_as_json(imported), **outcome_as_json(outcome)}
        print_json({**about, **files, **rest})
    note_unfinished(outcome)
    return status


def _add_ci(arguments: Namespace, made: InitReport) -> tuple[Outcome, dict[str, object]]:
    can_commit = not made.outcome.failure
    added = add_workflow(made.corpus, arguments.ci, arguments.install_from, commit=can_commit, notify=note)
    if not arguments.json:
        for path in added.written:
            say(f"Wrote {nearby(made.corpus.repository.root / path)}.")
        for path in added.kept:
            say(f"Kept your {path} as it is.")
        print_commits(added.outcome)
    facts = {key: getattr(added, key) for key in ("path", "install_from", "written", "kept")}
    return _joined(made.outcome, added.outcome), facts


def _print_made(made: InitReport) -> None:
    place = "this folder" if (folder := nearby(made.corpus.root)) == "." else folder
    if made.is_new:
        home = "a new git repository" if made.new_repository else f"the repository {made.corpus.repository.root}"
        say(f'Made the corpus "{made.corpus.name}" in {place}, in {home}.')
    else:
        say(f'There is already a corpus in {place}: "{made.corpus.name}".')
    for path in made.kept:
        say(f"Kept your {path} as it is.")
    if made.hooks.active:
        chained = " The hook that was there before still runs." if any(h.chained for h in made.hooks.hooks) else ""
        say(f"Every commit is checked.{chained}")
    print_commits(made.outcome)


def _joined(first: Outcome, second: Outcome) -> Outcome:
    warnings = list(dict.fromkeys(first.warnings + second.warnings))
    return Outcome(first.commits + second.commits, second.pending, first.failure or second.failure, warnings)
