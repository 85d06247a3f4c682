"""What stands beside a hit or a quote: its pages, and why a reader should be wary of it."""

MATCH_COLOUR, PLACE_COLOUR, NO_COLOUR = "\x1b[1;31m", "\x1b[36m", "\x1b[0m"


def retraction_mark(how: str | None) -> str:
    return f"[{how}]" if how else ""


def injection_mark(why: str | None) -> str:
    return f"[injection? {why}]" if why else ""


def hidden_mark(is_hidden: bool) -> str:
    return "[with text hidden in the original]" if is_hidden else ""


def pages_mark(page: int | None, end_page: int | None, label: str | None) -> str:
    """The file's pages, and the number that is printed on the first."""
    if page is None:
        return ""
    pages = f"page {page}" if end_page == page else f"pages {page}-{end_page}"
    return pages + (f" (printed {label})" if label else "")
