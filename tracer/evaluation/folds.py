"""Shuffled, stratified folds, and label noise."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tracer.core.dice import Dice
from tracer.core.problem import Problem


class Fold(NamedTuple):
    training: Problem  # it holds nothing of the test rows, not even their values
    train: list[int]
    test: list[int]


def folds(problem: Problem, count: int, seed: int, noise: Fraction = Fraction(0)) -> Iterator[Fold]:
    """The rows are shuffled, sorted by class and dealt out like cards, so each fold gets its share of each class."""
    dice = Dice("folds", seed, count)
    dealt = sorted(dice.shuffled(range(len(problem.labels))), key=problem.labels.__getitem__)
    for first in range(count):
        test = sorted(dealt[first::count])
        train = sorted(set(dealt).difference(test))
        labels = _with_noise(
            bytearray(problem.labels[i] for i in train), len(problem.classes), noise, Dice("noise", seed, count, first)
        )
        yield Fold(
            replace(problem, table=problem.table.take(train), labels=labels, weights=_shares(problem, train)),
            train,
            test,
        )


def _with_noise(labels: bytearray, classes: int, noise: Fraction, dice: Dice) -> bytes:
    for row in dice.shuffled(range(len(labels)))[: round(noise * len(labels))] if noise else ():
        labels[row] = (labels[row] + 1 + dice.below(classes - 1)) % classes
    return bytes(labels)


def _shares(problem: Problem, rows: list[int]) -> tuple[Fraction, ...] | None:
    if problem.weights is None:
        return None
    total = sum(problem.weights[row] for row in rows)
    return tuple(problem.weights[row] / total for row in rows)
