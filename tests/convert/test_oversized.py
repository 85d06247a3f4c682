"""A file with too much text is refused before it is parsed, and one that is only large is not."""

import pytest

from litgit.convert.document import ConversionError
from litgit.convert.oversized import require_few_characters, require_few_words
from litgit.corpus.settings import Limits

LIMITS, MANY = Limits(text_bytes=1000), (8 << 20) + 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-32-le"])
def test_plain_text_is_counted_as_it_will_be_stored(tmp_path, encoding):
    (file := tmp_path / "a.txt").write_bytes(("ebb.\r\n" * 200).encode(encoding))
    require_few_characters(file, LIMITS)
    file.write_bytes(("ebb.\r\n" * 200 + "!").encode(encoding))
    with pytest.raises(ConversionError, match=r"limits\.text_bytes"):
        require_few_characters(file, LIMITS)


@pytest.mark.parametrize("around", [b"<!--%b-->", b"<script>%b</script>", b'<img src="data:%b">'])
def test_only_the_words_of_markup_count(around):
    page = around % (b"x" * MANY)
    require_few_words(page + b"<p>Ebb.</p>", LIMITS)
    with pytest.raises(ConversionError, match=r"limits\.text_bytes"):
        require_few_words(page + b"<p>%b</p>" % (b"x" * MANY), LIMITS)
