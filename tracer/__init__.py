"""AdaBoost in exact fractions, as tables that a student can check by hand.

>>> import tracer
>>> trace = tracer.boost(tracer.load("ten-points"))
>>> trace.rounds[1].error
Fraction(3, 14)

Bad input raises `TracerError`. docs/api.md describes the rest.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tracer.errors import TracerError

if TYPE_CHECKING:
    from tracer.api.analysis import analyse
    from tracer.api.colony import ants
    from tracer.api.derivation import derive
    from tracer.api.evaluation import evaluate
    from tracer.api.exams import exam
    from tracer.api.marking import check, practice, sheet
    from tracer.api.problems import Problem, example, examples, load, loads
    from tracer.api.report import Report
    from tracer.api.tracing import Trace, boost
    from tracer.api.web import serve, site

__version__ = "0.1.0"
__all__ = [
    "Problem",
    "Report",
    "Trace",
    "TracerError",
    "analyse",
    "ants",
    "boost",
    "check",
    "derive",
    "evaluate",
    "exam",
    "example",
    "examples",
    "load",
    "loads",
    "practice",
    "serve",
    "sheet",
    "site",
]
_MODULES = {
    "problems": ("Problem", "example", "examples", "load", "loads"),
    "tracing": ("Trace", "boost"),
    "report": ("Report",),
    "marking": ("check", "practice", "sheet"),
    "analysis": ("analyse",),
    "derivation": ("derive",),
    "exams": ("exam",),
    "evaluation": ("evaluate",),
    "colony": ("ants",),
    "web": ("serve", "site"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Each part is loaded when first used, so that a homework trace starts at once."""
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"tracer.api.{module}"), name)
        raise AttributeError(f"module 'tracer' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
