"""Finding the table among the rows: titles above it, its header, and which way round it lies."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tracer import limits
from tracer.core.table import fold
from tracer.errors import TracerError, quoted
from tracer.read.grid import Grid, Row
from tracer.read.labels import is_obvious_pair
from tracer.read.numbers import is_number
from tracer.read.options import LABEL_WORDS, NAME_WORDS, TableOptions

_SIDEWAYS = "entry"  # what a turned table has in place of lines
_SAMPLE = 200
_SETTLE = "Settle it with --header or --no-header (header = true or false in a problem file)."


class Cells(NamedTuple):
    """A rectangle of text, column by column."""

    names: list[str]
    columns: list[Sequence[str]]
    lines: Sequence[int]
    unit: str = "line"
    layout: tuple[str, ...] = ()
    headed: bool = True

    def place(self, column: int, row: int) -> str:
        name = f"column {quoted(self.names[column])}" if self.headed and self.names[column] else f"column {column + 1}"
        return f"{self.unit} {self.lines[row]}, {name}"


def cells_of(grid: Grid, options: TableOptions, known: Sequence[str] = ()) -> Cells:
    """`known` are column names to be expected, as in new rows for a problem already read."""
    words = {fold(word) for word in (*LABEL_WORDS, *NAME_WORDS, "x", "y", options.label, options.id, *known) if word}
    grid = _upright(grid, options)
    if not grid.rows:
        raise TracerError("there is no table here. Give one row a point, with its features and then its class.")
    rows = _without_titles(grid.rows, grid.unit)
    start = 0 if options.header is False else _header_rows(rows, words, options.header, grid.unit)
    heading = max(reversed(rows[:start]), key=lambda row: len(words & set(map(fold, row.cells))), default=None)
    body = rows[start:]
    if not body:
        raise TracerError("there is a header but no rows under it. Give one row a point.")
    limits.ROWS.check(len(body))
    names, columns = _rectangle(heading, body, grid.unit)
    skipped = sum(row.line < body[0].line and row is not heading for row in grid.rows[:_SAMPLE])
    layout = [*grid.layout, _where(heading, grid.unit) if heading else "no header"]
    if skipped:
        layout.append(f"{skipped} title {grid.unit}{'s' * (skipped > 1)} skipped")
    return Cells(names, columns, [row.line for row in body], grid.unit, tuple(layout), heading is not None)


def _where(heading: Row, unit: str) -> str:
    return "headings at the left" if unit == _SIDEWAYS else f"header on {unit} {heading.line}"


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _upright(grid: Grid, options: TableOptions) -> Grid:
    """Textbooks print a row of x's over a row of y's."""
    if len(grid.rows) < 2 or options.sideways is False:
        return grid
    word, *classes = _filled(grid.rows[-1])
    rows = (
        [row for row in grid.rows if len(_filled(row)) >= max(2, len(classes))]
        if options.sideways or len(grid.rows) < _SAMPLE
        else []
    )
    wide = 2 <= len(rows) <= len(classes) and len(set(classes)) <= max(2, len(classes) // 2)
    if not options.sideways and not (wide and fold(word) in (*LABEL_WORDS, "y", fold(options.label or "y"))):
        if wide and len(classes) > 2 and is_obvious_pair(classes) and not is_obvious_pair(_filled(rows[-2])[1:]):
            raise TracerError(
                f"{grid.unit} {rows[-1].line} looks like the classes of a table that has one point a column. "
                "Settle it with --sideways or --no-sideways (sideways = true or false in a problem file)."
            )
        return grid
    width = max((len(row.cells) for row in rows), default=0)
    turned = zip(*(row.cells + [""] * (width - len(row.cells)) for row in rows))
    kept = [Row(number, list(cells)) for number, cells in enumerate(turned, 1) if any(cells)]
    return Grid(kept, (*grid.layout, "one point a column"), _SIDEWAYS)


def _without_titles(rows: list[Row], unit: str) -> list[Row]:
    """A title fills fewer cells than the rows do. A header may leave one empty, over the points' names."""
    width = Counter(len(_filled(row)) for row in rows[-_SAMPLE:][::-1]).most_common(1)[0][0]
    for index, row in enumerate(rows):
        filled = _filled(row)
        too_wide = len(filled) > width and index + 1 < len(rows) and not any(map(is_number, _filled(rows[index + 1])))
        too_wide = too_wide and not any(map(is_number, filled)) and any(map(is_number, rows[-1].cells))
        if len(filled) >= max(min(2, width), width - 1) and not too_wide:
            return rows[index:]
        if is_number(filled[0]) and not any(map(str.isalpha, "".join(_filled(rows[index + 1])[:1]))):
            raise TracerError(f"{unit} {row.line} has {len(filled)} of {width} cells. Fill it in or delete it.")
    return rows


