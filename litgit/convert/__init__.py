"""Outside formats to texts and proposed records.

`formats` recognises a file, and `files` converts it, in one of the `workers`. The reader that is registered in
`litgit.corpus.source_formats` gives a `document`: `plain` keeps the lines, `structured` reads markup, and `pdf`, `djvu`
and `ocr` share the `layout` rules. `finishing` then cleans its text, and `identity` proposes its record. An audit is
`comparing` a text with what a `witness` sees in the original.
"""
