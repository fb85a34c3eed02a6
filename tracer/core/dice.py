"""Seeded draws that come out the same on every machine and every version of Python."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Python promises a stable stream for `Random.random` alone, so every draw is made from that."""

    def __init__(self, *seed: object) -> None:
        self._random = Random("/".join(map(str, seed))).random

    def below(self, limit: int) -> int:
        return int(self._random() * 2**53) * limit >> 53  # the float is a 53-bit integer over 2^53

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())
