"""One module or package for each service, and nothing else. A new one needs only its property in `services.hub`."""

import pkgutil
from functools import cache


@cache
def service_names() -> tuple[str, ...]:
    """Without loading any of them."""
    return tuple(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__))
