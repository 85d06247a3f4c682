"""Every target. Importing a module registers those that it holds."""

from fuzz.target import TARGETS
from fuzz.targets import bibliographies, corpus_files, documents, folders, replies, writings

__all__ = ["TARGETS", "bibliographies", "corpus_files", "documents", "folders", "replies", "writings"]
