"""Zotero's database and Better BibTeX's JSON. Both are read into the same `Item`, so one work reads alike from each."""
