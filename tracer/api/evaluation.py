"""Real data: cross-validation, and the ant colony."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from pathlib import Path
from typing import Any

import numpy as np

from tracer import limits
from tracer.api.problems import Problem, Source, prepared
from tracer.api.report import Report
from tracer.core.ant_search import AntSearch
from tracer.core.candidates import Candidates
from tracer.core.colony import HAND_MOVES, HAND_NODES, Draws, Move, Reward, is_hand_size
from tracer.core.rules import CHOICES, Rules
from tracer.core.splits import Split, class_totals, split_count
from tracer.core.table import fold
from tracer.core.weights import starting_weights
from tracer.errors import TracerError, at, quoted, unknown
from tracer.evaluation.scores import Protocol, Result, cross_validate
from tracer.explain import evaluation
from tracer.explain.colony import ColonyRun, colony_document, colony_json
from tracer.output import write_file
from tracer.read.numbers import number, split_list, text_of, whole_number
from tracer.read.rules import choice
from tracer.render.document import Document

_SMALL_COLONY = {"nodes": 4, "ants": 2, "iterations": 2, "rho": Fraction(1, 2)}


@dataclass(frozen=True)
class Evaluation(Report):
    """One of the `results` for each search and number of folds."""

    problem: Problem
    protocol: Protocol
    results: tuple[Result, ...]

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.problem.reading.files

    def document(self, pictures: bool = False) -> Document:
        return evaluation.evaluation_document(self.problem, self.protocol, self.results)

    def json(self) -> dict[str, Any]:
        errors = ("train_error", "test_error", "train_spread", "test_spread")
        rows = [
            {"search": r.search, "folds": r.folds} | {name: float(getattr(r, name)) for name in errors}
            for r in self.results
        ]
        return {"format": 1, "results": rows}


def evaluate(
    data: Source,
    *,
    folds: int | str | Iterable[int] | None = None,
    search: str | Iterable[str] | None = None,
    multiclass: str | None = None,
    repeats: int | None = None,
    noise: object = None,
    plot: str | os.PathLike[str] | None = None,
    progress: Callable[[int, int], None] | None = None,
    **rules: object,
) -> Evaluation:
    """k-fold errors. The defaults are folds 2, 3 and 4, 100 rounds, midpoints, one-vs-rest, one repeat and seed 0.

    `noise` is the share of training labels to change. `plot` names a picture of the errors by round.

    >>> evaluate("perfect-stump", folds=2).results[0].train_error
    Fraction(0, 1)
    """
    problem = prepared(data, {})
    problem = prepared(problem.under(rounds=100) if problem.rules.rounds == Rules.rounds else problem, rules)
    if not problem.labelled:
        raise TracerError(
            f"{problem.reading.origin}: this problem has no features to learn from. Give a table of data."
        )
    with at("search"):
        searches = [
            choice(name, CHOICES["search"]) for name in _several(problem.rules.search if search is None else search)
        ]
    for name in searches:
        prepared(problem, {"search": name})  # refuses a search that does not go with the problem
    with at("folds"):
        counts = [whole_number(count, 2) for count in _several((2, 3, 4) if folds is None else folds)]
        if max(counts) > len(problem.table):
            raise TracerError(f"there are only {len(problem.table)} rows. Ask for at most that many folds.")
    with at("multiclass"):
        apart = (
            choice(multiclass or "one-vs-rest", ("one-vs-rest", "samme")) == "one-vs-rest" and len(problem.classes) > 2
        )
        if apart and (problem.classifiers or problem.rules.sequence):
            raise TracerError(
                "listed classifiers name their classes, which one-vs-rest cannot use. Add --multiclass samme."
            )
    with at("repeats"):
        times = whole_number(1 if repeats is None else repeats, 1)
        limits.RUNS.check(times * sum(counts))
    with at("noise"):
        share = number(noise or 0)
        if not 0 <= share < 1:
            raise TracerError(f"{quoted(noise)} will not do. Give a share below 1, such as 0.1 or 10%.")
    picture = None if plot is None else evaluation.plot_format(Path(plot))
    protocol = Protocol(list(dict.fromkeys(counts)), list(dict.fromkeys(searches)), apart, times, share, bool(picture))
    results = tuple(cross_validate(problem, protocol, progress))
    if plot is not None and picture:
        write_file(
            Path(plot),
            evaluation.plot(problem.title or problem.reading.origin, results, picture),
            problem.reading.files,
        )
    return Evaluation(problem, protocol, results)


def _several(given: object) -> list[object]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    items: list[object] = list(given) if several else [*split_list(text_of(given).replace(",", ";"))]  # type: ignore[call-overload]
    if not items:
        raise TracerError("the list is empty. Give at least one.")
    return items


@dataclass(frozen=True)
class ColonyTrace(Report):
    problem: Problem
    run: ColonyRun

    @property
    def threshold(self) -> Fraction:
        return self.run.thresholds[self.run.best]

    @property
    def error(self) -> Fraction:
        return self.run.errors[self.run.best]

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.problem.reading.files

    def document(self, pictures: bool = False) -> Document:
        return colony_document(self.problem, self.run)

    def json(self) -> dict[str, Any]:
        return colony_json(self.run)


def ants(
    problem: Source,
    *,
    feature: str | None = None,
    draws: str | Iterable[tuple[int, object]] | None = None,
    **rules: object,
) -> ColonyTrace:
    """Trace one small colony on one feature: 4 nodes, 2 ants, 2 iterations and rho 1/2, unless set otherwise.

    `draws` gives each ant's starting node and u, as "2:3/4, 2:1/10" or [(2, "3/4"), (2, "1/10")].

    >>> ants("colony", draws="2:3/4, 2:1/10, 2:1/2, 4:4/5").threshold
    Fraction(2, 1)
    """
    ready = prepared(problem, {})
    unset = {name: value for name, value in _SMALL_COLONY.items() if getattr(ready.rules, name) == getattr(Rules, name)}
    ready = prepared(ready.under(**unset), rules)
    if not is_hand_size(ready.rules):
        raise TracerError(
            f"a colony is traced up to {HAND_NODES} nodes and {HAND_MOVES} moves. "
            "For a larger one, use trace --search ants."
        )
    search, weights = AntSearch(ready), starting_weights(ready)
    index = _feature(ready, feature, list(search.nodes))
    with at("draws"):
        drawn = dict(search.draws(1))[index] if draws is None else _supplied(draws, ready.rules)
    errors = search.errors(index, weights, class_totals(ready, weights))
    events: list[Move | Reward] = []
    best = search.colony.search(errors, weights.total, drawn, events.append)
    if any(event.pheromone and event.pheromone.denominator > 10**1000 for event in events):
        raise TracerError("this colony's fractions pass 1,000 digits. Use a simpler rho, or fewer moves.")
    column = ready.table.columns[index]
    everything = Candidates(Problem(ready.table, ready.labels, ready.classes)).scored(
        weights, [Split(index, level) for level in range(split_count(column))]
    )
    thresholds = list(map(search.nodes[index].threshold, range(ready.rules.nodes)))
    shares = [Fraction(error, weights.total) for error in errors]
    least = Fraction(min(candidate.error for candidate in everything), weights.total)
    return ColonyTrace(
        ready, ColonyRun(column.name, search.colony.tau0, thresholds, shares, events, best, least, draws is not None)
    )


def _feature(problem: Problem, name: str | None, usable: list[int]) -> int:
    names = {fold(problem.table.columns[index].name): index for index in usable}
    if not names:
        raise TracerError(
            f"{problem.reading.origin}: ants seek a threshold, so they need a feature with two different numbers."
        )
    if name is not None and fold(name) not in names:
        raise unknown("numeric feature", name, (problem.table.columns[index].name for index in usable))
    return usable[0] if name is None else names[fold(name)]


def _supplied(given: str | Iterable[tuple[int, object]], rules: Rules) -> Draws:
    pairs = (
        [item.split(":") for item in re.split(r"[;,\s]+", re.sub(r"\s*([:/])\s*", r"\1", given).strip(";, "))]
        if isinstance(given, str)
        else list(map(list, given))
    )
    moves = rules.ants * rules.iterations
    if len(pairs) != moves or any(len(pair) != 2 for pair in pairs):
        raise TracerError(f"give {moves} draws, one for each ant in each iteration, each as START:U, like 2:3/4.")
    starts, shares = [whole_number(start, 1) for start, _ in pairs], [number(share) for _, share in pairs]
    if max(starts) > rules.nodes or not all(0 <= share < 1 for share in shares):
        raise TracerError(
            f"a start is a node from 1 to {rules.nodes}, and u is at least 0 and below 1. Correct the list."
        )
    resolution = lcm(*(share.denominator for share in shares))
    return Draws(np.array(starts) - 1, np.array([int(share * resolution) for share in shares], object), resolution)
