"""One server on 127.0.0.1 that plays every service, and the publishers' sites, as their documentation has them.

    def test_resuming(corpus, loopback):
        old = loopback.add(Paper("Tidal lag in deep basins", doi="10.5555/lag", copies=["pdf"]))
        loopback.add(Paper("Eddies carry the heat", doi="10.5555/eddies", references=[old], arxiv="2101.00001"))
        loopback.throttle("openalex", after=1)            # 429 from its second request on
        loopback.litgit(corpus, "import", "10.5555/lag", status=1)
        loopback.mend()
        assert loopback.ask(corpus, "import", "10.5555/lag")["items"][0]["id"]
        assert not loopback.refused() and not loopback.too_fast()

The `loopback` fixture lifts LITGIT_OFFLINE, points every LITGIT_*_URL here, replaces litgit's clock so that no wait
takes time, and fails the test if Python reaches for another host. That all holds for `corpus.litgit(...)` too;
`loopback.litgit` and `loopback.ask` are the same without a new process.

world.py      what a test declares: `Paper`, `Notice`, and the kinds of open copy
server.py     the log (`requests`, `asked`, `refused`, `too_fast`), `fail`, `throttle`, `mend` and `route`
faults.py     what `fail` can do, as in `loopback.fail("crossref", "html", after=2, times=1)`
isolation.py  the clock, and the fence round loopback

Nothing here uses litgit's clients, so a mistake of theirs is not repeated.
"""

from loopback.faults import FAULTS
from loopback.messages import Request, Response
from loopback.pdfs import pdf_of
from loopback.server import Loopback
from loopback.world import SERVICES, Notice, Paper

__all__ = ["FAULTS", "SERVICES", "Loopback", "Notice", "Paper", "Request", "Response", "pdf_of"]
