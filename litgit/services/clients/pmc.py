"""PubMed Central's open bucket: the one route to its PDFs that is meant for programs."""

import re
from functools import partial

from litgit.services.clock import DAY
from litgit.services.failures import BadReplyError
from litgit.services.identifiers import in_path, pmcid_of
from litgit.services.network.channel import Channel, Params, Service
from litgit.services.network.connection import Connection
from litgit.services.replies.reply import Reply
from litgit.services.replies.values import object_in, word
from litgit.services.replies.xml_values import root_in
from litgit.services.sites import PMC
from litgit.services.work import OpenCopy, TextVersion

_FILE = re.compile(r"s3://[\w.-]+/((PMC[0-9]+)\.[0-9]+/[^/?]+)(?:\?md5=([0-9a-fA-F]{32}))?")
_MOST_VERSIONS = 10


class Pmc:
    def __init__(self, connection: Connection) -> None:
        address = "https://pmc-oa-opendata.s3.amazonaws.com"
        service = Service(PMC.name, PMC.title, address, {"": PMC.interval}, throttling=PMC.throttling)
        self._channel = Channel(service, connection)

    def copy(self, pmcid: str, *, max_age: float = DAY) -> OpenCopy | None:
        """The newest version that has a PDF. An author's manuscript without an open licence has none.

        Replies are kept only briefly, since a file that is made again gets another hash.
        """
        number = pmcid_of(pmcid)
        if number is None:
            return None
        # Without the dot, PMC123 would also list PMC1234.
        params: Params = {"list-type": 2, "prefix": f"{number}."}
        for version in self._channel.ask("/", params, partial(_read_versions, number), max_age=max_age):
            read = partial(self._read_copy, number)
            if copy := self._channel.ask(f"/metadata/{number}.{version}.json", None, read, max_age=max_age):
                return copy
        return None

    def _read_copy(self, pmcid: str, reply: Reply) -> OpenCopy | None:
        if reply.status == 404:
            return None
        said = object_in(reply)
        if not said.get("pdf_url"):
            if pmcid_of(said.get("pmcid")) != pmcid:
                raise BadReplyError(f"does not describe {pmcid}")
            return None
        file = _FILE.fullmatch(word(said["pdf_url"]))
        if file is None or file[2] != pmcid:
            raise BadReplyError(f"names no file of {pmcid} under `pdf_url`")
        is_manuscript = said.get("is_manuscript")
        version: TextVersion = (
            "accepted" if is_manuscript is True else "published" if is_manuscript is False else "unknown"
        )
        return OpenCopy(f"{self._channel.address}/{in_path(file[1])}", "pdf", version, file[3] and file[3].lower())


def _read_versions(pmcid: str, reply: Reply) -> list[int]:
    """The newest first. The first version need not be there."""
    keys = (key.text or "" for key in root_in(reply, "ListBucketResult").iterfind("{*}Contents/{*}Key"))
    found = (re.match(rf"{pmcid}\.([0-9]{{1,4}})/", key) for key in keys)
    return sorted({int(version[1]) for version in found if version}, reverse=True)[:_MOST_VERSIONS]
