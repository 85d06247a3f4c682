"""The injection scan over any files, each taken for one that an agent loads."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from litgit.checks.injection.flags import flags_in_file
from litgit.checks.injection.scanning import problem_of, unscanned
from litgit.checks.problem import Problem
from litgit.checks.rules import Rules, rules_of
from litgit.corpus.accepted import parse_accepted, standalone_file
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.corpus.layout import CACHE
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError, describe_os_error
from litgit.text.decoding import DecodingError
from litgit.text.injection import ScanTimeoutError

_NEVER_LOADED = (".git", CACHE)


def scan_files(paths: Sequence[str | os.PathLike[str]], corpus: Corpus | None = None) -> list[Problem]:
    """A folder stands for the files in it. Problems name them as they were given."""
    rules = rules_of(WorkTree(corpus)) if corpus else Rules()
    standalone = standalone_file()
    accepted = {
        *rules.accepted,
        *(parse_accepted(decode_text(standalone.read_bytes())) if standalone.is_file() else ()),
    }
    problems = []
    for path in dict.fromkeys(path for given in paths for path in _files(os.fspath(given))):
        try:
            if not os.path.isfile(path):
                problems.append(unscanned(path, "it is no regular file"))
            elif (size := os.path.getsize(path)) > rules.settings.limits.text_bytes:
                problems.append(unscanned(path, f"its {size:,} bytes are over the limit text_bytes"))
            else:
                flags = flags_in_file(path, Path(path).read_bytes())
                problems += [problem_of(path, flag, is_loaded=True) for flag in flags if flag.hash not in accepted]
        except OSError as error:
            problems.append(unscanned(path, describe_os_error(error)))
        except DecodingError as error:
            problems.append(unscanned(path, f"it {error}"))
        except ScanTimeoutError:
            problems.append(unscanned(path, "it ran out of time"))
    return list(rules.graded(problems))


def _files(given: str) -> Iterator[str]:
    if not os.path.lexists(given):
        raise LitgitError(f"{given} does not exist, so it cannot be scanned")
    if not os.path.isdir(given):
        yield given
    for folder, inner, names in os.walk(given):
        linked = [name for name in inner if os.path.islink(os.path.join(folder, name))]
        inner[:] = sorted(name for name in inner if name not in _NEVER_LOADED)
        yield from (os.path.join(folder, name) for name in sorted([*names, *linked]))
