"""OpenAlex's daily allowance of credits: what a run has spent, what is known to be left, and what a refusal means."""

from litgit.services import clock
from litgit.services.clock import DAY
from litgit.services.failures import BadReplyError, UnavailableError
from litgit.services.replies.reply import Reply
from litgit.services.replies.values import at, count, word
from litgit.text.wording import counted

KEY_VARIABLE = "OPENALEX_API_KEY"
KEYLESS_CREDITS = 1_000
KEYED_CREDITS = 10_000


class Allowance:
    def __init__(self, has_key: bool) -> None:
        self.has_key = has_key
        self.spent = 0
        self.price = 0  # of the request under way, for a reply that does not state it
        self._limit: int | None = None
        self._remaining: int | None = None
        self._renewed_at = 0.0

    @property
    def remaining(self) -> int | None:
        """As OpenAlex last said in this run. Others may share it, so nothing is carried over from an earlier one."""
        return self._remaining if clock.now() < self._renewed_at else None

    def observe(self, reply: Reply) -> None:
        used, remaining = (count(reply.headers.get(f"x-ratelimit-{name}")) for name in ("credits-used", "remaining"))
        if reply.status < 300:
            self.spent += self.price if used is None else used
        # A refusal for speed may count requests, not credits, under the same names.
        if remaining is not None and reply.status != 429:
            self._limit, self._remaining = count(reply.headers.get("x-ratelimit-limit")), remaining
            self._renewed_at = _renewal(reply)

    def refusal(self, reply: Reply) -> UnavailableError | None:
        """None where waiting a little may help."""
        try:
            said = reply.json()
        except BadReplyError:
            said = None
        message = f"{word(at(said, 'error'))} {word(at(said, 'message'))}".lower()
        if reply.status == 401:
            fault = f"does not accept the key in ${KEY_VARIABLE}" if self.has_key else f"wants a key in ${KEY_VARIABLE}"
            return UnavailableError("openalex", "refused", f"OpenAlex {fault} (HTTP 401)")
        if "plan upgrade required" in message:
            return UnavailableError("openalex", "refused", "OpenAlex answers this request only on a paid plan")
        if "insufficient budget" not in message:
            return None
        self._remaining, self._renewed_at = count(at(said, "creditsRemaining")) or 0, _renewal(reply)
        advice = "" if self.has_key else f" (a free key in ${KEY_VARIABLE} gives ten times as much)"
        reason = f"OpenAlex's daily allowance is used up{advice}"
        return UnavailableError("openalex", "allowance", reason, self._renewed_at)

    def forecast(self, credits: int) -> str:
        if not credits:
            return "This run needs none of OpenAlex's daily allowance."
        daily = self._limit or (KEYED_CREDITS if self.has_key else KEYLESS_CREDITS)
        terms = "" if self._limit else " with a free key" if self.has_key else " without a key"
        shared = "" if self.has_key else ", shared by all at your IP address"
        left = self.remaining
        sentences = [
            f"This run will cost at most {counted(credits, 'credit')} of OpenAlex's daily allowance "
            f"({daily:,}{terms}{shared}).",
            "How much is left today is not known." if left is None else f"OpenAlex says that today has {left:,} left.",
        ]
        if credits > (daily if left is None else left):
            sentences.append("If it runs out, the rest stays pending until midnight UTC.")
            if not self.has_key:
                sentences.append(f"A free key in ${KEY_VARIABLE} gives {KEYED_CREDITS:,}.")
        return " ".join(sentences)


def _renewal(reply: Reply) -> float:
    stated = (count(reply.headers.get(name)) for name in ("retry-after", "x-ratelimit-reset"))
    now = clock.now()
    return now + next((seconds for seconds in stated if seconds and seconds <= DAY), DAY - now % DAY)
