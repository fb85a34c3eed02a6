"""The notes' derivation, done by sympy. Each result is worked out, and then checked against what it came from."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import sympy
from sympy import Rational, Symbol, exp, log

Expr = Any
Results = dict[str, Expr]
# R stands for 1 − E. As a symbol of its own it can be declared positive, which lets the roots simplify.
E, R, w = (Symbol(name, positive=True) for name in ("E", "R", "w"))
ALPHA = Symbol("α", real=True)


def general() -> Results:
    normaliser = E * exp(ALPHA) + R * exp(-ALPHA)
    slope = sympy.diff(normaliser, ALPHA)
    (root,) = (found for found in sympy.solve(slope, ALPHA) if found.is_real)
    alpha = sympy.logcombine(sympy.expand_log(2 * root)) / 2
    _verify(slope.subs(ALPHA, alpha), 0)
    curvature = sympy.diff(slope, ALPHA)
    if not curvature.is_positive:
        raise ArithmeticError("sympy could not show that α gives a minimum")

    up, down = _simplified(exp(alpha)), _simplified(exp(-alpha))
    least = _simplified(normaliser.subs(ALPHA, alpha))
    wrong, right = _simplified(w * up / least), _simplified(w * down / least)
    return {
        "normaliser": normaliser,
        "slope": slope,
        "curvature": curvature,
        "alpha": alpha,
        "up": up,
        "down": down,
        "least": least,
        "wrong": wrong,
        "right": right,
        # Each update is linear in w, so a side's new sum is the update of its old sum.
        "wrong_sum": _simplified(wrong.subs(w, E)),
        "right_sum": _simplified(right.subs(w, R)),
    }


def with_error(results: Results, error: Fraction) -> Results:
    """The same results for one round."""
    numbers = {E: _exactly(error), R: _exactly(1 - error)}
    return {name: result.xreplace(numbers) for name, result in results.items()}


def new_weight(results: Results, weight: Fraction, is_wrong: int) -> Fraction:
    """By the long route, from `with_error`'s results."""
    value = _simplified(_exactly(weight) * results["up" if is_wrong else "down"] / results["least"])
    return Fraction(value.p, value.q)


def vote_ratio(signs: Sequence[int], odds: Sequence[Fraction] = ()) -> Expr:
    """What a sum of α's, each with its classifier's sign, is half the logarithm of."""
    symbols = [Symbol(f"q{number}", positive=True) for number in range(1, len(signs) + 1)]
    total = sum(sign * log(symbol) / 2 for sign, symbol in zip(signs, symbols))
    ratio = exp(sympy.logcombine(2 * total))
    _verify(total, log(ratio) / 2)
    return ratio.xreplace(dict(zip(symbols, map(_exactly, odds))))


def _simplified(start: Expr) -> Expr:
    simple = sympy.simplify(start)
    _verify(start, simple)
    return simple


def _verify(left: Expr, right: Expr) -> None:
    if sympy.simplify(sympy.expand_log(left - right)) != 0:
        raise ArithmeticError(f"sympy could not show that {left} equals {right}")


def _exactly(value: Fraction) -> Expr:
    return Rational(value.numerator, value.denominator)
