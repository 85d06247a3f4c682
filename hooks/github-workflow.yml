# Reviews each pull request by the rules of its base. Written by `litgit init --ci github`, and yours to edit.
# A pull request that edits this file runs its own version of it. Require a code owner's approval for .github/.
name: @NAME@

on:
  pull_request:
    # `edited` covers a change of base.
    types: [opened, synchronize, reopened, edited]

permissions:
  contents: read

concurrency:
  group: @NAME@-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    name: @NAME@
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      # Where litgit comes from: git+https://HOST/PATH@COMMIT. It is on no package index, so never give a bare name.
      # If this is empty, the repository's variable LITGIT_INSTALL_FROM counts.
      INSTALL_FROM: @INSTALL_FROM@
      CORPUS: @CORPUS@
    steps:
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
          python-version: "3.12"

      - name: Install litgit, before any file of the pull request is here
        env:
          LITGIT_INSTALL_FROM: ${{ vars.LITGIT_INSTALL_FROM }}
        run: |
          @INSTALL@

      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          fetch-depth: 0
          persist-credentials: false

      - name: Review
        env:
          BASE_BRANCH: ${{ github.event.pull_request.base.ref }}
          HEAD_COMMIT: ${{ github.event.pull_request.head.sha }}
        # The change is read from git's objects, with the base in the work tree. -I imports nothing from there.
        run: |
          git checkout --quiet --force --detach "refs/remotes/origin/$BASE_BRANCH"
          python -I -m litgit review HEAD "$HEAD_COMMIT" --corpus "$CORPUS" --format github --summary "$GITHUB_STEP_SUMMARY"
