"""What marking finds."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from tracer.marking.lines import Option


class Verdict(StrEnum):
    BLANK = "blank"
    RIGHT = "right"
    CLOSE = "close"
    FOLLOWS = "follows"
    WRONG = "wrong"

    def __repr__(self) -> str:
        return repr(self.value)

    @property
    def earns(self) -> bool:
        return self not in (Verdict.BLANK, Verdict.WRONG)


@dataclass(frozen=True)
class Finding:
    """The verdict on one line. `round` is None under [final]."""

    round: int | None
    step: str
    verdict: Verdict
    mistakes: tuple[str, ...] = ()
    line: int | None = field(default=None, repr=False)
    typed: str = field(default="", repr=False)
    counts: bool = field(default=True, repr=False)  # toward the marks
    answer: Any = field(default=None, repr=False, compare=False)
    expected: Option | None = field(default=None, repr=False, compare=False)
    inherited: tuple[str, ...] = field(default=(), repr=False)  # those mistakes that lie in an earlier, blank line
    complaint: str = field(default="", repr=False)  # why it could not be read


@dataclass(frozen=True)
class MarkedSheet:
    file: str
    findings: tuple[Finding, ...]
    marks: int
    out_of: int
    student: str = ""
    variant: str = ""
    conventions: tuple[tuple[str, object], ...] = ()  # other rules under which nothing would be wrong
    failure: str = ""  # why the sheet could not be marked at all

    @property
    def wrong(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.verdict is Verdict.WRONG)

    @property
    def blanks(self) -> int:
        return sum(finding.verdict is Verdict.BLANK for finding in self.findings)

    @property
    def correct(self) -> bool:
        """At least one answer, and none wrong."""
        return self.blanks < len(self.findings) and not self.wrong
