"""Textbook AdaBoost by brute force: e^±α, a normaliser and sign(Σαh), at 120 digits. It shares no code with tracer."""

import csv
import operator
import tomllib
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import mpmath

mp = mpmath.MPContext()
mp.dps = 120
TINY = mp.mpf(10) ** -80
OPS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "!=": operator.ne}


class Round(NamedTuple):
    name: str
    says: tuple
    best: list
    wrong: list
    error: object
    alpha: object
    weights: list
    new_weights: list | None
    scores: list


def real(fraction):
    return mp.mpf(fraction.numerator) / fraction.denominator


def near(a, b, tolerance=TINY):
    return abs((real(a) if isinstance(a, Fraction) else a) - b) < tolerance


def denominator(value):
    fraction = Fraction(mp.nstr(value, 100)).limit_denominator(10**30)
    return fraction.denominator


def stumps(columns, constants=True):
    """Name to ±1 for each point, in the documented order. `columns` maps a name to whole numbers."""
    found = {}
    for name, values in columns.items():
        for low, high in pairwise(sorted(set(values))):
            for op in "<>":
                found[f"{name} {op} {(low + high) / 2:g}"] = tuple(
                    1 if OPS[op](2 * v, low + high) else -1 for v in values
                )
    count = len(next(iter(columns.values())))
    return found | ({"always +": (1,) * count, "always -": (-1,) * count} if constants else {})


def boost(candidates, labels, rounds, furthest=False, choose=lambda best: best[0], weights=None):
    """Every round up to `rounds`, without stopping when H is right."""
    weights = weights or [mp.mpf(1) / len(labels)] * len(labels)
    scores = [mp.mpf(0)] * len(labels)
    for _ in range(rounds):
        errors = {
            name: mp.fsum(w for w, h, y in zip(weights, says, labels) if h != y) for name, says in candidates.items()
        }
        merit = {name: -abs(error - 0.5) if furthest else error for name, error in errors.items()}
        best = [name for name in candidates if merit[name] - min(merit.values()) < TINY]
        name = choose(best)
        says, error = candidates[name], errors[name]
        wrong = [i for i, (h, y) in enumerate(zip(says, labels)) if h != y]
        if near(error, 0.5) or (error > 0.5 and not furthest):
            return
        if near(error, 0) or near(error, 1):
            yield Round(name, says, best, wrong, error, mp.inf, weights, None, list(labels))
            return
        alpha = mp.log((1 - error) / error) / 2
        raw = [w * mp.exp(-alpha * y * h) for w, h, y in zip(weights, says, labels)]
        new_weights = [w / mp.fsum(raw) for w in raw]
        scores = [score + alpha * h for score, h in zip(scores, says)]
        yield Round(name, says, best, wrong, error, alpha, weights, new_weights, scores)
        weights = new_weights


def ensemble_wrong(scores, labels, tie=1):
    """`tie` is what a tied vote says; 0 makes it wrong."""
    return [i for i, (score, y) in enumerate(zip(scores, labels)) if (tie if near(score, 0) else mp.sign(score)) != y]


def until_right(rounds, labels, tie=1):
    for this in rounds:
        yield this
        if not ensemble_wrong(this.scores, labels, tie):
            return


def read_problem(text):
    """A generated problem file: its point names, candidates, labels, and all its keys."""
    keys = tomllib.loads(text)
    if "points" in keys:
        names = keys["points"]
        lists = {h: tuple(-1 if point in wrong else 1 for point in names) for h, wrong in keys["misclassified"].items()}
        return names, lists, [1] * len(names), keys
    rows = list(csv.DictReader(keys["data"].splitlines()))
    names = [row.pop(keys["id"]) for row in rows]
    labels = [1 if row.pop(keys["label"]) == keys["positive"] else -1 for row in rows]
    if "classifiers" in keys:
        return names, {test: tuple(apply(test, row) for row in rows) for test in keys["classifiers"]}, labels, keys
    columns = {name: [int(row[name]) for row in rows] for name in rows[0]}
    return names, stumps(columns, keys["rules"].get("constants", True)), labels, keys


def apply(test, row):
    if test.startswith("always"):
        return 1 if test.endswith("+") else -1
    column, op, value = test.split()
    holds = OPS[op](row[column], value) if op in ("=", "!=") else OPS[op](Fraction(row[column]), Fraction(value))
    return 1 if holds else -1
