"""The choices on which courses differ. The defaults follow the MIT notes wherever they speak."""

from dataclasses import dataclass
from fractions import Fraction

from tracer.core.classifiers import Classifier

CHOICES = {
    "pick": ("smallest-error", "furthest-from-half", "gini"),
    "tie_break": ("first", "alphabetical", "random"),
    "tied_vote": ("positive", "negative", "wrong"),
    "alpha": ("half-log", "log"),
    "search": ("midpoints", "values", "ants"),
}


@dataclass(frozen=True)
class Rules:
    """docs/problems.md gives the meaning of each."""

    pick: str = "smallest-error"
    tie_break: str | None = None  # unset acts as "first", but leaves a student free to choose
    sequence: tuple[Classifier, ...] = ()
    rounds: int = 50
    tolerance: int = 0
    keep_going: bool = False
    constants: bool = True
    tied_vote: str = "positive"
    alpha: str = "half-log"
    search: str = "midpoints"
    seed: int = 0
    # The colony. The first three are from table 5-1 of Rahimi Far's paper, which leaves the others open.
    iterations: int = 10
    ants: int = 50
    rho: Fraction = Fraction(1, 100)
    nodes: int = 1000
    tau0: Fraction | None = None  # unset is 1 / nodes

    @property
    def log_factor(self) -> Fraction:
        """α is this times ln(odds)."""
        return Fraction(1, 2) if self.alpha == "half-log" else Fraction(1)
