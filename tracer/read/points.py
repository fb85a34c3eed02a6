"""The points' names and starting weights."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import lcm

from tracer import limits
from tracer.core.numbers import as_typed, fixed
from tracer.core.table import fold
from tracer.errors import TracerError, at, quoted, unknown
from tracer.read.numbers import number


def distinct_names(names: Sequence[str], place: Callable[[int], str], kind: str = "point") -> list[str]:
    seen = set()
    for index, name in enumerate(map(fold, names)):
        if not name:
            raise TracerError(f"{place(index)}: the {kind} has no name. Give it one.")
        if name in seen:
            raise TracerError(f"{place(index)}: the {kind} name {quoted(names[index])} is repeated. Rename one.")
        seen.add(name)
    return [" ".join(name.split()) for name in names]


class Positions(dict[str, int]):
    """Each name's position, by its folded form."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__((fold(name), index) for index, name in enumerate(names))
        self.names = names

    def of(self, name: str) -> int:
        if fold(name) not in self:
            raise unknown("point", name, self.names)
        return self[fold(name)]

    def marking(self, names: Iterable[str]) -> bytes:
        marks = bytearray(len(self))
        for name in names:
            marks[self.of(name)] = 1
        return bytes(marks)


def read_weights(typed: Sequence[object], count: int) -> tuple[Fraction, ...]:
    if len(typed) != count:
        raise TracerError(f"the points number {count}, but the weights {len(typed)}. Give one for each point.")
    weights = []
    for position, weight in enumerate(typed, 1):
        with at(f"weight {position}"):
            weights.append(number(weight))
            if weights[-1] <= 0:
                raise TracerError(f"{quoted(weight)} is not above zero. Delete a point that has no weight.")
    # A spreadsheet's =1/6, like Python's 1/6, arrives as 15 digits or more.
    meant = [_behind_the_float(weight) for weight in weights]
    if exact_sum(meant) == 1 != exact_sum(weights):
        return tuple(meant)
    total = exact_sum(weights)
    if total != 1:
        shown = as_typed(total) if total.denominator < 10**20 else f"about {fixed(total, 6)}"
        raise TracerError(f"they sum to {shown}, not 1. Write them as exact fractions, such as 1/3 for 0.333.")
    return tuple(weights)


def _behind_the_float(weight: Fraction) -> Fraction:
    simple = weight.limit_denominator(10**6)
    return simple if abs(simple - weight) * 10**14 < weight else weight


def exact_sum(weights: Sequence[Fraction]) -> Fraction:
    common = 1
    for denominator in {weight.denominator for weight in weights}:
        common = lcm(common, denominator)
        limits.WEIGHT_DIGITS.check(common.bit_length() * 3 // 10)
    return Fraction(sum(weight.numerator * (common // weight.denominator) for weight in weights), common)
