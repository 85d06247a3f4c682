import json
import shlex
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from litgit.cli.output import print_json, say, warn
from litgit.corpus.corpus import Corpus, locate_corpus
from litgit.corpus.layout import record_path
from litgit.git.repository import find_repository
from litgit.reconciling.arrivals import ArrivalsReport, check_arrivals
from litgit.text.wording import counted, some_of

_MOST_SHOWN = 20


def run(arguments: Namespace) -> int:
    named = locate_corpus(arguments.corpus).root if arguments.corpus else None
    folder = named or Path.cwd()
    repository = find_repository(folder)
    is_merging = arguments.merging or bool(repository and repository.operation_under_way() == "merge")
    # The hook that follows a merge names the commit, and may run before git has tidied up.
    is_merging = is_merging and not arguments.since
    reports = check_arrivals(folder, arguments.since or ("HEAD" if is_merging else "ORIG_HEAD"))
    reports = [report for report in reports if named in (None, report.corpus.root)]
    found, arrived = any(r.twins or r.shared_keys for r in reports), sum(report.arrived for report in reports)
    unchecked = [source for report in reports for source in report.unchecked]
    if unchecked:
        warn([f"{some_of(unchecked)} could not be compared with the other sources. See `litgit check`."])
    if arguments.json:
        listed = {
            key: [{**asdict(one), "corpus": str(r.corpus.root)} for r in reports for one in getattr(r, key)]
            for key in ("twins", "shared_keys")
        }
        print_json({**listed, "arrived": arrived, "unchecked": unchecked})
    elif found:
        for report in reports:
            _tell_twins(report, is_merging)
            _tell_keys(report)
    elif not arguments.quiet:
        say(f"{counted(arrived, 'new or changed source')}: none is certainly there twice.")
    return int(found)


def _tell_twins(report: ArrivalsReport, is_merging: bool) -> None:
    for twins in report.twins[:_MOST_SHOWN]:
        say(f"litgit: {some_of(twins.ids)} {'are' if twins.certain else 'may be'} one work: {twins.why}")
    if not report.twins:
        return
    if is_merging and any(set(key.ids) <= set(twins.ids) for key in report.shared_keys for twins in report.twins):
        say("Their shared key stops this merge. Mend any other error, conclude the merge, and then make them one:")
        say("  git commit --no-verify --no-edit")
    else:
        say("To make them one, once the merge is concluded:" if is_merging else "To make them one:")
    for twins in report.twins[:_MOST_SHOWN]:
        say(f"  {_merge_line(report.corpus, twins.ids)}")
    if more := len(report.twins[_MOST_SHOWN:]):
        say(f"There {'is' if more == 1 else 'are'} {more:,} more. `litgit duplicates` lists all that are certain.")


def _merge_line(corpus: Corpus, ids: list[str]) -> str:
    where = ["--corpus", str(corpus.root)] if corpus.prefix else []
    return shlex.join(["litgit", "merge", *where, *(["--"] if any(id_.startswith("-") for id_ in ids) else []), *ids])


def _tell_keys(report: ArrivalsReport) -> None:
    keys = [key for key in report.shared_keys if not any(set(key.ids) <= set(twins.ids) for twins in report.twins)]
    for shared in keys[:_MOST_SHOWN]:
        path = report.corpus.prefix + record_path(shared.ids[-1])
        say(f'litgit: {some_of(shared.ids)} have the same key, "{shared.key}", and do not seem to be one work.')
        say(f"  Change it in one's record, such as {path}, and add this line there:")
        say(f'    "retired_keys": {json.dumps([shared.key], ensure_ascii=False)},')
        say("  Change it too in the manuscripts that mean that work. Then `git add` the files, and `git commit`.")
    if more := len(keys[_MOST_SHOWN:]):
        say(f"`litgit check` lists {counted(more, 'more shared key')}.")
