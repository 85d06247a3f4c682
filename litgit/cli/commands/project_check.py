import os
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from litgit.cli.commands.project import NO_SUB_INDEX
from litgit.cli.output import nearby, print_json, say
from litgit.cli.output.problems import count_errors, problem_line, status_of, tally_of
from litgit.corpus.corpus import Corpus, is_corpus, open_corpus
from litgit.errors import LitgitError
from litgit.project.checking import ProjectCheck, check_index, index_to_check
from litgit.project.subindex import SUB_INDEX, SubIndex
from litgit.text.wording import counted


def run(arguments: Namespace) -> int:
    named = None if arguments.corpus is None else open_corpus(arguments.corpus)
    checks = []
    for folder in dict.fromkeys(_folder(path, arguments.staged) for path in arguments.paths or ["."]):
        found = index_to_check(folder, staged=arguments.staged)
        if isinstance(found, SubIndex):
            found = check_index(named or _corpus_of(found), found, staged=arguments.staged)
        checks.append(found)
    problems = [p._replace(path=nearby(check.root / p.path)) for check in checks for p in check.problems]
    errors = count_errors(problems)
    if arguments.json:
        counts = {"errors": errors, "warnings": len(problems) - errors, "entries": sum(c.entries for c in checks)}
        gaps = [asdict(gap) for check in checks for gap in check.gaps]
        listed = [problem.as_json() for problem in problems]
        print_json({"problems": listed, **counts, "gaps": gaps, "sub_indexes": sum(c.has_index for c in checks)})
    else:
        for problem in problems:
            say(problem_line(problem))
        for check in () if arguments.quiet else checks:
            say(_summary(check, arguments.staged))
    return status_of(problems, arguments.strict)


def _folder(path: str, staged: bool) -> Path:
    given = Path(path).absolute()
    if given.as_posix().endswith(f"/{SUB_INDEX}") and (staged or os.path.lexists(given)):
        return given.parent.parent
    if not given.is_dir():
        raise LitgitError(f"{path} is neither a folder nor a project's {SUB_INDEX}")
    return given


def _corpus_of(index: SubIndex) -> Corpus:
    """A sub-index that was named or staged may have another `literature_dir` than the one around here."""
    named = index.setting("literature_dir")
    is_inside_one = any(map(is_corpus, (Path.cwd(), *Path.cwd().parents)))
    if named and not (is_inside_one or os.environ.get("LITGIT_CORPUS") or os.environ.get("LIT_CORPUS")):
        return open_corpus(index.root / os.path.expanduser(named))
    return open_corpus()


def _summary(check: ProjectCheck, staged: bool) -> str:
    if not check.has_index:
        return f"{NO_SUB_INDEX}{' staged' * staged}, so there is nothing to check."
    expected = sum(gap.expected for gap in check.gaps)
    line = f"{counted(check.entries, 'entry', 'entries')} checked: {tally_of(check.problems)}."
    if check.gaps:
        line += f" Gaps in search: {expected:,} expected, {len(check.gaps) - expected:,} unexpected."
    if staged and check.corpus_as == "work tree":
        line += " The corpus is no part of this commit, so it was read as it is on disk."
    return line
