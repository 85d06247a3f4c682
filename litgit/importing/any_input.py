"""`litgit import` in full: files, identifiers and addresses. Nothing of the network is loaded unless it is needed."""

import os
from collections.abc import Sequence
from dataclasses import replace

from litgit.corpus.corpus import Corpus
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.errors import LitgitError
from litgit.fetching.identifiers import Identifier
from litgit.importing.batches import Progress
from litgit.importing.importer import import_inputs
from litgit.importing.inputs import InputFile, gather_with_identifiers
from litgit.importing.moving_in.recognising import move_in_if_old
from litgit.importing.options import ImportOptions
from litgit.importing.report import ImportReport


def import_any(
    corpus: Corpus,
    names: Sequence[str | os.PathLike[str]],
    options: ImportOptions | None = None,
    *,
    offline: bool = False,
    progress: Progress | None = None,
    notify: Notify = ignore,
) -> ImportReport:
    """As `import_files`, in one commit. A string that names no file may be an identifier or an address."""
    options = options or ImportOptions()
    if moved := move_in_if_old(corpus, names, options, progress=progress, notify=notify):
        return moved
    inputs = gather_with_identifiers(corpus, names)
    local = [one for one in inputs if not isinstance(one, Identifier)]
    has_identifiers, has_documents = len(local) < len(inputs), any(isinstance(one, InputFile) for one in local)
    if options.stub and has_documents and not has_identifiers:
        raise LitgitError("--stub is for identifiers and addresses, and none was given")
    is_set = options.lookup is None and corpus.settings.lookup and has_documents
    if not (has_identifiers or is_set or (options.lookup and has_documents)):
        return import_inputs(corpus, local, options, progress=progress, notify=notify)
    from litgit.importing.online.importing import import_online
    from litgit.services.hub import Services

    with Services(corpus, offline=offline, notify=notify) as services:
        if is_set and services.offline:
            notify("Offline, so no document is looked up. `litgit updates --fill` does that later.")
        options = replace(options, lookup=True) if is_set and not services.offline else options
        return import_online(corpus, services, inputs, options, progress)
