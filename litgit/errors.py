"""The failure that litgit expects, as opposed to a bug."""


class LitgitError(Exception):
    """A job could not be done. The message names the cause and, where there is one, the remedy."""


def describe_os_error(error: OSError) -> str:
    """The system's reason in words, without Python's `[Errno 13]` and repeated path."""
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]


class NotFoundError(LitgitError):
    """What was asked for is not there, which is an answer rather than a failure."""
