"""Calling PDFium many times over. A call costs far more than the work that it asks for, so calls are made bare."""

import ctypes
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from typing import Any

# How many answers fit in the shared buffers.
BATCH = 256


# An address in the form that an unchecked function takes. ctypes would cut a plain `int` short.
Pointer = object
as_pointer = ctypes.c_void_p.from_param


def unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    """The function without ctypes' argument checks and lock release."""
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)


# Runs an iterator to its end with no Python code between the steps.
exhaust = deque[object](maxlen=0).extend


def answers(function: Any, *arguments: Iterable[object]) -> list[Any]:
    """As `map`, but a fifth cheaper: `zip` fills one tuple again and again, and ctypes takes it as it is."""
    return list(starmap(function, zip(*arguments, strict=False)))


def call_each(function: Any, *arguments: Iterable[object]) -> None:
    """As `answers`, for a function that answers into buffers."""
    exhaust(starmap(function, zip(*arguments, strict=False)))


# PDFium is not safe in threads, so sharing the buffers costs nothing.
_columns = [(ctypes.c_float * BATCH)() for _ in range(4)]
_slots = [[ctypes.byref(column, 4 * index) for index in range(BATCH)] for column in _columns]
_floats = [memoryview(column).cast("B").cast("f") for column in _columns]
_LOW_BYTE = 0 if sys.byteorder == "little" else 3
_low_bytes = [memoryview(column).cast("B")[_LOW_BYTE::4] for column in _columns]


def four_floats(function: Any, subjects: Sequence[Pointer]) -> list[list[float]]:
    """The four numbers that the function gives for each subject, as four lists."""
    columns: list[list[Any]] = [[], [], [], []]
    for count in _batches(function, subjects):
        for column, view in zip(columns, _floats, strict=True):
            column += view[:count].tolist()
    return columns


def four_bytes(function: Any, subjects: Sequence[Pointer]) -> list[bytearray]:
    """As `four_floats`, for whole numbers below 256."""
    columns = [bytearray() for _ in _columns]
    for count in _batches(function, subjects):
        for column, view in zip(columns, _low_bytes, strict=True):
            column += view[:count].tobytes()
    return columns


def _batches(function: Any, subjects: Sequence[Pointer]) -> Iterator[int]:
    for start in range(0, len(subjects), BATCH):
        batch = subjects[start : start + BATCH]
        call_each(function, batch, *_slots)
        yield len(batch)
