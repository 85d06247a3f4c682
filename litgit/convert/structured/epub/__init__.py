"""Reading EPUB. `reader` follows the order in the `package`, and makes headings of its `contents`."""
