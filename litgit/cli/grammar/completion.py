from argparse import SUPPRESS, ArgumentParser

DETAILS = (
    'bash, in ~/.bashrc:                   eval "$(litgit completion bash)"\n'
    'zsh, in ~/.zshrc after compinit:      eval "$(litgit completion zsh)"\n'
    "fish, in ~/.config/fish/config.fish:  litgit completion fish | source"
)
EXAMPLES = ("bash", "fish")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), help="the shell to print a script for")
    # How the scripts ask: the command line up to the cursor, and the end of it that bash will replace.
    parser.add_argument("--line", help=SUPPRESS)
    parser.add_argument("--replacing", default="", help=SUPPRESS)
