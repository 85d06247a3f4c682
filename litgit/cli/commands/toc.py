from argparse import Namespace

from litgit.cli.inputs.texts import text_named
from litgit.cli.output import print_json, say, warn
from litgit.cli.output.sections import section_rows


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
