"""Checks of what people write about the sources: quotes, references, routes, cards and the glossary."""
