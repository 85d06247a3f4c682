from argparse import Namespace
from dataclasses import asdict

from litgit.cli.output import note, print_json, say, warn
from litgit.cli.prompting import saying_if_slow
from litgit.corpus.corpus import open_corpus
from litgit.duplicates.grouping import find_duplicates
from litgit.duplicates.report import DuplicateGroup, DuplicatesReport
from litgit.text.wording import counted

_MOST_CUTS_SHOWN = 5


def run(arguments: Namespace) -> int:
    with saying_if_slow("comparing the records"):
        report = find_duplicates(open_corpus(arguments.corpus))
    groups = [group for group in report.groups if group.certainty == "certain" or not arguments.certain]
    warn([f"{source.id} was not checked: {source.reason}. See `litgit check`." for source in report.unchecked])
    if arguments.json:
        listed = {"groups": list(map(asdict, groups)), "unchecked": list(map(asdict, report.unchecked))}
        print_json({**listed, "compared": report.compared, "cut": report.cut})
    else:
        for group in groups:
            _print_group(group, report)
        _sum_up(report, only_certain=arguments.certain)
    return 0 if groups else 1


def _print_group(group: DuplicateGroup, report: DuplicatesReport) -> None:
    say(f"{group.certainty}: {group.why}")
    width = max(map(len, group.ids))
    for source_id in group.ids:
        say(f"  {source_id:{width}}  {report.citations[source_id]}")
    say()


def _sum_up(report: DuplicatesReport, *, only_certain: bool) -> None:
    warn(report.cut[:_MOST_CUTS_SHOWN])
    if len(report.cut) > _MOST_CUTS_SHOWN:
        warn([f"the same goes for {counted(len(report.cut) - _MOST_CUTS_SHOWN, 'more set')}, which --json lists"])
    certain = sum(group.certainty == "certain" for group in report.groups)
    possible = len(report.groups) - certain
    found = f"{counted(certain, 'certain group')}, {possible:,} possible" if report.groups else "no duplicates found"
    hidden = " (not shown)" if only_certain and possible else ""
    unchecked = f"; {len(report.unchecked):,} not checked" if report.unchecked else ""
    say(f"Compared {counted(report.compared, 'source')}: {found}{hidden}{unchecked}.")
    if certain:
        note("`litgit merge --certain` merges the certain groups, each into its first source.")
    if possible and not only_certain:
        note("Merge a possible group with `litgit merge`, or keep it apart with `distinct_from` in a record.")
