import shlex
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from litgit.agent.installing import AgentSkill, SkillsReport, installed_skills
from litgit.cli.output import NOTHING_CHANGED, nearby, print_json, say
from litgit.corpus.corpus import locate_corpus

_REMARKS = {"outdated": "this litgit has another text", "retired": "litgit no longer ships it"}


def run(arguments: Namespace) -> int:
    reports = installed_skills(arguments.folder, around=named_corpus(arguments))
    if arguments.json:
        print_json({"folders": [{"folder": str(r.folder), "skills": skills_as_json(r)} for r in reports]})
    else:
        for report in reports:
            _print(report)
    states = {skill.state for report in reports for skill in report.skills}
    return int(not states & {"current", "edited", "newer"} or bool(states & {"outdated", "retired", "blocked"}))


def named_corpus(arguments: Namespace) -> Path | None:
    """Only one that was named counts: a project's skills belong in the project, wherever its corpus is."""
    return None if arguments.corpus is None else locate_corpus(arguments.corpus).root


def skills_as_json(report: SkillsReport) -> list[dict[str, Any]]:
    return [
        {key: str(value) if isinstance(value, Path) else value for key, value in asdict(skill).items()}
        for skill in report.skills
    ]


def print_changes(report: SkillsReport, arguments: Namespace, verb: str) -> int:
    if arguments.json:
        print_json({"folder": str(report.folder), "skills": skills_as_json(report), "dry_run": report.dry_run})
        return int(not report.is_done)
    for skill in report.skills:
        say(f"{skill.action:10} {nearby(skill.path)}{_remark(skill)}")
    actions = {skill.action for skill in report.skills}
    if "kept" in actions:
        say(f"--force would {verb} what was kept, and leave a copy beside it.")
    if report.dry_run:
        say(NOTHING_CHANGED)
    elif actions - {"unchanged", "kept", "failed"}:
        say("Nothing was committed. An agent that is running may need a restart to see the change.")
    return int(not report.is_done)


def _remark(skill: AgentSkill) -> str:
    if skill.copy:
        return f"  (copy: {skill.copy.name})"
    return f"  ({skill.reason or skill.state})" if skill.action in ("unchanged", "kept", "failed") else ""


def _print(report: SkillsReport) -> None:
    say(f"{nearby(report.folder)}:")
    for skill in report.skills:
        say(f"  {skill.name:20} {skill.state:9} {skill.reason or _REMARKS.get(skill.state, '')}".rstrip())
    folder = f"--dir {shlex.quote(nearby(report.folder))}"
    if any(skill.state in ("missing", "outdated") for skill in report.skills):
        say(f"To install or update: litgit agents install {folder}")
    if retired := [shlex.quote(skill.name) for skill in report.skills if skill.state == "retired"]:
        say(f"To remove: litgit agents uninstall {' '.join(retired)} {folder}")
