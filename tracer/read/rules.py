"""The rules as a file, an option or a keyword gives them, checked against the problem."""

from collections.abc import Mapping
from dataclasses import fields
from fractions import Fraction
from typing import Any

from tracer import limits
from tracer.core.classifiers import Classifier
from tracer.core.problem import Problem
from tracer.core.rules import CHOICES, Rules
from tracer.core.table import fold
from tracer.errors import TracerError, at, quoted, unknown
from tracer.read.classifiers import read_classifier
from tracer.read.numbers import number, text_of, whole_number

RULE_NAMES = tuple(field.name for field in fields(Rules))
_LEAST = {"rounds": 1, "tolerance": 0, "seed": 0, "iterations": 1, "ants": 1, "nodes": 2}
_MOST = {"rounds": limits.ROUNDS, "nodes": limits.NODES, "ants": limits.MOVES, "iterations": limits.MOVES}


def with_rules(problem: Problem, given: Mapping[str, object]) -> Problem:
    """The problem under its own rules, but for those given. None leaves a rule as it is."""
    changes = {}
    for typed, value in given.items():
        key = key_of(typed)
        if key not in RULE_NAMES:
            raise unknown("rule", typed, RULE_NAMES)
        if value is not None:
            with at(key):
                changes[key] = _rule(problem, key, value)
    if not changes:
        return problem
    problem = problem.under(**changes)
    _refuse_misfits(problem)
    return problem


def key_of(typed: str) -> str:
    return fold(typed).replace("-", "_").replace(" ", "_")


def choice(value: object, choices: tuple[str, ...], kind: str = "choice") -> str:
    word = key_of(text_of(value)).replace("_", "-").replace("farthest", "furthest").replace("normalized", "normalised")
    if word not in choices:
        raise unknown(kind, value, choices)
    return word


def truth(value: object) -> bool:
    word = fold(text_of(value))
    if word not in ("true", "false", "yes", "no", "1", "0"):
        raise TracerError(f"{quoted(value)} will not do. Give true or false.")
    return word in ("true", "yes", "1")


def _rule(problem: Problem, key: str, value: object) -> Any:
    if key in CHOICES:
        return choice(value, CHOICES[key])
    if key in _LEAST:
        whole = whole_number(value, _LEAST[key])
        if key in _MOST:
            _MOST[key].check(whole)
        return whole
    if key == "sequence":
        entries = value if isinstance(value, list | tuple) else [value]
        return tuple(h if isinstance(h, Classifier) else read_classifier(problem, text_of(h)) for h in entries)
    if key in ("rho", "tau0"):
        share = number(value)
        if not Fraction(1, 10**9) <= share <= 1 or share.denominator > 10**12:
            raise TracerError(f"{quoted(value)} will not do. Give a short number above 0 and at most 1, such as 1/100.")
        return share
    return truth(value)


def _refuse_misfits(problem: Problem) -> None:
    rules = problem.rules
    limits.MOVES.check(rules.ants * rules.iterations)
    if not problem.labelled and rules.pick == "gini":
        raise TracerError("pick: gini needs the points' classes, and this problem has none. Use smallest-error.")
    if not problem.labelled and rules.tied_vote != "wrong":
        raise TracerError("tied_vote: this problem does not say which points are +, so a tie can only be wrong.")
    if problem.classifiers and rules.search != "midpoints":
        raise TracerError(
            "search: this problem lists its classifiers, so no thresholds are sought. Drop one or the other."
        )
