"""`check --explain`."""

from argparse import Namespace
from dataclasses import asdict

from litgit.checks.explaining import explain_code
from litgit.cli.output import print_json, say, say_lines
from litgit.corpus.corpus import Corpus


def explain(arguments: Namespace, corpus: Corpus | None) -> int:
    found = explain_code(arguments.explain, corpus)
    if arguments.json:
        print_json({"explanations": list(map(asdict, found))})
    elif len(found) == 1:
        (one,) = found
        say_lines(f"{one.code}\n\n{one.text}")
        if one.severity != one.default:
            state = {"off": "switch it off", "error": "make it an error", "warning": "make it a warning"}[one.severity]
            say_lines(f"\nThis corpus's settings {state}.")
    else:
        width = max(len(one.code) for one in found)
        for one in found:
            say(f"{one.code:{width}}  {one.severity:7}  {one.meaning}")
    return 0
