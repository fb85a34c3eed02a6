"""How near a typed number is to a value."""

from collections.abc import Sequence
from enum import IntEnum
from fractions import Fraction

from tracer.core.numbers import AGREEMENT
from tracer.read.expressions import Typed


class Fit(IntEnum):
    NONE = 0
    CLOSE = 1
    RIGHT = 2


def fit(typed: Typed, value: Fraction) -> Fit:
    """Equal, or rounded or cut to two places or more, is right. Drift of 1%, or one in the last place, is close.

    >>> from tracer.read.expressions import read_value
    >>> [fit(read_value(text), Fraction(1, 14)).name for text in ("2/28", "0.07", "0.0715", "0.1")]
    ['RIGHT', 'RIGHT', 'CLOSE', 'NONE']
    """
    (a, b), (c, d) = typed.value.as_integer_ratio(), value.as_integer_ratio()
    theirs, ours, whole = a * d, c * b, b * d  # over one denominator
    gap = abs(theirs - ours)
    if gap * AGREEMENT <= abs(ours):
        return Fit.RIGHT
    if typed.places is not None and typed.places >= 2:
        scaled = gap * 10**typed.places  # the gap, in last places, is this over `whole`
        cut = scaled < whole and (0 <= theirs <= ours or ours <= theirs <= 0)
        pasted = typed.places >= 15 and gap * 10**14 <= abs(ours)  # a float's last digits are noise
        if 2 * scaled <= whole or cut or pasted:
            return Fit.RIGHT
        if 2 * scaled <= 3 * whole:
            return Fit.CLOSE
    return Fit.CLOSE if typed.has_decimal and 100 * gap <= abs(ours) else Fit.NONE


def fit_all(typed: Sequence[Typed], values: Sequence[Fraction]) -> Fit:
    worst = Fit.RIGHT
    for one, value in zip(typed, values):
        worst = min(worst, fit(one, value))
        if not worst:
            break
    return worst


def same(answer: object, value: object) -> Fit:
    return Fit.RIGHT if answer == value else Fit.NONE
