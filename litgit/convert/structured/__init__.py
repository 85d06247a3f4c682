"""Reading formats that state their own structure: HTML, EPUB, DOCX, RTF and MOBI.

Each reader turns its file into the blocks of `model`. `headings` finds those that only look like headings, and
`markdown` writes the text. `archives`, `xml_parts` and `limits` stand between the readers and a hostile file.
"""
