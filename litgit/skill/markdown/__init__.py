"""The Markdown that litgit itself writes into a library: templates, links and the master's frame."""
