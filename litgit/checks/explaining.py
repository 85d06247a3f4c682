"""`litgit check --explain`: what a code means, from the pages under `docs/codes/`."""

import difflib
import re
from dataclasses import dataclass

from litgit.checks.codes import FAMILIES, SEVERITIES, Severity
from litgit.checks.problem import Problem
from litgit.checks.rules import Rules, rules_of
from litgit.corpus.corpus import Corpus
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.resources import read_resource

_LINK = re.compile(r"\[([^\[\]]+)\]\([^()\s]+\)")


@dataclass(frozen=True)
class Explanation:
    code: str
    severity: str  # error, warning or off, as the corpus's settings have it
    default: Severity
    meaning: str  # one sentence
    text: str  # the whole of it, in Markdown


def explain_code(name: str, corpus: Corpus | None = None) -> list[Explanation]:
    """That of a code, or those of all the codes in a family."""
    wanted = name.strip().lower().replace("_", "-").removesuffix("-")
    codes = [wanted] if wanted in SEVERITIES else [code for code in SEVERITIES if code.startswith(f"{wanted}-")]
    if not codes:
        raise LitgitError(_unknown(name, wanted))
    rules = rules_of(WorkTree(corpus)) if corpus else Rules()
    return [_explanation(code, rules) for code in codes]


def _explanation(code: str, rules: Rules) -> Explanation:
    page = read_resource("docs/codes", f"{code.partition('-')[0]}.md")
    section = re.search(rf"^## {code}\n(.*?)(?=^## |\Z)", page, re.MULTILINE | re.DOTALL)
    if section is None:
        raise LitgitError(f"this copy of litgit has no explanation of {code}")
    # A link to another page leads nowhere in a terminal.
    text = _LINK.sub(r"\1", section[1].strip())
    meaning = " ".join(text.partition("\n\n")[0].split()[1:])
    severity = next((problem.severity for problem in rules.graded([Problem("", 1, code, "")])), "off")
    return Explanation(code, severity, SEVERITIES[code], meaning, text)


def _unknown(name: str, wanted: str) -> str:
    holding = [code for code in SEVERITIES if len(wanted) > 2 and wanted in code]
    close = holding[:3] or difflib.get_close_matches(wanted, [*SEVERITIES, *FAMILIES], 1, 0.7)
    advice = f"Did you mean {' or '.join(close)}?" if close else f"The families are {', '.join(FAMILIES)}."
    return f"no check has the code {name!r}. {advice}"
