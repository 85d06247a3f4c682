"""The fuzzer's targets, taken through a few mutated inputs so that they cannot rot. This needs no atheris."""

from random import Random

import pytest

from fuzz.mutating import mutated, with_a_gap
from fuzz.target import as_files, bundled
from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_takes_its_seeds_and_answers_or_refuses_their_mutants(name, tmp_path):
    target, chance = TARGETS[name], Random(name)
    seeds = target.seeds()
    assert all(seeds)
    for seed in seeds:
        target.parse(seed, tmp_path)  # a seed that is refused would reach nothing
    for _ in range(3):
        target.run(mutated(mutated(chance.choice(seeds), chance), chance), tmp_path)
    target.run(with_a_gap(chance.choice(seeds), chance).filled(40), tmp_path)


def test_no_file_of_an_input_leaves_the_scratch_folder():
    files = dict.fromkeys(("../a", "/b", "c/../../d", ".git", "..", ".agents/e.md"), b"x")
    assert list(as_files(bundled(files))) == [".agents/e.md"]
