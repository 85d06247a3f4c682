"""Writing small bibliographies, and importing them through the library."""

from litgit.api import ImportOptions, import_files, list_sources, open_corpus

TIDES = {"author": "Holm, Karin", "title": "Tidal Lag in Narrow Fjords", "year": 1998, "journal": "Coast"}
WEIRS = {"author": "Lind, Bo", "title": "Weirs and Their Fish in Winter", "year": 2004, "journal": "Rivers"}


def entry(key, fields, kind="article", **changes):
    """A field given as None is left out."""
    body = "".join(f"  {name} = {{{value}}},\n" for name, value in {**fields, **changes}.items() if value is not None)
    return f"@{kind}{{{key},\n{body}}}\n"


def bring(corpus, *paths, **options):
    report = import_files(open_corpus(corpus), paths, ImportOptions(jobs=1, **options))
    assert report.outcome.failure is None, report.outcome.failure
    return report


def statuses(report):
    return [item.status for item in report.items]


def records(corpus):
    """By citation key."""
    return {
        source.record.fields["bib_key"]: source.record.fields for source in list_sources(open_corpus(corpus)).sources
    }


def said(report):
    return "\n".join([*report.outcome.warnings, *(item.reason or "" for item in report.items)])
