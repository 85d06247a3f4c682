"""What a record's notes say of a DOI that was seen, but not taken as the work's own."""

MOST_NOTES = 3

# Each of these completes the sentence of `left_out`.
OF_ANOTHER_WORK = "it seems to belong to another work"
TOO_WEAK = "the title says that this work is about another, whose DOI it may be"
OF_THE_WHOLE_BOOK = "it belongs to the whole book of which this seems to be a part"
NOT_SHOWN_AS_OWN = "nothing shows that it is this work's own"


def left_out(doi: str, objection: str) -> str:
    return f"The DOI {doi} was left out because {objection}."


def rivals(doi: str, other: str) -> str:
    return f"No DOI was recorded: {doi} and {other} both appear as if they were this work's."
