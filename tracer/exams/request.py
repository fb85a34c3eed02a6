"""What an instructor asks of every variant."""

from typing import NamedTuple

from tracer.core.rules import Rules

KINDS = ("line", "plane", "features", "misclassified")
FEWEST_POINTS, MOST_POINTS, MOST_ROUNDS = 3, 26, 10


class Request(NamedTuple):
    kind: str
    points: range
    max_denominator: int
    rules: Rules  # `rules.rounds` is the exact number of rounds
    seed: int

    @property
    def needs_negative_alpha(self) -> bool:
        return self.rules.pick == "furthest-from-half"
