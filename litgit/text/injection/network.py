"""The classifier: a vector for each term, filters over three terms in a row, their maxima, and one hidden layer.

All of it is in whole numbers, so every machine gives the same score. A vector is one long integer with a lane of bits
for each part, which lets Python add or compare all the parts at once. benchmarks/train_injection.py writes the weights.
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
from operator import mul
from pathlib import Path

from litgit.text.injection.terms import UNKNOWN

WEIGHTS = Path(__file__).with_name("weights.bin")
EDGE = "%edge"  # stands before and after each sentence
_LANE, _WIDE_LANE = 4, 8  # in bytes
_ZERO, _WIDE_ZERO = 1 << 24, 1 << 48  # what a lane holds for 0, so that it is never negative
_TOP = 8 * _LANE - 1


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
        self._filters = _rows(data[layers : -filters * hidden], 3 * filters, _LANE)
        self._hidden = _rows(data[-filters * hidden :], hidden, _WIDE_LANE)
        self._bias = _packed((bias + _ZERO for bias in head["filter_biases"]), _LANE)
        self._hidden_bias = _packed((bias + _WIDE_ZERO for bias in head["hidden_biases"]), _WIDE_LANE)
        self._zeros, self._tops = _packed([_ZERO] * filters, _LANE), _packed([1 << _TOP] * filters, _LANE)
        self._lanes, self._wide_lanes = struct.Struct(f"<{filters}I"), struct.Struct(f"<{hidden}Q")
        self._shares = lru_cache(maxsize=1 << 14)(self._shares_of)

    def __contains__(self, term: object) -> bool:
        key = key_of(str(term))
        place = bisect_left(self._keys, key)
        return place < len(self._keys) and self._keys[place] == key

    def _shares_of(self, term: str) -> tuple[int, int, int]:
        """What a term adds to the filters as the first, the second and the third of three."""
        start = bisect_left(self._keys, key_of(term if term in self else UNKNOWN)) * self._size
        parts = [half - 8 for byte in self._vectors[start : start + self._size] for half in divmod(byte, 16)]
        bits = 8 * self._lanes.size
        zeros, mask = self._zeros, (1 << bits) - 1
        shares: int = sum(map(mul, parts, self._filters)) + (zeros | zeros << bits | zeros << 2 * bits)
        return (shares & mask) - zeros, (shares >> bits & mask) - zeros + self._bias, (shares >> 2 * bits) - zeros

    def features(self, terms: Sequence[str]) -> int:
        """How strongly each filter answers anywhere in a sentence."""
        shares = list(map(self._shares, (EDGE, *terms, EDGE)))
        return self.joined(a[0] + b[1] + c[2] for a, b, c in zip(shares, shares[1:], shares[2:], strict=False))

    def joined(self, vectors: Iterable[int]) -> int:
        """The greatest value in each lane, and at least 0: of sentences' features, those of their passage."""
        most, tops = self._zeros, self._tops
        for vector in vectors:
            # A lane keeps its top bit in the difference unless it had to borrow.
            difference = (vector | tops) - most
            greater = difference & tops
            most += difference & (greater - (greater >> _TOP))
        return most

    def _values(self, features: int) -> tuple[int, ...]:
        return self._lanes.unpack((features - self._zeros).to_bytes(self._lanes.size, "little"))

    def score(self, features: int) -> float:
        """The log-odds that the passage is planted, above the threshold for a strong flag."""
        values = self._values(features)
        sums: int = sum(map(mul, filter(None, values), compress(self._hidden, values)), self._hidden_bias)
        lanes = self._wide_lanes.unpack(sums.to_bytes(self._wide_lanes.size, "little"))
        layer = [lane - _WIDE_ZERO if lane > _WIDE_ZERO else 0 for lane in lanes]
        total: int = sum(map(mul, self._output, (*layer, 1)))
        return total / self._unit

    def kind(self, features: int) -> str:
        values = (*self._values(features), 1)
        return max(self._kinds, key=lambda kind: sum(map(mul, self._kinds[kind], values)))


@cache
def network() -> Network:
    return Network(WEIGHTS.read_bytes())
