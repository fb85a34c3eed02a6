"""Random problems, each in tracer's form and in the oracle's."""

from typing import NamedTuple

import oracle
from hypothesis import strategies as st

import tracer


class Case(NamedTuple):
    columns: dict
    labels: list

    @property
    def problem(self):
        return tracer.Problem.from_arrays(self.columns, self.labels)

    def stumps(self, constants=True):
        return oracle.stumps(self.columns, constants)


@st.composite
def cases(draw, least=3, most=10):
    random = draw(st.randoms(use_true_random=True))
    count = random.randint(least, most)
    columns = {name: [0, 7, *random.choices(range(8), k=count - 2)] for name in ("x", "z")[: random.randint(1, 2)]}
    return Case(columns, random.sample([1, -1, *random.choices([1, -1], k=count - 2)], count))


def names(indices):
    return tuple(str(index + 1) for index in indices)
