"""The page of checks: every code, with its severity and the sentence that `check --explain` opens with."""

from litgit.checks.codes import FAMILIES
from litgit.checks.explaining import explain_code
from litgit.cli.reference.markdown import page, prose, table

_OPENING = """# Checks

`make docs` generates this page from the code. A code starts with its family, and never changes its meaning. Its link,
or `litgit check --explain CODE`, says why it matters and how to mend it. [Checking a corpus](guarding/checking.md) says
when the checks run, and how to change a severity."""


def checks_page() -> str:
    blocks = [_OPENING]
    for family in FAMILIES:
        rows = [
            (f"[`{check.code}`](../codes/{family}.md#{check.code})", check.default, prose(check.meaning))
            for check in explain_code(family)
        ]
        blocks += [f"## {family}", table(("code", "severity", "meaning"), rows)]
    return page(blocks)
