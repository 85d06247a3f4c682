"""Reading HTML, as a web page or as a chapter of an EPUB.

A page is parsed into a `tree` that carries its `css`. A web page gives its `metadata` and loses its `navigation`. The
walk that gathers the `blocks` asks `looks` how text is set, and `inline` and `mathml` what an element stands for.
"""
