"""Formulas as small trees, so that every format can set them in its own way.

A bare `str` in a formula is one of our own tokens: a number, a letter, a function's name or a sign.
Whatever a user wrote goes in `Words`.
"""

from typing import NamedTuple, TypeAlias

Math: TypeAlias = "str | Words | Frac | Sqrt | Sup | Sub | Paren | Neg | Formula"

RELATIONS = frozenset("=≈≤≥<>≠→")
OPERATORS = RELATIONS | frozenset("+−×")
FUNCTIONS = frozenset({"ln", "sign"})


class Words(NamedTuple):
    text: str


class Frac(NamedTuple):
    top: Math
    bottom: Math


class Sqrt(NamedTuple):
    of: Math


class Sup(NamedTuple):
    base: Math
    raised: Math


class Sub(NamedTuple):
    base: Math
    lowered: Math


class Paren(NamedTuple):
    of: Math


class Neg(NamedTuple):
    of: Math


class Formula(NamedTuple):
    """Parts side by side."""

    parts: tuple[Math, ...]


def formula(*parts: Math) -> Formula:
    """Flat, so that a long one can be broken between any two terms."""
    flat: list[Math] = []
    for part in parts:
        if isinstance(part, Formula):
            flat += part.parts
        else:
            flat.append(part)
    return Formula(tuple(flat))


def joined(sign: str, terms: list[Math]) -> Formula:
    return formula(*[part for term in terms for part in (sign, term)][1:])


def slashed(part: Math) -> Math:
    """A fraction within a fraction is easier to read on one line."""
    return Formula((part.top, "/", part.bottom)) if isinstance(part, Frac) else part


def is_operator(part: Math) -> bool:
    return isinstance(part, str) and part in OPERATORS