def _header_rows(rows: list[Row], words: set[str], certain: bool | None, unit: str) -> int:
    """How many rows come before the first point."""
    sample = rows[:_SAMPLE]
    body = sample[len(sample) // 2 :] if len(sample) > 8 else sample[1:] or sample
    width = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    columns = list(zip(*(row.cells for row in body if len(row.cells) == width)))
    numeric = [i for i, cells in enumerate(columns) if 2 * sum(map(is_number, cells)) > len(cells)]

    def numbers_in(row: Row) -> int:
        return sum(is_number(row.cells[i]) for i in numeric if i < len(row.cells))

    def recurring(index: int) -> list[bool]:
        """For each filled cell of a row, whether it comes again further down its column."""
        return [
            (fold(cell) not in words or index > 0)
            and any(fold(cell) == fold(row.cells[i]) for row in sample[index + 1 :] if i < len(row.cells))
            for i, cell in enumerate(rows[index].cells)
            if cell
        ]

    first = rows[0]
    doubt = TracerError(f"{unit} {first.line} could be a header or a point. {_SETTLE}")
    if not numeric:
        again = recurring(0)
        named = bool(words & set(map(fold, first.cells)) - {"x", "y"})
        if certain or named or (not again[-1] and 2 * sum(again) < len(again)):
            return 2 if len(rows) > 2 and len(first.cells) < width - 1 else 1
        if all(again):
            return 0
        raise doubt
    if numbers_in(first) == len(numeric) and not certain:
        counting = len(first.cells) > 2 and first.cells == [str(i) for i in range(len(first.cells))]
        if (counting and not recurring(0)[-1]) or fold(_filled(first)[-1]) in words - {"x", "y"}:
            raise doubt
        return 0
    if recurring(0)[-1] and not certain and not words & set(map(fold, first.cells)):
        raise doubt
    start = 1
    while start < len(sample) - 1 and not numbers_in(rows[start]) and not any(recurring(start)):
        if words & set(map(fold, first.cells)) and not words & set(map(fold, rows[start].cells)):
            break  # under a sure header, a row of words is a mistake to report
        start += 1
    return start


def _rectangle(heading: Row | None, body: list[Row], unit: str) -> tuple[list[str], list[Sequence[str]]]:
    usual = Counter(len(row.cells) for row in body[:_SAMPLE]).most_common(1)[0][0]
    names = [" ".join(cell.split()) for cell in heading.cells] if heading else [""] * usual
    names[0] = names[0].removeprefix("# ")  # as numpy writes a header
    if heading and len(names) == usual - 1 and all(row.cells[-1] for row in body):
        if len({row.cells[0] for row in body}) < len(body):
            raise TracerError(
                f"{unit} {heading.line} names {len(names)} columns, but the rows have {usual} cells. "
                "Name every column; if commas are decimal marks, part the cells with semicolons."
            )
        names.insert(0, "")  # R and pandas print nothing over the row names
    width = len(names)
    for row in body:
        if len(row.cells) != width:
            if any(row.cells[width:]):
                raise TracerError(
                    f"{unit} {row.line} has {len(_filled(row))} cells where {width} are expected. "
                    "Remove the extra ones; if commas are decimal marks, part the cells with semicolons."
                )
            row.cells[:] = (row.cells + [""] * width)[:width]
    kept = [(name, cells) for name, cells in zip(names, zip(*(row.cells for row in body))) if name or any(cells)]
    return [name for name, _ in kept], [cells for _, cells in kept]
