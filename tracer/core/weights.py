"""The points' weights, and the notes' shortcut for the next ones: wrong to ½, right to ½.

Weights are whole numbers over one common denominator, their total, which is how people add them by hand.
On real data that denominator doubles in length every round, so past 1,000 digits they are rounded.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import compress
from math import gcd, lcm
from typing import NamedTuple

from tracer.core.problem import Mistakes, Problem, complement

TOO_LONG = 10**1000  # the least number with 1,001 digits
BITS = 232  # 69 digits: 200,000 roundings of one unit each still leave 60
_SLACK = 30  # bits that rounded weights may grow by before they are cut back


class Weights(NamedTuple):
    numerators: Sequence[int]
    total: int
    exact: bool = True

    @classmethod
    def of(cls, fractions: Sequence[Fraction], exact: bool = True) -> "Weights":
        common = lcm(*{fraction.denominator for fraction in fractions})
        numerators = [fraction.numerator * (common // fraction.denominator) for fraction in fractions]
        return cls(numerators, sum(numerators), exact)

    def fractions(self) -> tuple[Fraction, ...]:
        reduced = {numerator: Fraction(numerator, self.total) for numerator in set(self.numerators)}
        return tuple(map(reduced.__getitem__, self.numerators))

    def sum_over(self, points: Mistakes) -> int:
        return sum(compress(self.numerators, points))


def starting_weights(problem: Problem) -> Weights:
    count = len(problem.labels)
    return Weights.of(problem.weights) if problem.weights else Weights([1] * count, count)


def kept_short(weights: Weights) -> Weights:
    """The same weights while they are of a length to work with, else rounded."""
    if not weights.exact or weights.total < TOO_LONG:
        return weights
    return _cut_to(weights, 4 * BITS)  # generous: the next error may be tiny


def reweighted(weights: Weights, wrong: Mistakes, odds: Fraction) -> Weights:
    """Scale the wrong points to sum to ½, and the right points to sum to ½.

    The wrong ones sum to E and the right ones to 1 − E. Multiplying the wrong numerators by 1 − E and the
    right ones by E, the top and bottom of the odds, makes the two sums equal: each is half the new total.
    With K classes the odds hold a factor K − 1, and the same step gives (K − 1)/K and 1/K.
    """
    up, down = odds.as_integer_ratio()
    if not weights.exact:
        return _scaled_and_rounded(weights, wrong, up, down)
    # Points with the same history have the same weight, so each long product is worked out once.
    points = list(zip(weights.numerators, wrong))
    scaled = {(weight, is_wrong): weight * (up if is_wrong else down) for weight, is_wrong in set(points)}
    common = gcd(*scaled.values())
    reduced = {point: weight // common for point, weight in scaled.items()}
    numerators = [reduced[point] for point in points]
    return Weights(numerators, sum(numerators))


def _scaled_and_rounded(weights: Weights, wrong: Mistakes, up: int, down: int) -> Weights:
    """The same step, to `BITS` bits. Only proportions matter, so the side that grows is all that is multiplied."""
    if weights.total.bit_length() < BITS:
        weights = _rounded([numerator << BITS for numerator in weights.numerators])
    grows, factor = (wrong, (up << BITS) // down) if up >= down else (complement(wrong), (down << BITS) // up)
    # `+ 0` makes a copy beside its new neighbours. Weights strewn about memory take twice as long on large tables.
    grown = _rounded(
        [weight * factor >> BITS if picked else weight + 0 for weight, picked in zip(weights.numerators, grows)]
    )
    # A tiny error is a sum of tiny weights, so it calls for as many more bits as it has leading zeros.
    return _cut_to(grown, factor.bit_length()) if grown.total.bit_length() > factor.bit_length() + _SLACK else grown


def _cut_to(weights: Weights, bits: int) -> Weights:
    shift = weights.total.bit_length() - bits
    # `or 1`: a weight of zero would let a classifier with mistakes pass for perfect.
    return _rounded([numerator >> shift or 1 for numerator in weights.numerators])


def _rounded(numerators: list[int]) -> Weights:
    return Weights(numerators, sum(numerators), exact=False)
