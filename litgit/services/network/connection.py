"""What all the clients of one run share."""

from functools import cached_property
from typing import TYPE_CHECKING

from litgit.corpus.corpus import Corpus
from litgit.corpus.settings import Limits
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.environment import is_switched_on
from litgit.services.failures import UnavailableError
from litgit.services.network.reply_cache import ReplyCache

if TYPE_CHECKING:
    from litgit.services.network.transport import Transport


class Connection:
    def __init__(
        self, corpus: Corpus | None = None, *, offline: bool = False, refresh: bool = False, notify: Notify = ignore
    ) -> None:
        self.corpus, self.notify = corpus, notify
        self.offline = offline or is_switched_on("LITGIT_OFFLINE")
        self.limits = corpus.settings.limits if corpus else Limits()
        self.cache = ReplyCache(corpus, refresh=refresh)

    def require_online(self, service: str, title: str) -> None:
        if self.offline:
            raise UnavailableError(service, "offline", f"{title} was not asked, since litgit is offline")

    def transport(self, service: str, title: str) -> "Transport":
        """The only way to the network."""
        self.require_online(service, title)
        return self._transport

    def close(self) -> None:
        if "_transport" in vars(self):
            self._transport.close()

    @cached_property
    def _transport(self) -> "Transport":
        from litgit.services.network.transport import Transport

        return Transport()
