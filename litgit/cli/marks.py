"""What stands beside a hit or a quote that a reader should be wary of."""


def retraction_mark(how: str | None) -> str:
    return f"[{how}]" if how else ""


def injection_mark(why: str | None) -> str:
    return f"[injection? {why}]" if why else ""
