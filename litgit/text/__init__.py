"""Plain functions on text: decoding, folding, tokens, markers, sentences and names."""
