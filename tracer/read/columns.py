"""From a column of text to a column of numbers or categories."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from tracer import limits
from tracer.core.table import Column, fold
from tracer.errors import TracerError, quoted
from tracer.read.header import Cells
from tracer.read.numbers import Digits, digits, is_number

# "None" is left out: it is a fair category. Among numbers it is refused as a stray word.
_MISSING = frozenset({"", "na", "n/a", "nan", "<na>", "nat", "null", "?"})
_PLAIN = re.compile(r"[-+.0-9eE ]*")
_LARGE_EXPONENT = re.compile(r"[eE][-+]?[0-9]{3}")
_WITH_UNIT = re.compile(r"([$€£¥]?) ?[-+−]?[0-9][0-9.,]* ?([^\W\d_]{0,8}|[$€£¥°]\w?)")
_DATE = re.compile(r"\d{1,2}-(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.IGNORECASE)


class ColumnReader:
    """Reads the columns of one table, which share a decimal mark.

    Arrays and new rows take no options, so a complaint about them offers none.
    """

    def __init__(self, cells: Cells, mark: str | None = None, has_options: bool = True) -> None:
        self._cells, self._mark, self._has_options = cells, mark, has_options
        self._or_categories = ", or take the column as categories with --categorical." if has_options else "."

    def feature(self, index: int) -> Column:
        distinct = dict.fromkeys(self._cells.columns[index])
        if column := self._plain(index, distinct):
            return column
        self.require_filled(index)
        words = {cell for cell in distinct if not is_number(cell)}
        cells = self._cells.columns[index]
        if 2 * sum(cell in words for cell in cells) <= len(cells) or 2 * len(words) < len(distinct):
            return self.numbers(index)
        self._refuse_disguised_numbers(index, words)
        known = set(map(fold, distinct))
        for cell in distinct:  # "sunny." beside "sunny"
            if (bare := fold(cell).rstrip(".,;")) != fold(cell) and bare in known:
                raise TracerError(
                    f"{self._place(index, cell)}: {quoted(cell)} is nearly {quoted(bare)}. "
                    f"Correct it{self._or_categories}"
                )
        return self.categories(index)

    def numbers(self, index: int) -> Column:
        distinct = dict.fromkeys(self._cells.columns[index])
        if column := self._plain(index, distinct):
            return column
        self.require_filled(index)
        values = []
        for cell in distinct:
            try:
                values.append(self._number(cell))
            except TracerError as error:
                raise TracerError(f"{self._place(index, cell)}: {error}") from None
        return self._in_order(index, values, _rough)

    def categories(self, index: int) -> Column:
        self.require_filled(index, markers=False)
        return Column.of_categories(self._cells.names[index], self._cells.columns[index])

    def require_filled(self, index: int, markers: bool = True, optional: bool = True) -> None:
        for cell in dict.fromkeys(self._cells.columns[index]):
            if not cell or (markers and (fold(cell) in _MISSING or re.fullmatch(r"#[A-Z/0]+[!?]?", cell))):
                what = f"{quoted(cell)} marks a missing value" if cell else "the cell is empty"
                droppable = optional and self._has_options
                cure = ", delete the row, or leave the column out with --ignore" if droppable else " or delete the row"
                raise TracerError(f"{self._place(index, cell)}: {what}. Fill it in{cure}.")

    def _place(self, index: int, cell: str) -> str:
        return self._cells.place(index, self._cells.columns[index].index(cell))

    def _plain(self, index: int, distinct: Iterable[str]) -> Column | None:
        """The quick way, for a column of nothing but digits and points."""
        joined = " ".join(distinct)
        if not _PLAIN.fullmatch(joined) or max(map(len, distinct)) > limits.TYPED.most:
            return None
        if ("e" in joined or "E" in joined) and _LARGE_EXPONENT.search(joined):
            return None
        if "." in joined and (self._mark == "," or ("," in self._marks_shown and not self._mark)):
            return None
        try:
            return self._in_order(index, list(distinct), float)
        except ValueError:
            return None

    def _in_order(self, index: int, values: Sequence[Digits], rough: Callable[[Any], float]) -> Column:
        """`values` are those of the column's distinct cells, in the order met.

        Floats sort quickly, and rounding never swaps two numbers. Where it merges two, fractions part them.
        """
        cells = self._cells.columns[index]
        keys: list[Any] = list(map(rough, values))
        if len(set(keys)) < len(keys):
            keys = [(key, Fraction(value)) for key, value in zip(keys, values)]
        levels: list[Digits] = []
        codes, previous = array("I", bytes(4 * len(values))), None
        for position in sorted(range(len(keys)), key=keys.__getitem__):
            if keys[position] != previous:
                levels.append(values[position])
                previous = keys[position]
            codes[position] = len(levels) - 1
        if len(values) < len(cells):
            codes = array("I", map(dict(zip(dict.fromkeys(cells), codes)).__getitem__, cells))
        return Column(self._cells.names[index], True, levels, codes)

    def _number(self, cell: str) -> Digits:
        if self._mark:
            point = comma = digits(cell, self._mark)
        else:
            point, comma = digits(cell), digits(cell, ",")
        if point is None or comma is None or point == comma:
            either = comma if point is None else point
            if either is None:
                raise TracerError(f"{quoted(cell)} is not a number, as the others are. Correct it{self._or_categories}")
            return either
        if self._marks_shown == {","}:
            return comma
        if self._marks_shown == {"."} or (not self._marks_shown and "," not in cell):
            return point
        cure = "Say point or comma with --decimal-mark" if self._has_options else "Write the one that you mean"
        raise TracerError(f"{quoted(cell)} could be {point} or {comma}. {cure}.")

    @cached_property
    def _marks_shown(self) -> set[str]:
        """The decimal marks of those cells that can be read only one way, as 0,5 can and 1,234 cannot."""
        columns = [column for column in self._cells.columns if "," in "".join(column)]
        marks: set[str] = set()
        for column in self._cells.columns if columns else ():
            for cell in dict.fromkeys(column[:2000]):
                if len(cell) < 30 and "e" not in cell.lower():
                    readable = {mark for mark in ".," if digits(cell, mark) is not None}
                    marks |= readable if len(readable) == 1 else set()
        return marks

    def _refuse_disguised_numbers(self, index: int, words: set[str]) -> None:
        """As categories, "5 kg" and "7 kg" would lose their order without a word said."""
        first = next(cell for cell in self._cells.columns[index] if cell in words)
        units = {match and match.groups() for match in map(_WITH_UNIT.fullmatch, words)}
        if len(units) == 1 and None not in units and len(words) > 2:
            cure = "is a number with a unit. Move the unit to the header"
        elif all(map(_DATE.fullmatch, words)):
            cure = "looks like a fraction that a spreadsheet turned into a date. Type it again as text"
        else:
            return
        raise TracerError(f"{self._place(index, first)}: {quoted(first)} {cure}{self._or_categories}")


def _rough(value: Digits) -> float:
    try:
        return float(value)
    except OverflowError:
        return float("inf") if Fraction(value) > 0 else float("-inf")
