"""Growing the corpus along the citation graph: resolve, harvest, rank, mark, ingest."""
