"""Which of an item's files is likeliest to be the work's text."""

import re

from litgit.bibliography.zotero.items import Attachment, Item

_CONTENT_TYPES = {
    "application/pdf": "pdf",
    "application/epub+zip": "epub",
    "image/vnd.djvu": "djvu",
    "text/html": "html",
    "application/xhtml+xml": "html",
}
_SAME_FORMAT = {"djv": "djvu", "htm": "html", "xhtml": "html"}
_PUBLICATIONS = ("pdf", "epub", "djvu")
_BEST_FIRST = (*_PUBLICATIONS, "mobi", "docx", "rtf", "html", "md", "txt")
# Of any other type, a saved web page is as a rule the publisher's page, with no more than the abstract.
_READ_ON_THE_WEB = frozenset(
    "webpage blogPost forumPost newspaperArticle magazineArticle encyclopediaArticle dictionaryEntry document "
    "case statute bill hearing interview letter email".split()
)
_SIDE_MATTER = re.compile(
    r"(?<![a-z])(?:suppl?(?:ement(?:s|a\w*)?)?|supporting.inf\w*|appendi\w+|errat\w+|corrigend\w+|slides|poster"
    r"|peer.review.file|mmc\d+|moesm\d+|esm|sapp|si)(?![a-z])"
)


def in_order(item: Item) -> list[Attachment]:
    """Documents before other files, the work before its supplements, and then as Zotero does: the oldest PDF first."""
    title_words = set(_SIDE_MATTER.findall(item.values.get("title", "").lower()))
    title_words.update(creator.last.lower() for creator in item.creators)

    def rank(attachment: Attachment) -> tuple[bool, bool, int, str, str]:
        kind = _format(attachment)
        # Zotero names files after the work, whose own title may well speak of supplements.
        is_aside = not title_words.issuperset(_SIDE_MATTER.findall(f"{attachment.title} {attachment.name}".lower()))
        place = _BEST_FIRST.index(kind) if kind in _BEST_FIRST else len(_BEST_FIRST)
        return kind not in _BEST_FIRST, is_aside, place, attachment.added, attachment.key

    return sorted(item.attachments, key=rank) if len(item.attachments) > 1 else item.attachments


def is_landing_page(attachment: Attachment, item: Item) -> bool:
    return _format(attachment) == "html" and item.type not in _READ_ON_THE_WEB


def is_publication(attachment: Attachment) -> bool:
    """Whether it is taken for a work in itself, if it belongs to no item."""
    return _format(attachment) in _PUBLICATIONS


def _format(attachment: Attachment) -> str:
    if not attachment.name:
        return ""
    suffix = attachment.name.rpartition(".")[2].lower()
    return _CONTENT_TYPES.get(attachment.content_type) or _SAME_FORMAT.get(suffix, suffix)
