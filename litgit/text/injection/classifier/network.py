"""The classifier: a vector for each term, filters over three terms in a row, their maxima, and one hidden layer.

All of it is in whole numbers, so every machine gives the same score. A vector is one long integer with a lane of bits
for each part, which lets Python add or compare all the parts at once.
benchmarks/training/train_injection.py writes the weights.
"""

import json
import struct
import sys
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import compress
from operator import add, getitem, mul
from pathlib import Path

from litgit.text.injection.classifier.terms import UNKNOWN

WEIGHTS = Path(__file__).with_name("weights.bin")
EDGE = "%edge"  # stands before and after each sentence
_MAGNITUDES = bytes(abs(byte - 128) for byte in range(256))
_LARGEST_PART = 8
_CODES = {2: "H", 4: "I", 8: "Q"}  # for `struct`, by the bytes in a lane


def key_of(term: str) -> int:
    return zlib.crc32(term.encode("utf-8", "surrogatepass"))


def _packed(values: Iterable[int], lane: int) -> int:
    return int.from_bytes(b"".join(value.to_bytes(lane, "little") for value in values), "little")


def _rows(data: bytes, width: int, lane: int) -> list[int]:
    """Each `width` bytes as a vector. A byte holds its weight plus 128."""
    spread = bytearray(len(data) * lane)
    spread[::lane] = data
    offset, size = int.from_bytes((128).to_bytes(lane, "little") * width, "little"), width * lane
    return [int.from_bytes(spread[start : start + size], "little") - offset for start in range(0, len(spread), size)]


def _narrowest_lane(weights: bytes, biases: list[int]) -> int:
    """The bytes that hold whatever a filter can answer, with two bits to spare. Every step costs in proportion."""
    magnitudes, count = weights.translate(_MAGNITUDES), len(biases)
    most = max(_LARGEST_PART * sum(magnitudes[number::count]) + abs(bias) for number, bias in enumerate(biases))
    # The hidden layer's sums get twice the bytes.
    return 2 if most < 1 << 14 and count * 128 * most < 1 << 30 else 4


class Network:
    """The file is a line of JSON, the terms' sorted keys, their vectors at 4 bits a part, and two layers of bytes."""

    def __init__(self, data: bytes) -> None:
        line, _, data = data.partition(b"\n")
        head = json.loads(line)
        self._kinds: dict[str, list[int]] = head["kinds"]  # weights, and last a bias
        self._output: list[int] = head["output"]  # the same
        self._unit: int = head["unit"]
        count, self._size = head["terms"], head["dimensions"] // 2
        filters, hidden = len(head["filter_biases"]), len(head["hidden_biases"])
        self._keys = array("I", data[: 4 * count])
        if sys.byteorder == "big":
            self._keys.byteswap()
        layers = (4 + self._size) * count
        self._vectors = data[4 * count : layers]
        self._known = frozenset(self._keys)
        first, second = data[layers : -filters * hidden], data[-filters * hidden :]
        lane = _narrowest_lane(first, head["filter_biases"])
        # A lane holds its value plus these, so that it is never negative. A filter's top bit is kept clear.
        self._top, zero, self._wide_zero = 8 * lane - 1, 1 << 8 * lane - 2, 1 << 16 * lane - 1
        self._products = [
            {f"{half:x}": (half - _LARGEST_PART) * row for half in range(16)} for row in _rows(first, 3 * filters, lane)
        ]
        self._hidden = _rows(second, hidden, 2 * lane)
        self._bias = _packed((bias + zero for bias in head["filter_biases"]), lane)
        self._hidden_bias = _packed((bias + self._wide_zero for bias in head["hidden_biases"]), 2 * lane)
        self._zeros, self._tops = _packed([zero] * filters, lane), _packed([1 << self._top] * filters, lane)
        self._all_zeros = _packed([zero] * 3 * filters, lane)
        self._lanes = struct.Struct(f"<{filters}{_CODES[lane]}")
        self._wide_lanes = struct.Struct(f"<{hidden}{_CODES[2 * lane]}")
        self._shares = lru_cache(maxsize=1 << 15)(self._shares_of)

    def __contains__(self, term: object) -> bool:
        return key_of(str(term)) in self._known

    def _shares_of(self, term: str) -> tuple[int, int, int]:
        """What a term adds to the filters as the first, the second and the third of three."""
        start = bisect_left(self._keys, key_of(term if term in self else UNKNOWN)) * self._size
        parts = self._vectors[start : start + self._size].hex()
        bits = 8 * self._lanes.size
        zeros, mask = self._zeros, (1 << bits) - 1
        shares: int = sum(map(getitem, self._products, parts), self._all_zeros)
        return (shares & mask) - zeros, (shares >> bits & mask) - zeros + self._bias, (shares >> 2 * bits) - zeros

    def features(self, terms: Sequence[str]) -> int:
        """How strongly each filter answers anywhere in a sentence."""
        firsts, seconds, thirds = zip(*map(self._shares, (EDGE, *terms, EDGE)), strict=True)
        return self.joined(map(add, map(add, firsts, seconds[1:]), thirds[2:]))

    def joined(self, vectors: Iterable[int]) -> int:
        """The greatest value in each lane, and at least 0: of sentences' features, those of their passage."""
        most, tops, top = self._zeros, self._tops, self._top
        for vector in vectors:
            # A lane keeps its top bit in the difference unless it had to borrow.
            difference = (vector | tops) - most
            greater = difference & tops
            most += difference & (greater - (greater >> top))
        return most

    def _values(self, features: int) -> tuple[int, ...]:
        return self._lanes.unpack((features - self._zeros).to_bytes(self._lanes.size, "little"))

    def score(self, features: int) -> float:
        """The log-odds that the passage is planted, above the threshold for a strong flag."""
        values = self._values(features)
        sums: int = sum(map(mul, filter(None, values), compress(self._hidden, values)), self._hidden_bias)
        lanes = self._wide_lanes.unpack(sums.to_bytes(self._wide_lanes.size, "little"))
        zero = self._wide_zero
        layer = [lane - zero if lane > zero else 0 for lane in lanes]
        total: int = sum(map(mul, self._output, (*layer, 1)))
        return total / self._unit

    def kind(self, features: int) -> str:
        values = (*self._values(features), 1)
        return max(self._kinds, key=lambda kind: sum(map(mul, self._kinds[kind], values)))


@cache
def network() -> Network:
    return Network(WEIGHTS.read_bytes())
