# For those who use the pre-commit framework: `pre-commit install` runs litgit's checks through it.
# The plain git hook from `litgit hooks install` does the same faster, and needs nothing from this file.
default_install_hook_types: [pre-commit, pre-merge-commit]
repos:
  - repo: local
    hooks:
      - id: litgit-check
        name: litgit check
        entry: litgit check --staged --every-corpus --quiet
        language: system
        pass_filenames: false
        # Without this, a commit that only deletes files would go unchecked.
        always_run: true
        stages: [pre-commit, pre-merge-commit]
