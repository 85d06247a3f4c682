"""The sites that files are downloaded from, and the pace that each allows."""

import re
from dataclasses import dataclass

from litgit.services.network.addresses import mirror_of, origin_of


@dataclass(frozen=True)
class Site:
    name: str
    title: str  # for people
    interval: float = 1.0  # seconds between requests
    throttling: tuple[int, ...] = (429,)


@dataclass(frozen=True, kw_only=True)
class Archive(Site):
    """A service that keeps files under the works' own identifiers. Unlike a publisher's, its outages will pass."""

    hosts: str  # a pattern
    files: str  # how their paths start, under a mirror's address

    def serves(self, url: str) -> bool:
        mirror = mirror_of(self.name)
        return bool(re.fullmatch(self.hosts, origin_of(url).host) or (mirror and url.startswith(mirror + self.files)))


ARXIV = Archive("arxiv", "arXiv", 3.0, (406, 429, 503), hosts=r"(\w+\.)?arxiv\.org", files="/pdf/")
PMC = Archive("pmc", "PubMed Central", 0.2, (429, 503), hosts=r"pmc-oa-opendata\.s3\.amazonaws\.com", files="/PMC")
ARCHIVES = {archive.name: archive for archive in (ARXIV, PMC)}


def site_of(url: str) -> Site:
    name = origin_of(url).name
    return next((archive for archive in ARCHIVES.values() if archive.serves(url)), Site(name, name))
