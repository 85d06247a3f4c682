import contextlib
import os
import shutil
import signal
import subprocess
import sys
from argparse import Namespace

from litgit.cli.commands import corpus_to_write
from litgit.cli.output import nearby, note, say
from litgit.cli.output.outcomes import conclude, fields_as_json, shown_value
from litgit.cli.prompting import ask, can_prompt
from litgit.corpus.corpus import Corpus
from litgit.editing.drafts import Draft, finish_draft, open_draft
from litgit.editing.records import EditReport, FieldEdit, edit_source
from litgit.editing.workspace import InvalidEditError
from litgit.errors import LitgitError
from litgit.system import find_shell, split_command


def run(arguments: Namespace) -> int:
    corpus = corpus_to_write(arguments)
    edits = [FieldEdit(*edit) for edit in arguments.edits]
    if edits and (arguments.notes or arguments.resume):
        raise LitgitError(
            "--notes and --resume open the editor, so they do not go with --set, --add, --drop or --unset"
        )
    if edits:
        options = {"force": arguments.force, "dry_run": arguments.dry_run}
        report = edit_source(corpus, arguments.source, edits, **options, notify=note)
    else:
        report = _in_the_editor(corpus, arguments)
    if not arguments.json:
        for key, (before, after) in report.fields.items():
            say(f"{key}: {shown_value(before)} -> {shown_value(after)}")
        if not report.plan.changes:
            say(f"{report.id} is unchanged.")
    answer = {"id": report.id, "changed": bool(report.plan.changes), "fields": fields_as_json(report.fields)}
    return conclude(arguments, report.plan, report.outcome, answer)


def _in_the_editor(corpus: Corpus, arguments: Namespace) -> EditReport:
    editor = _editor(corpus)
    draft = open_draft(corpus, arguments.source, notes=arguments.notes, resume=arguments.resume)
    try:
        while True:
            _open(editor, draft)
            try:
                return finish_draft(corpus, draft, dry_run=arguments.dry_run, notify=note)
            except InvalidEditError as error:
                if not can_prompt():
                    raise
                note(f"litgit: {error}")
                if ask("Open it again? [Y/n]").lower() not in ("", "y", "yes"):
                    raise LitgitError("nothing was changed") from None
    finally:
        if draft.is_changed:
            again = f"litgit edit {draft.source_id}{' --notes' if arguments.notes else ''} --resume"
            note(f"Your edit is kept in {nearby(draft.file)}\nWhile the file stays as it is, `{again}` opens it again.")
        else:
            draft.discard()


def _editor(corpus: Corpus) -> str:
    named = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    # The one that git falls back on would wait for ever without a terminal.
    is_chosen = os.environ.get("GIT_EDITOR") or corpus.repository.ask("config", "core.editor")
    editor = named or (corpus.repository.ask("var", "GIT_EDITOR") if is_chosen or can_prompt() else None)
    if not editor:
        raise LitgitError("there is no editor to open. Set $EDITOR, or give the change with --set FIELD=VALUE.")
    return editor


def _editor_command(editor: str) -> list[str]:
    """As with git, the editor is a shell command. Without a shell it can still be a program and its arguments."""
    if shell := find_shell():
        return [shell, "-c", f'{editor} "$@"', editor]
    with contextlib.suppress(ValueError):  # a quotation mark is not closed, or there is no word
        name, *words = split_command(editor)
        if program := shutil.which(name):
            return [program, *words]
    raise LitgitError(f"the editor ({editor}) is not a program on the PATH, and there is no `sh` to run it with")


def _open(editor: str, draft: Draft) -> None:
    # Ctrl-C is the editor's own business.
    handler = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        command = [*_editor_command(editor), str(draft.file)]
        status = subprocess.run(command, stdout=None if sys.stdout.isatty() else sys.stderr).returncode
    finally:
        signal.signal(signal.SIGINT, handler)
    if status:
        raise LitgitError(f"the editor ({editor}) ended with status {status}, so nothing was changed")
