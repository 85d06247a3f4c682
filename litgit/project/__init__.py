"""A project's sub-index: the sources of a corpus that matter to one repository, by reference only."""
