"""The one exception that bad input raises, and help with wording its message."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from types import UnionType


class TracerError(ValueError):
    """Bad input. The message names the place, the cause and the cure."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` in front of any complaint from the block, so that inner code need not know it."""
    try:
        yield
    except TracerError as error:
        raise TracerError(f"{place}: {error}") from None


def quoted(text: object) -> str:
    """What a user typed, short and on one line."""
    shown = str(text)
    return repr(shown if len(shown) <= 50 else shown[:47] + "...")


def listed(names: Iterable[object], most: int = 12) -> str:
    """The first few of `names`, and how many are left out."""
    texts = [str(name) for name in names]
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + more


def unknown(kind: str, typed: object, known: Iterable[str]) -> TracerError:
    """The complaint about a name that is not among `known`, with the nearest one that is."""
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    near = get_close_matches(str(typed).casefold()[:100], list(names)[:2000], n=1)
    cure = f"Did you mean {quoted(names[near[0]])}?" if near else f"Choose from: {listed(names.values())}."
    return TracerError(f"unknown {kind} {quoted(typed)}. {cure}")


def require_type(name: str, value: object, kinds: type | UnionType, wanted: str) -> None:
    """For the arguments of Python calls, which no reader has seen."""
    if not isinstance(value, kinds):
        raise TracerError(f"{name}: a value of type {type(value).__name__} will not do. Give {wanted}.")


def as_path(name: str, value: str | PathLike[str]) -> Path:
    require_type(name, value, str | PathLike, "a path")
    return Path(value)


def missing_extra(job: str, extra: str) -> TracerError:
    return TracerError(
        f'{job} needs the extra [{extra}]. In your copy of adaboost-tracer, run: python -m pip install ".[{extra}]"'
    )
