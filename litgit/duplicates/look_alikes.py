"""What may tell apart two records that share no identifier, however much else they share."""

from litgit.duplicates.comparing import Comparison
from litgit.duplicates.particulars import contradiction
from litgit.duplicates.title_wording import names_a_companion, slight_difference
from litgit.duplicates.titles import Likeness, correct_one_work


def doubt_without_identifier(pair: Comparison) -> str | None:
    one, other = pair.one, pair.other
    if (
        pair.start
        and pair.title >= Likeness.GARBLED
        and _may_share_a_page(pair)
        and not correct_one_work(one.title, other.title)
    ):
        # A team's abstracts are printed side by side, and may differ in one letter.
        if difference := slight_difference(one.title, other.title):
            return difference
        if pair.title is Likeness.GARBLED or names_a_companion(one.title, other.title):
            return "two abstracts or letters may share a page"
    if pair.shares_identifier or pair.full_range or (pair.start and pair.volume):
        return None
    if {one.edition or "1", other.edition or "1"} > {"1"} and not pair.has_document:
        return "only one names an edition"
    return contradiction(one.particulars, other.particulars, in_one_issue=bool(pair.issue and pair.venue))


def _may_share_a_page(pair: Comparison) -> bool:
    """Or share its number, as all do that are paged from 1."""
    pages = (side.place.pages for side in (pair.one, pair.other))
    return not pair.shares_identifier and not any(p and (p.hold_one_work or p.is_article_number) for p in pages)
