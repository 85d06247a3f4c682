"""Word classes in other languages."""

CLASSES: dict[str, str] = {}
