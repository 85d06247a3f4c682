"""Making the corpus's strings fit for a page: as text, as a file's name, or as a link."""

import hashlib
import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from litgit.checks.files.absolute_paths import without_paths
from litgit.fetching.redacting import public_address, without_secrets
from litgit.text.names import family_name

# Overrides make a title show other words than it holds. The marks that right-to-left text needs are kept.
_UNFIT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PORTABLE = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)\Z)[a-z0-9][a-z0-9_-]{0,119}")
# The folders of a home, whose names may hold spaces: `C:\Users\Karin Holm\My Papers\`.
_IN_A_HOME = re.compile(
    r"(?<![\w./~-])(?:[A-Za-z]:[\\/]+|/)(?:Users|home)[\\/]+(?:(?:[^\s\\/,;|]++|[\w-]++(?: [\w-]++){1,3})[\\/]++)+"
)
_AFTER_A_SCHEME = re.compile(r"://[^\s`<>\"]+")
# Java's servers put a session's id into the path.
_SESSION_IN_A_PATH = re.compile(r";jsessionid=[^/?#]*", re.IGNORECASE)
_FILE_ENDING = re.compile(r"\.[A-Za-z]{2,4}\Z")
_SCRIPTS = (
    ("ja", re.compile("[\u3041-\u30fa]")),
    ("ko", re.compile("[\uac00-\ud7a3]")),
    ("zh", re.compile("[\u4e00-\u9fff]")),
)


def shown(text: str) -> str:
    return text if text.isprintable() else _UNFIT.sub(lambda found: " " * found[0].isspace(), text)


def publishable(text: str) -> str:
    """Without the folders of someone's machine, and without the passwords and tokens in its addresses."""
    return without_paths(_IN_A_HOME.sub("…/", _masked(text)))


def shown_title(title: str) -> str:
    """A file's properties may give its path as the title. In a real title, a path is the work's own words."""
    return publishable(title) if _FILE_ENDING.search(title) else _masked(title)


def page_name(name: str) -> str:
    """A name that is the same file on every system, and needs no escaping in a link."""
    if _PORTABLE.fullmatch(name):
        return f"{name}.html"
    digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:12]
    return f"{'-'.join(re.findall('[a-z0-9]+', name.lower()))[:60] or 'page'}-{digest}.html"


def web_link(address: str | None) -> str | None:
    """The address without its tokens, if it is one on the web and holds no password."""
    if not address or not address.isprintable() or "\\" in address:
        return None
    try:
        parts = urlsplit(address := address.strip())
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
        return None
    address = _SESSION_IN_A_PATH.sub("", address)
    if (masked := without_secrets(address)) == address:
        return address
    return None if "://***@" in masked else public_address(address)


def host_of(address: str) -> str:
    return (urlsplit(address).hostname or "").removeprefix("www.")


def script_language(text: str, stated: str | None = None) -> str:
    """Browsers draw the same Han character differently for each language, so such text has to name one."""
    found = "" if text.isascii() else next((code for code, script in _SCRIPTS if script.search(text)), "")
    said = (stated or "").lower()[:2]
    return said if found == "zh" and said in ("ja", "ko") else found


def spoken_name(author: str) -> str:
    """`Karin Holm`, for `Holm, Karin`."""
    if author.startswith("{") or author.count(",") != 1:
        return author.replace("{", "").replace("}", "")
    family, given = (part.strip() for part in author.split(","))
    return f"{family} {given}" if script_language(author) else f"{given} {family}".strip()


def byline(authors: Sequence[str]) -> str:
    names = [family_name(author) for author in authors[:2]]
    return f"{names[0]} et al." if len(authors) > 2 else " and ".join(names)


def _masked(text: str) -> str:
    return _AFTER_A_SCHEME.sub(lambda address: without_secrets(_SESSION_IN_A_PATH.sub("", address[0])), text)
