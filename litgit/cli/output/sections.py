"""A text's sections or chunks, as a table."""

from litgit.text.structure import Section
from litgit.text.wording import shorten


def section_rows(sections: list[Section], *, numbered: bool) -> list[str]:
    """A table, with its heading."""
    top = min(section.level for section in sections)
    table = [("chunk", "lines", "page", "tokens", "begins with" if numbered else "section")]
    for number, section in enumerate(sections, 1):
        title = "  " * (section.level - top) + shorten(section.title, 100)
        table.append(
            (str(number), f"{section.start}-{section.end}", str(section.page or "-"), f"{section.tokens:,}", title)
        )
    widths = [max(len(row[column]) for row in table) for column in range(4)]
    return ["  ".join([*map(str.rjust, row[:4], widths), row[4]][not numbered :]) for row in table]
