"""Where things lie in a corpus. Paths are relative to its root, with forward slashes."""

SETTINGS_FILE = "litgit.json"
SOURCES = "sources"
RECORD_NAME = "source.json"
TEXT_NAME = "text.md"
WRITING_NAMES = ("route.md", "card.md", "notes.md")
GLOSSARY = "index/glossary.md"
TRAPS = "index/TRAPS.md"
TOPIC_TERMS = "index/topic-terms.txt"
ACCEPTED = "index/accepted.tsv"
LOOSE_QUOTES = "index/lit-tools/loose-quotes.tsv"
SEEDS = "index/SEEDS.tsv"
CANDIDATES = "index/candidates.jsonl"
QUEUE = "index/CANDIDATES.md"
HARVEST = "index/harvest.tsv"
DECISIONS = "index/decisions.tsv"
# Each run of a stage writes these anew, without the sources that have been removed since.
EXPANSION_OUTPUTS = (SEEDS, CANDIDATES, QUEUE, HARVEST)
ORIGINALS = "pdfs"
LOCAL_TEXTS = "local"
CACHE = ".litgit"
JOURNAL = "journal.json"  # in that folder
WANTED_EXPORT = "WANTED.md"
# In the folder of a report, wherever that is: the files that litgit wrote there.
REPORT_FILE_LIST = ".litgit-report.json"

# A corpus may share its folder with other things. These are the parts that are litgit's to check and to commit.
OWN_FOLDERS = (SOURCES, "index", "findings")
OWN_FILES = (SETTINGS_FILE, ".gitattributes", ".gitignore", ".pre-commit-config.yaml", "README.md")
OWN_PATHS = (*OWN_FILES, *OWN_FOLDERS)
IGNORED_FOLDERS = (ORIGINALS, LOCAL_TEXTS, CACHE)


def record_path(source_id: str) -> str:
    return f"{SOURCES}/{source_id}/{RECORD_NAME}"


def text_path(source_id: str) -> str:
    return f"{SOURCES}/{source_id}/{TEXT_NAME}"


def notes_path(source_id: str) -> str:
    return f"{SOURCES}/{source_id}/notes.md"


def local_text_path(source_id: str) -> str:
    return f"{LOCAL_TEXTS}/{source_id}.md"


def source_of(path: str) -> str | None:
    """The id of the source whose folder is, or holds, the path."""
    parts = path.split("/", 2)
    return parts[1] if parts[0] == SOURCES and len(parts) > 1 else None


def name_in_source(path: str) -> str | None:
    """What follows `sources/<id>/`, if the path starts so."""
    parts = path.split("/", 2)
    return parts[2] if len(parts) == 3 and parts[0] == SOURCES else None


def is_own(path: str) -> bool:
    return path.partition("/")[0] in OWN_PATHS


def location_of(name: str, start: int, end: int) -> str:
    """`id:L1-L2`, or `id:L1` for a single line. A file other than a text goes by its path."""
    return f"{name}:L{start}" + (f"-L{end}" if end != start else "")
