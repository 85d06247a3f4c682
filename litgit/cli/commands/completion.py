from argparse import Namespace

from litgit.cli.completing import SCRIPTS, answer_for
from litgit.cli.output import print_json


def run(arguments: Namespace) -> int:
    if arguments.line is not None:
        print("\n".join(answer_for(arguments.shell, arguments.line, arguments.replacing)))
    elif arguments.json:
        print_json({"shell": arguments.shell, "script": SCRIPTS[arguments.shell]})
    else:
        print(SCRIPTS[arguments.shell], end="")
    return 0
