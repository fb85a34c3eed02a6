"""Prints the table of docs/ant-colony.md. Give the path of a Breast Tissue table to include that data."""

import sys
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from statistics import mean

import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.multiclass import OneVsRestClassifier
from tabulate import tabulate

import tracer
from tracer.evaluation.folds import folds

FOLDS, REPEATS, NOISES = (2, 3, 4), 10, (Fraction(0), Fraction(1, 10))
METHODS = {
    "One-vs-rest, values": {"search": "values"},
    "One-vs-rest, midpoints": {"search": "midpoints"},
    "One-vs-rest, ants": {"search": "ants"},
    "One-vs-rest, scikit-learn": None,
    "SAMME, values": {"search": "values", "multiclass": "samme"},
    "SAMME, values, random ties": {"search": "values", "multiclass": "samme", "tie_break": "random"},
    "SAMME, midpoints": {"search": "midpoints", "multiclass": "samme"},
    "SAMME, ants": {"search": "ants", "multiclass": "samme"},
    "SAMME, scikit-learn": None,
}


def scikit_learn(problem, one_vs_rest, count, noise):
    """On the same folds, with the same labels changed."""
    x = np.array([[float(column.value(row)) for column in problem.table.columns] for row in range(len(problem.table))])
    y = np.array(list(problem.labels))
    for seed in range(REPEATS):
        for fold in folds(problem, count, seed, noise):
            model = AdaBoostClassifier(n_estimators=100, random_state=seed)
            model = OneVsRestClassifier(model) if one_vs_rest else model
            yield 1 - model.fit(x[fold.train], list(fold.training.labels)).score(x[fold.test], y[fold.test])


def test_error(method, source, noise):
    if METHODS[method] is None:
        return mean(mean(scikit_learn(tracer.load(source), method.startswith("One"), k, noise)) for k in FOLDS)
    found = tracer.evaluate(source, folds=FOLDS, repeats=REPEATS, noise=noise, **METHODS[method])
    return float(mean(result.test_error for result in found.results))


if __name__ == "__main__":
    sources = ["iris", "wine", *sys.argv[1:]]
    with ProcessPoolExecutor() as pool:
        cells = {
            m: [[pool.submit(test_error, m, source, noise) for noise in NOISES] for source in sources] for m in METHODS
        }
        rows = [
            [m, *("{:.1f} ({:.1f})".format(*(100 * job.result() for job in cell)) for cell in row)]
            for m, row in cells.items()
        ]
    print(tabulate(rows, ["Method", *sources], "github"))
