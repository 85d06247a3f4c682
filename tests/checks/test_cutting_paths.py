"""Cutting the paths of one machine out of what is published."""

import pytest

from litgit.checks.files.absolute_paths import without_paths


@pytest.mark.parametrize(
    ("text", "published"),
    [
        ("See /mnt/Karin Holm/My Papers/a.pdf now", "See …/a.pdf now"),
        ("/Volumes/Backup of K. Holm/a b.pdf", "…/a b.pdf"),
        (r"D:\Data\Karin Holm\a.pdf", "…/a.pdf"),
        (r"\\server\share\Holm & Berg\a.pdf", "…/a.pdf"),
        ("file:///home/Karin Holm/a.pdf", "…/a.pdf"),
        ("/tmp/a.pdf has 3/4 of it", "…/a.pdf has 3/4 of it"),
        ("/tmp/a and/or /tmp/b, in km/h", "…/a and/or …/b, in km/h"),
    ],
)
def test_a_folder_with_spaces_goes_and_the_words_after_a_path_stay(text, published):
    assert without_paths(text) == published
