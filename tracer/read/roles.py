"""Which column holds the classes, which the names and the weights, and which are features."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction

from tracer import limits
from tracer.core.problem import Problem, Reading
from tracer.core.table import Table, fold, numbered
from tracer.errors import TracerError, at, listed, quoted, unknown
from tracer.read.columns import ColumnReader
from tracer.read.header import Cells
from tracer.read.labels import class_count, read_labels, refuse_stray_label
from tracer.read.numbers import is_number
from tracer.read.options import (
    COUNTER_WORDS,
    LABEL_WORDS,
    NAME_WORDS,
    SERIAL_HEADING,
    WEIGHT_HEADING,
    WEIGHT_WORDS,
    TableOptions,
)
from tracer.read.points import distinct_names, exact_sum, read_weights


def problem_of(cells: Cells, options: TableOptions, tests: Sequence[str] = ()) -> Problem:
    """`tests` are the listed classifiers, as typed: a column that they speak of is a feature."""
    limits.COLUMNS.check(len(cells.names))
    _refuse_repeated_headings(cells)
    reader = ColumnReader(cells, options.decimal_mark)
    ignored = [column_named(cells, name) for name in options.ignore]
    categorical = {column_named(cells, name) for name in options.categorical}
    label = None if options.label is None else column_named(cells, options.label)
    tested = {i for i, name in enumerate(cells.names) if name and any(_speaks_of(test, name) for test in tests)}
    free = [i for i in range(len(cells.names)) if i not in ignored and i != label]

    naming = naming_columns(cells, options, [i for i in free if i not in tested | categorical])
    free = [i for i in free if i not in naming]
    weighing, weights = _weights_column(cells, reader, [i for i in free if i not in tested | categorical])
    free = [i for i in free if i != weighing]
    label = _label_column(cells, free) if label is None else label
    columns = {i: (reader.categories if i in categorical else reader.feature)(i) for i in free if i != label}
    for i, column in list(columns.items()):
        if not column.numeric and len(column.levels) == len(cells.lines) > 2 and i not in tested | categorical:
            naming.append(i)
            del columns[i]
    if not columns:
        raise TracerError("no column is left to be a feature. Give each row its features and then its class.")

    reader.require_filled(label, markers=label not in categorical, optional=False)
    if label not in categorical:
        refuse_stray_label(cells.columns[label], lambda row: cells.place(label, row))
    with at(_called(cells, label)):
        labels, classes = read_labels(cells.columns[label], options.positive, may_guess=not tests)
    features = [replace(column, name=_feature_name(cells, i, list(columns))) for i, column in columns.items()]
    reading = Reading(
        layout=cells.layout,
        label=_called(cells, label),
        id=_called(cells, naming[0]) if naming else None,
        weights=None if weighing is None else _called(cells, weighing),
        left_out=tuple(_called(cells, i) for i in (*naming[1:], *ignored)),
    )
    return Problem(
        Table(point_names(cells, naming), tuple(features)), labels, classes, weights=weights, reading=reading
    )


def column_named(cells: Cells, name: str) -> int:
    """By its heading, or else by its number."""
    folded = [fold(heading) for heading in cells.names]
    if fold(name) in folded:
        return folded.index(fold(name))
    numbers = numbered(len(folded))
    if name.strip() in numbers:
        return int(name) - 1
    if not cells.headed and fold(name) in ("y", *LABEL_WORDS):
        return len(folded) - 1
    raise unknown("column", name, filter(None, cells.names) if cells.headed else numbers)


def naming_columns(cells: Cells, options: TableOptions, free: Collection[int]) -> list[int]:
    """The columns whose heading says that they name the points; the best first."""
    named = [i for word in NAME_WORDS for i in free if fold(cells.names[i]) == word]
    counter = [0] if cells.headed and 0 in free and _is_counter(fold(cells.names[0]), cells.columns[0]) else []
    chosen = [] if options.id is None else [column_named(cells, options.id)]
    return list(dict.fromkeys([*chosen, *named, *counter]))


def _is_counter(heading: str, cells: Sequence[str]) -> bool:
    """A heading such as Tid or S.No counts only over the numbers 1, 2, 3, ..."""
    return heading in COUNTER_WORDS or (bool(SERIAL_HEADING.fullmatch(heading)) and list(cells) == numbered(len(cells)))


def point_names(cells: Cells, naming: Sequence[int]) -> list[str]:
    if not naming:
        return numbered(len(cells.lines))
    return distinct_names(cells.columns[naming[0]], lambda row: cells.place(naming[0], row))


def _speaks_of(test: str, name: str) -> bool:
    rest = fold(test).removeprefix(fold(name))
    return rest != fold(test) and rest.lstrip()[:1] in tuple("<>=!≤≥≠")


def _called(cells: Cells, index: int) -> str:
    return f"column {cells.names[index] or index + 1}"


def _feature_name(cells: Cells, index: int, features: list[int]) -> str:
    if cells.headed:
        return cells.names[index] or f"column {index + 1}"
    return "x" if len(features) == 1 else f"x{features.index(index) + 1}"


def _refuse_repeated_headings(cells: Cells) -> None:
    named = [i for i, name in enumerate(cells.names) if name]
    distinct_names([cells.names[i] for i in named], lambda i: f"the header, column {named[i] + 1}", "column")


def _weights_column(
    cells: Cells, reader: ColumnReader, free: list[int]
) -> tuple[int | None, tuple[Fraction, ...] | None]:
    """A column called "weight" may as well be in kilograms: only its sum tells."""
    for index in free:
        heading = fold(cells.names[index])
        if WEIGHT_HEADING.fullmatch(heading) and all(map(is_number, cells.columns[index])):
            column = reader.numbers(index)
            weights = [column.number(code) for code in column.codes]
            shares = all(0 <= weight < 1 for weight in weights) and Fraction(1, 2) <= exact_sum(weights) <= 2
            # D1 is a likely name for a feature too, so its weights must be beyond doubt.
            if (shares and (heading in WEIGHT_WORDS or exact_sum(weights) == 1)) or heading in WEIGHT_WORDS[-2:]:
                try:
                    return index, read_weights(weights, len(weights))
                except TracerError as error:
                    cure = "If it is a feature, give the column another name."
                    raise TracerError(f"column {quoted(cells.names[index])} holds weights: {error} {cure}") from None
    return None, None


def _label_column(cells: Cells, free: list[int]) -> int:
    def fits(index: int, least: int = 2) -> bool:
        return least <= class_count(cells.columns[index]) <= max(2, len(cells.lines) // 2)

    if len(free) < 2:
        raise TracerError(
            "a table needs a feature column and a class column. Part the cells with commas, semicolons or tabs."
        )
    found = [i for i in free if fold(cells.names[i]) in LABEL_WORDS and fits(i, 1)]
    found = found or [i for i in free if (fold(cells.names[i]) == "y" or i == free[-1]) and fits(i)]
    if len(found) > 1:
        names = " or ".join(quoted(cells.names[i]) for i in found)
        raise TracerError(f"the classes could be in column {names}. Name the column with --label.")
    if found:
        return found[0]
    last = cells.columns[free[-1]]
    raise TracerError(
        f"no column looks like the classes: the last holds {listed(map(quoted, dict.fromkeys(last)), 4)}. "
        "Boosting needs two classes or more; name their column with --label."
    )
