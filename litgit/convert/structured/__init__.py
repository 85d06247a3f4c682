"""Reading formats that state their own structure: HTML, EPUB, DOCX, RTF and MOBI.

Each reader turns its file into the blocks of `model`. `headings` and `listings` find those that only look like headings
or code, and `composing` has `markdown` write the text. `archives` and `xml_parts` stand between the readers and a
hostile file.
"""
