# litgit's hooks for the pre-commit framework, for use in other repositories. See docs/reference/guarding/checking.md.
- id: litgit-check
  name: litgit check
  description: Checks what the commit can affect in each litgit corpus of the repository.
  entry: litgit check --staged --every-corpus --quiet
  language: python
  pass_filenames: false
  # Without this, a commit that only deletes files would go unchecked.
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: litgit-skill
  name: litgit skill check
  description: Holds each skill library that the commit touches to its contract. It needs no corpus.
  entry: litgit skill check --staged --quiet
  language: python
  pass_filenames: false
  # Without this, a commit that only deletes a reference would go unchecked.
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: litgit-cite
  name: litgit cite
  description: Checks the citations and quotations of manuscripts against a corpus.
  entry: litgit cite
  language: python
  files: (?i)\.(tex|ltx|latex|rnw|md|markdown|qmd|rmd|typ|org)$
  # A corpus's own Markdown is no manuscript, and nor are a project's notes.
  exclude: (^|/)((sources/[^/]+|index|findings(/.+)?)/[^/]+|README|CHANGELOG|CONTRIBUTING|AGENTS|CLAUDE|SKILL)\.md$
  # One file may define the macros and labels that another uses.
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: litgit-injection
  name: litgit injection scan
  description: Looks for instructions aimed at an AI agent in files that agents load.
  entry: litgit check --only injection --quiet
  language: python
  files: (?i)(\.(md|mdc|mdx|markdown|txt)|(^|/)\.(cursor|windsurf|cline)rules)$
  # A paper about injection is a fair thing to own, so litgit-check only warns of a source's text.
  exclude: (^|/)sources/[^/]+/text\.md$
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: litgit-project
  name: litgit project check
  description: Checks each staged specs/literature-index.json against its corpus.
  entry: litgit project check --staged --quiet
  language: python
  # Not always_run: someone without the corpus can still commit to the rest of the project.
  files: (^|/)specs/literature-index\.json$
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
