"""What a script calls once rewrite.py has instrumented it. coverage_map.rs describes what is written."""

from __future__ import annotations

import mmap
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    T = TypeVar("T")

COVERAGE_MAP = 4
STEPS, USED, STACK, HEADER, RECORD, OWN_RECORDS, LIBRARY_RECORDS = 0, 1, 3, 4, 9, 2048, 128
FIRST, NEAREST, EQUAL, LAST, TEXT = range(5)
TEXT_BYTES = 32
# A search in a list or a string takes a step for this many of its items.
ITEMS_PER_STEP = 4
MOST_MEMBERS = 16
# A site is looked at only this often in a run, so that a hot loop stays quick.
MOST_LOOKS = 1000
LARGEST = 2**63
# The depth of calls is looked at once in so many hits, and a call counts as so many bytes.
HITS_PER_LOOK, FRAME_BYTES = 16, 512

coverage_map = mmap.mmap(COVERAGE_MAP, 0)
os.close(COVERAGE_MAP)
words = memoryview(coverage_map).cast("q")
hits = words[HEADER + RECORD * (OWN_RECORDS + LIBRARY_RECORDS) :]
# The right side of the comparison in hand.
held: list[object] = [None]
looks = [0] * (1 << 12)
records: dict[int, int] = {}
best: dict[int, int] = {}


def hit(branch: int) -> bool:
    count = hits[branch] = hits[branch] + 1
    if not count % HITS_PER_LOOK:
        look_deeper()
    return True


def look_deeper() -> None:
    depth = words[STACK] // FRAME_BYTES
    try:
        while True:
            depth += 8 + depth // 4
            sys._getframe(depth)
            words[STACK] = depth * FRAME_BYTES
    except ValueError:
        pass


def scanned(branch: int, group: T) -> T:
    if isinstance(group, (list, tuple, str)):
        hits[branch] += len(group) // ITEMS_PER_STEP
    return group


def left(site: int, value: T, other: object) -> T:
    """`a < b` becomes `left(site, a, b) < held[0]`."""
    if looks[site & 4095] < MOST_LOOKS:
        looks[site & 4095] += 1
        compare(site, value, other)
    held[0] = other
    return value


def right(site: int, other: object, value: T) -> T:
    """For each further link of a chain."""
    left(site, other, value)
    return value


def member(site: int, value: T, group: object) -> T:
    """As `left`, for `in`."""
    kind = type(group)
    if kind in (list, tuple, str, set, frozenset, dict):
        assert isinstance(group, (list, tuple, str, set, frozenset, dict))
        if kind in (list, tuple, str):
            words[STEPS] += len(group) // ITEMS_PER_STEP
        if looks[site & 4095] < MOST_LOOKS:
            looks[site & 4095] += MOST_MEMBERS
            if isinstance(group, str) and isinstance(value, str) and len(value) > 1:
                compare(site, group, value)
            else:
                for part, item in zip(range(MOST_MEMBERS), group):  # noqa: B905
                    compare(part << 24 | site, value, item)
    held[0] = group
    return value


def compare(site: int, a: object, b: object) -> None:
    if type(a) is int and type(b) is int:
        if -LARGEST <= a < LARGEST and -LARGEST <= b < LARGEST:
            compare_numbers(site, a, b)
    elif type(a) is str and type(b) is str:
        if len(a) == len(b) == 1:
            compare_numbers(site, ord(a), ord(b))
        else:
            compare_texts(site, *(text[:TEXT_BYTES].encode(errors="replace") for text in (a, b)))
    elif type(a) is bytes and type(b) is bytes:
        compare_texts(site, a, b)
    elif (type(a) is tuple and type(b) is tuple) or (type(a) is list and type(b) is list):
        for part, x, y in zip(range(MOST_MEMBERS), a, b):  # noqa: B905
            if type(x) in (int, str):
                compare(part << 24 ^ site, x, y)


def record_of(site: int, is_text: bool) -> int:
    """Where the site's record starts, or 0 if there is no room for one."""
    site |= is_text << 30
    start = records.get(site, 0)
    if not start and len(records) < OWN_RECORDS:
        start = records[site] = HEADER + RECORD * len(records)
        words[start] = site
        words[USED] = len(records)
    return start


def keep(start: int, kind: int, a: int, b: int) -> None:
    words[start + 1 + 2 * kind] = a
    words[start + 2 + 2 * kind] = b
    words[start] |= 1 << 32 + kind


def compare_numbers(site: int, a: int, b: int) -> None:
    start = record_of(site, False)
    if not start:
        return
    keep(start, LAST if words[start] >> 32 else FIRST, a, b)
    if a == b:
        keep(start, EQUAL, a, b)
    elif abs(a - b) < best.get(start, 2 * LARGEST):
        best[start] = abs(a - b)
        keep(start, NEAREST, a, b)


def compare_texts(site: int, a: bytes, b: bytes) -> None:
    start = record_of(site, True)
    a, b = (text[:TEXT_BYTES].ljust(TEXT_BYTES, b"\0") for text in (a, b))
    # The fewer bits this has, the longer is the start that they share.
    unlike = (int.from_bytes(a, "big") ^ int.from_bytes(b, "big")).bit_length()
    if start and unlike < best.get(start, LARGEST):
        best[start] = unlike
        coverage_map[8 * (start + 1) : 8 * (start + RECORD)] = a + b
        words[start] |= 1 << 32 + TEXT
