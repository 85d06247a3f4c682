"""From a page's characters to its printed lines.

`rows` runs the stages. After `naming`, the characters are parted into `spans`. Some of those need a `close_reading`
for their `accents`, `spaces`, `scripts`, `variants`, `strokes` or `bidi` order.
"""
