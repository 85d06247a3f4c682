"""Every step from books to an evaluated library, as a user runs them, against a scripted endpoint."""

import json

from drafting_desk import BOOKS
from model_stub import Fault, ModelServer
from scripted_author import author
from scripted_examinee import examinee, is_evaluation

SKILL = "pilot/.agents/skills/pilot"
PURPOSE = "Advise a skipper on planning a coastal passage."


def script(messages):
    return examinee(messages) if is_evaluation(messages) else author(messages)


def test_extract_plan_draft_check_evaluate_and_add(project, inbox):
    first, second = (inbox.paper(book.origin, book.title, book.authors[0], body=book.text) for book in BOOKS)
    fails_at = []

    def endpoint(messages):
        return Fault.error(402, "No credit is left.") if len(server.requests) in fails_at else script(messages)

    with ModelServer(endpoint) as server:

        def run(*words, status=0):
            return project.ask("skill", *words, *server.flags, env=server.environment, status=status)

        (extracted,) = inbox.ask("skill", "extract", first, "--out", "work")["sources"]
        (planned,) = run("plan", inbox / "work", "--yes")["books"]
        assert planned["tokens"] == extracted["estimated_tokens"]
        assert planned["items"]
        assert not project.changes()

        (book,) = run("new", "pilot", inbox / "work", "--purpose", PURPOSE)["books"]
        assert book["budget"] == planned["budget"]
        project.litgit("hooks", "install")
        project.git("add", "pilot")
        assert "skill-" in project.refused()

        fails_at.append(len(server.requests) + 4)
        assert "No credit is left" in run("draft", "pilot", "--yes", status=2)["error"]
        assert run("draft", "pilot", "--yes")["estimate"]["is_resumed"]
        checked = project.ask("skill", "check", "pilot", "--strict")
        (only_doubt,) = checked["unchecked"]
        assert "unrun" in only_doubt
        assert project.ask("skill", "evaluate", "pilot", status=1)["status"] == "unrun"

        run("evaluate", "pilot", "--yes")
        report = run("evaluate", "pilot", "--grade", "--yes")
        assert (report["passed"], report["core_gain"], report["reference_gain"]) == (True, True, True)
        project.commit_all("Add the pilot")
        reference, suite = f"{SKILL}/{book['reference']}", "pilot/fidelity-ledger/acceptance-suite.json"
        tasks = json.loads(project.read(suite))["tasks"]

        run("add", "pilot", second, "--yes")

    assert not project.git("diff", "--name-only", "--", reference, "pilot/fidelity-ledger/acceptance-results.json")
    assert json.loads(project.read(suite))["tasks"][: len(tasks)] == tasks
    assert project.ask("skill", "evaluate", "pilot", status=1)["status"] == "stale"
    assert project.ask("skill", "check", "pilot")["facts"]["books"] == 2
    project.commit_all("Add a second book")
    project.run("agentskills", "validate", SKILL)
    assert not project.run("git", "grep", "-lF", str(inbox.path.parent), status=1).stdout
