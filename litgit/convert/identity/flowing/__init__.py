"""Identifying a work whose text flows, with no printed page to go by.

`plain_texts` serves the formats that keep their lines, some by way of `light_markup`. `structured` serves the others,
from the metadata of `ebooks` and `web_pages` and from the `front_page`.
"""
