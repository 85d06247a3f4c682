"""What a word processor's styles mean, going by their names. The built-in ones are stored in English."""

import re

from litgit.convert.structured.model import Role

LONGEST_HEADING = 400  # more in a heading's style is text

_HEADING = re.compile(
    r"(?:heading|überschrift|titre|t[ií]tulo|titolo|kop|nagłówek|nadpis|rubrik|otsikko|overskrift|заголовок"
    r"|επικεφαλίδα|标题|標題|見出し|제목) ?([1-9])"
)
_ROLES: tuple[tuple[Role, re.Pattern[str]], ...] = (
    ("subtitle", re.compile(r"(?:paper ?)?sub-? ?title|untertitel|sous-titre")),
    (
        "title",
        re.compile(r"(?:.*(?:paper|article|document|main|mdpi)[\W_\d]*)?title(?:_document)?|titel|titre|t[ií]tulo"),
    ),
    ("author", re.compile(r"(?:.*[\W_])?(?:authors?|author[ _]?(?:names?|list)|byline)")),
    ("date", re.compile(r"date")),
    ("caption", re.compile(r".*caption")),
    ("contents", re.compile(r"(?:toc|contents|index) ?\d|table of figures")),
    (
        "code",
        re.compile(r"(?:source|program)? ?code(?: ?block| listing)?|html preformatted|preformatted text|verbatim"),
    ),
)


def heading_level(style_name: str) -> int:
    match = _HEADING.fullmatch(style_name.lower().partition(",")[0].strip())
    return int(match[1]) if match else 0


def style_role(style_name: str) -> Role | None:
    name = style_name[:100].lower().partition(",")[0].strip()
    return next((role for role, pattern in _ROLES if pattern.fullmatch(name)), None)
