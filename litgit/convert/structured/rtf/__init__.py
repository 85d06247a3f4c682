"""Reading RTF.

`reader` follows the `tokens`, which set its `state` or fill the `header`, the `flow` of text, `math` and `pictures`.
"""
