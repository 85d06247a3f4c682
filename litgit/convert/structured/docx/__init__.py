"""Reading DOCX. `reader` finds the parts, and the `body` is read with the help of the `styles`."""
