"""The ways to split the points on one column, and the exact weight of each class on each side."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from tracer.core.problem import Problem
from tracer.core.table import Column
from tracer.core.weights import Weights


class Split(NamedTuple):
    """Inside it are the numbers up to and including `level`, or the one category `level`."""

    column: int
    level: int
    threshold: Fraction | None = None  # set by a search that has its own idea of where in the gap to cut


def split_count(column: Column) -> int:
    """One between each two numbers; one for each category, but two categories make the same split."""
    levels = len(column.levels)
    return levels - 1 if column.numeric or levels <= 2 else levels


def every_split(problem: Problem) -> list[Split]:
    columns = enumerate(problem.table.columns)
    return [Split(index, level) for index, column in columns for level in range(split_count(column))]


def class_totals(problem: Problem, weights: Weights) -> list[int]:
    others = [
        weights.sum_over(problem.labels.translate(bytes(label) + b"\1" + bytes(255 - label)))
        for label in range(1, len(problem.classes))
    ]
    return [weights.total - sum(others), *others]


class Sweep:
    """Walks along each column in order, so that all its splits cost no more than one pass."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._sorted: dict[int, tuple[list[int], list[int]]] = {}

    def insides(self, splits: Iterable[Split], weights: Weights) -> Iterator[tuple[Split, list[int]]]:
        """Each class's weight inside each split. The splits of a column must come together, ascending."""
        labels, numerators = self._problem.labels, weights.numerators
        nothing = [0] * len(self._problem.classes)
        current = -1
        for split in splits:
            if split.column != current:
                current, inside, done = split.column, nothing, 0
                numeric = self._problem.table.columns[current].numeric
                order, starts = self._in_order(current)
            if not numeric:
                inside, done = nothing, starts[split.level]
            inside, stop = inside.copy(), starts[split.level + 1]
            for point in order[done:stop]:
                inside[labels[point]] += numerators[point]
            done = stop
            yield split, inside

    def _in_order(self, index: int) -> tuple[list[int], list[int]]:
        """The points sorted by this column, and where each level starts among them."""
        if index not in self._sorted:
            column = self._problem.table.columns[index]
            counts = [0] * len(column.levels)
            for code in column.codes:
                counts[code] += 1
            order = sorted(range(len(column.codes)), key=column.codes.__getitem__)
            self._sorted[index] = order, [0, *accumulate(counts)]
        return self._sorted[index]
