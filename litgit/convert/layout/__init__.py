"""From printed lines to Markdown, whether PDFium, pdfminer, djvulibre or OCR read them. Nothing here knows a format.

A reader hands `paged` the sheets of `model`; one that has only words in boxes makes them with `words`. `composing` runs
the stages. Rows lose their `line_numbers` and `furniture`, and are gathered into `blocks` in reading order. Blocks are
cut into `paragraphs`, `tables`, `listings` and `headings`, which `flow` follows across columns and pages and `writing`
turns into Markdown. `quality` judges what came from OCR.
"""
