"""The files with which a corpus begins, and with which a route or a card does."""

from litgit.corpus.layout import (
    GLOSSARY,
    TOPIC_TERMS,
    TRAPS,
)

README = """\
# {name}

A literature corpus, kept by litgit as plain files in git.

| path | what it holds |
| --- | --- |
| `sources/<id>/source.json` | the record of a work: title, authors, year, DOI |
| `sources/<id>/text.md` | its full text; a work without one is a stub |
| `index/` | your glossary, topic terms and warnings about files |
| `pdfs/` | the originals, or links to them; not committed |

```sh
litgit hooks install         # once in each fresh clone, so that commits are checked and edits are joined
litgit import paper.pdf      # add papers, and commit them
litgit find "a phrase"       # search the texts
litgit status                # see what is here, and what is not
```

The texts are other people's work: before you push, make sure that you may share them, or run `litgit local keep`.
In a fresh clone, `litgit relink DIR` and `litgit local restore` make local texts from your own copies.
"""

INDEX_FILES = {
    GLOSSARY: """\
# Glossary

Different traditions have different words for one idea, and a search in one's words misses the others' work.
Write a row for each idea, and add a column for each tradition. Put commas between variants of a term, and a dash (—)
where a tradition has none. Notes can follow the table. Name the columns as in litgit.json, where each tradition has
its cue words: `"traditions": {"NAME": ["a cue", "another"]}`.

| idea |
| --- |
""",
    TOPIC_TERMS: """\
# The terms that mark a work as on your topic, or off it.
# Write one to a line: a whole-number weight, a tab, and the term.
# Weigh your central terms 3 to 5, and those of neighbouring fields that you do not want -1 to -3.
""",
    TRAPS: """\
# Traps

Write down what would mislead the next reader: a file that is not the work its name says, two sources that are one
work, a scan too poor to search. Give each trap a bullet that starts with the source's id.
""",
}

MOST_ROUTE_TOKENS = 500

# The advice stands in comments, which no search reads, and shows no location or quotation that could pass for one.
ROUTE = """\
## Results and limits

<!-- What it shows, and under which conditions. -->

## Vocabulary

<!-- Its own words for the ideas. -->

## Route here for

<!-- The questions that it can answer. Keep this file within 500 tokens. -->
"""
DRAFT_NOTICE = "*Drafted by litgit from the work's own words. Nobody has read it. Rewrite this, and delete `draft`.*"
DRAFT_HEADINGS = ("Abstract", "Opening", "Keywords", "Sections")

CARD = """\
## What it argues

<!-- In a few sentences of your own. -->

## Claim inventory

<!-- A numbered item for each claim: its lines in round brackets, as `litgit read` numbers them and with an L before
each number; then the work's exact words in double quotation marks; then your comment. `litgit verify` checks them. -->

## Does not prove

<!-- What it is often cited for, but only assumes or never says. -->

## Idiolect

<!-- Its own terms and notation, and what others call them. -->

## Relation to the work in hand

<!-- What it means for what you are writing. -->
"""
