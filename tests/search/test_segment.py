import random
import tempfile

from litgit.search.phrases.segment import write_segment


def test_skeletons_lose_no_match_and_add_none():
    draw = random.Random(1)
    letters = ["e", "t", "a", "b", "x", "7", "я", "ж", "水"]
    for _ in range(200):
        texts = ["".join(draw.choices(letters, k=draw.randint(0, 30))).encode() for _ in range(draw.randint(1, 6))]
        with tempfile.TemporaryFile() as file:
            segment = write_segment(file, [(str(number), "", text) for number, text in enumerate(texts)])
        assert [bytes(segment.text(number)) for number in range(len(texts))] == texts
        for _ in range(20):
            phrase = "".join(draw.choices(letters, k=draw.randint(1, 3))).encode()
            expected = [(number, text.count(phrase)) for number, text in enumerate(texts) if phrase in text]
            assert list(segment.counts(phrase)) == expected
