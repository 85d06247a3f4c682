"""CSL-JSON, which pandoc and Zotero use."""
