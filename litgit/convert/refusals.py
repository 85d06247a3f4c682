"""The causes for which more than one reader refuses a file."""

from litgit.convert.document import ConversionError
from litgit.corpus.settings import Limits


def too_deep(limits: Limits) -> ConversionError:
    return ConversionError(f"is nested more than {limits.nesting:,} levels deep (limits.nesting in litgit.json)")


def too_much_text(limits: Limits) -> ConversionError:
    return ConversionError(f"has more than {limits.text_bytes:,} bytes of text (limits.text_bytes in litgit.json)")


def unpacks_too_far(limits: Limits) -> ConversionError:
    return ConversionError(
        f"unpacks to more than {limits.unpacked_bytes:,} bytes (limits.unpacked_bytes in litgit.json)"
    )


def protected_by_drm() -> ConversionError:
    return ConversionError("is protected by DRM, so its text is encrypted; import a copy without DRM")


def locked_pdf(password: str | None) -> ConversionError:
    return ConversionError(
        "the password does not open the PDF" if password else "the PDF needs a password: pass --password"
    )


def require_pages(count: int, limits: Limits, subject: str) -> None:
    """Refuse a file with no pages, or too many. `subject` is what to call it, as in `the PDF`."""
    if count <= 0:
        raise ConversionError(f"{subject} has no pages")
    if count > limits.pages:
        raise ConversionError(f"{subject} has {count:,} pages, and limits.pages is {limits.pages:,}")
