from argparse import Namespace

from litgit.cli.output import print_json, say, warn
from litgit.cli.texts import text_named
from litgit.text.structure import Section
from litgit.text.wording import shorten


def run(arguments: Namespace) -> int:
    contents = text_named(arguments, arguments.source, arguments.library)[0].contents()
    levels = sorted({section.level for section in contents.sections})[: arguments.depth]
    sections = [section for section in contents.sections if section.level in levels]
    left_out = len(contents.sections) - len(sections)
    if arguments.json:
        chunks = [{key: v for key, v in chunk._asdict().items() if key != "level"} for chunk in contents.chunks]
        listed = {"sections": [section._asdict() for section in sections], "truncated": bool(left_out)}
        print_json({"id": contents.id, **listed, "chunks": chunks, "warnings": contents.warnings})
    else:
        for row in section_rows(contents.chunks if arguments.chunks else sections, numbered=arguments.chunks):
            say(row)
        if left_out and not arguments.chunks:
            say(f"Deeper sections not shown: {left_out:,}")
    warn(contents.warnings)
    return 0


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
