"""The pages of the manual that are made from the code. `make docs` writes them, and a test fails on a stale copy."""

from litgit.cli.reference.checks import checks_page
from litgit.cli.reference.commands import commands_page
from litgit.cli.reference.formats import formats_page


def reference_pages() -> dict[str, str]:
    """The text of each file of `docs/reference/`, by its name."""
    return {"commands.md": commands_page(), "checks.md": checks_page(), "formats.md": formats_page()}
