"""A script for `ModelServer` that writes a suite, answers it and grades the answers.

    with ModelServer(examinee) as server:
        place.litgit("skill", "evaluate", "--yes", *server.flags, env=server.environment)
        place.litgit("skill", "evaluate", "--grade", "--yes", *server.flags, env=server.environment)

The baseline meets no criterion, the core each task's first, and an answer that read a reference all of them.
`is_evaluation(messages)` lets a larger script hand over just these requests.
"""

import json
import re
import zlib

from litgit.libraries.suite import KINDS
from litgit.skill.evaluating.answering import HOW_TO_ANSWER, HOW_TO_READ, HOW_TO_TARGET
from litgit.skill.evaluating.grading import GRADER
from litgit.skill.evaluating.suites import SUITE_WRITER

VAGUE, SOUND, GROUNDED = "It depends.", "Follow the method.", "Follow the method, within its limits."


def is_evaluation(messages):
    return any(mark in messages[0]["content"] for mark in (HOW_TO_ANSWER, GRADER, SUITE_WRITER))


def condition_of(messages):
    system = messages[0]["content"]
    if HOW_TO_READ in system:
        return "core_targeted" if HOW_TO_TARGET in system else "core_references"
    return "core" if system.startswith("---") else "baseline"


def examinee(messages):
    system = messages[0]["content"]
    if system.startswith(SUITE_WRITER):
        return write_tasks(messages)
    return grade(messages) if system.startswith(GRADER) else answer(messages)


def write_tasks(messages):
    case = zlib.crc32(messages[1]["content"].encode())
    criteria = {"method": "Applies a named method.", "condition": "States the limits of the method."}
    return {kind: {"prompt": f"What should I do in {kind} case {case}?", **criteria} for kind in KINDS}


def answer(messages):
    condition = condition_of(messages)
    if condition in ("baseline", "core"):
        return {"action": "answer", "text": VAGUE if condition == "baseline" else SOUND}
    if len(messages) == 2:
        listed = messages[0]["content"].rpartition("The references:")[2]
        return {"action": "read", "path": re.search(r"^- (.*(?<!topic-index)\.md)$", listed, re.MULTILINE)[1]}
    if condition == "core_targeted" and len(messages) == 4:
        return {"action": "read", "path": re.findall(r"^\S+#L\d+", messages[-1]["content"], re.MULTILINE)[1]}
    return {"action": "answer", "text": GROUNDED}


def grade(messages):
    shown = messages[1]["content"]
    names = list(json.loads(shown.rpartition("\n")[2]))
    met = names if GROUNDED in shown else names[:1] if SOUND in shown else []
    criteria = {name: name in met for name in names}
    return {"criteria": criteria, "score": bool(met) + (met == names), "rationale": "By the script.", "disputed": False}
