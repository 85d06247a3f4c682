"""How the flags say that originals are to be read."""

from argparse import Namespace

from litgit.convert.document import ReadOptions


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(
        ocr=arguments.ocr, languages=arguments.lang, password=arguments.password, engine=arguments.engine
    )
