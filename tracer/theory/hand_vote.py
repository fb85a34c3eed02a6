"""What a vote with hand-chosen α's makes of each point."""

from collections.abc import Sequence
from fractions import Fraction

from tracer.core.classifiers import Classifier
from tracer.core.problem import Problem
from tracer.core.vote import Vote


def hand_votes(problem: Problem, alphas: Sequence[tuple[Classifier, Fraction]], exact: bool) -> list[Vote]:
    """Here a vote holds sums of α's, not products. A negative α counts for the other side."""
    sums = [[Fraction(0), Fraction(0)] for _ in problem.labels]
    for h, alpha in alphas:
        for sides, says in zip(sums, h.says(problem.table)):
            sides[says if alpha > 0 else 1 - says] += abs(alpha)
    return [Vote(tuple(sides), exact) for sides in sums]
