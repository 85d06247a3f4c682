"""Unpaywall: where a DOI's open copies are. It serves OpenAlex's data, so it seldom knows of more."""

from litgit.environment import from_environment
from litgit.services import clock
from litgit.services.clock import DAY, MONTH
from litgit.services.failures import BadReplyError, UnavailableError
from litgit.services.identifiers import arxiv_of_doi, doi_of, in_path
from litgit.services.network.channel import Channel, Service
from litgit.services.network.connection import Connection
from litgit.services.replies.composing import composed, copies_at, entry_type_of, named, person, version_of
from litgit.services.replies.reply import Reply
from litgit.services.replies.values import each, object_in, objects, prose, year_of
from litgit.services.work import Work

EMAIL_VARIABLE = "UNPAYWALL_EMAIL"
_NEEDS_ADDRESS = f"Unpaywall needs your own e-mail address in ${EMAIL_VARIABLE}"


class Unpaywall:
    def __init__(self, connection: Connection) -> None:
        email = from_environment(EMAIL_VARIABLE)
        self.is_usable = "@" in email and not email.lower().endswith("@example.com")
        service = Service(
            "unpaywall",
            "Unpaywall",
            "https://api.unpaywall.org",
            {"": 0.1},
            private_params={"email": email},
            stop=_refusal,
        )
        self._channel = Channel(service, connection)

    def work(self, doi: str, *, max_age: float = MONTH) -> Work | None:
        """Without an address nothing is sent, and so nothing is found out: see `is_usable`."""
        valid = doi_of(doi)
        if valid is None or arxiv_of_doi(valid):
            return None
        if not self.is_usable:
            raise UnavailableError("unpaywall", "refused", _NEEDS_ADDRESS)
        version = "" if self._channel.address.endswith("/v2") else "/v2"
        return self._channel.ask(f"{version}/{in_path(valid)}", None, _read, max_age=max_age)


def _read(reply: Reply) -> Work | None:
    if reply.status == 404:
        return None
    said = object_in(reply)
    doi = doi_of(said.get("doi"))
    if doi is None:
        raise BadReplyError("names no work")
    places = objects([said.get("best_oa_location"), *each(said.get("oa_locations"))])
    return composed(
        "unpaywall",
        title=said.get("title"),
        authors=[
            named(one["family"], one.get("given")) if one.get("family") else person(one.get("raw_author_name"))
            for one in objects(said.get("z_authors"))
        ],
        year=year_of(said.get("year")),
        entry_type=entry_type_of(said.get("genre")),
        venue=said.get("journal_name"),
        doi=doi,
        copies=[
            copy
            for place in places
            for copy in copies_at(
                place.get("url_for_pdf"), place.get("url_for_landing_page"), version_of(place.get("version"))
            )
        ],
        more={"publisher": prose(said.get("publisher"))},
    )


def _refusal(reply: Reply) -> UnavailableError | None:
    """It gives 422 both for an address that it does not like and for too many requests in a day."""
    if reply.status != 422:
        return None
    if any(sign in reply.body.lower() for sign in (b"limit", b"too many", b"per day", b"exceed")):
        return UnavailableError("unpaywall", "allowance", "Unpaywall's daily allowance is used up", clock.now() + DAY)
    return UnavailableError("unpaywall", "refused", f"{_NEEDS_ADDRESS} (HTTP 422)")
