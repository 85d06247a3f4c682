# This repository's own hooks. They use the tools that `make lint` installs.
repos:
  - repo: local
    hooks:
      - id: ruff
        name: ruff
        entry: .venv/bin/ruff check --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format --check --force-exclude
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        types: [python]
        pass_filenames: false
      - id: layers
        name: layers import only downwards
        entry: .venv/bin/lint-imports
        language: system
        files: ^litgit/
        pass_filenames: false
