"""Problems on one list of numbers. Each function has its bug if `bug` is set."""

import bisect
import itertools
import math
from collections.abc import Callable
from typing import NamedTuple


def int32(value: int) -> int:
    return (value + 2**31) % 2**32 - 2**31


def sum_overflow(a: list[int], bug: bool) -> int:
    return int32(sum(a)) if bug else sum(a)


def empty_subarray(a: list[int], bug: bool) -> int:
    best = max(itertools.accumulate(a, lambda run, x: max(run + x, x)))
    return max(best, 0) if bug else best


def increasing_with_ties(a: list[int], bug: bool) -> int:
    tails: list[int] = []
    for x in a:
        at = (bisect.bisect_right if bug else bisect.bisect_left)(tails, x)
        tails[at : at + 1] = [x]
    return len(tails)


def second_largest(a: list[int], bug: bool) -> int:
    first = second = 0
    for x in a:
        if x > first:
            first, second = x, first
        elif not bug:
            second = max(second, x)
    return second


def greedy_partition(a: list[int], bug: bool) -> int:
    gaps = {0}
    for x in sorted(a[:10], reverse=True):
        gaps = {abs(gap - x) for gap in gaps} | (set() if bug else {gap + x for gap in gaps})
    return min(gaps)


def every_other_house(a: list[int], bug: bool) -> int:
    taken = left = 0
    for x in a:
        taken, left = left + x, max(taken, left)
    return max(sum(a[::2]), sum(a[1::2])) if bug else max(taken, left)


def adjacent_inversions(a: list[int], bug: bool) -> int:
    pairs = itertools.pairwise(a) if bug else itertools.combinations(a, 2)
    return sum(x > y for x, y in pairs)


def profit_from_the_lowest(a: list[int], bug: bool) -> int:
    days = [a.index(min(a))] if bug else range(len(a))
    return max(max(a[day:]) - a[day] for day in days)


def product_of_the_largest(a: list[int], bug: bool) -> int:
    pairs = itertools.combinations(sorted(a)[-2:] if bug else a, 2)
    return max((x * y for x, y in pairs), default=0)


def lcm_as_a_quotient(a: list[int], bug: bool) -> int:
    return math.prod(a) // math.gcd(*a) if bug and len(a) > 1 else math.lcm(*a)


class Problem(NamedTuple):
    solve: Callable[[list[int], bool], int]
    low: int
    high: int


LONGEST = 100
ALL = [
    Problem(sum_overflow, 1, 10**9),
    Problem(empty_subarray, -(10**9), 10**9),
    Problem(increasing_with_ties, 1, 10**9),
    Problem(second_largest, 1, 10**9),
    Problem(greedy_partition, 1, 1000),
    Problem(every_other_house, 0, 10**4),
    Problem(adjacent_inversions, 1, 10**9),
    Problem(profit_from_the_lowest, 1, 10**9),
    Problem(product_of_the_largest, -(10**9), 10**9),
    Problem(lcm_as_a_quotient, 1, 1000),
]
