"""What PDFium says of one page.

`drawing` has its operations, of which `hidden` sets apart the text that nobody would see, by `clipping` and
`visibility`. `layer` has the `characters` and their places, with their `fonts` and `encodings`.
"""
