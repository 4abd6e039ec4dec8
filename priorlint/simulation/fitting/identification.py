"""Coefficients with flat priors that the data do not bound: by separation, or because their columns are collinear."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from priorlint.lazy import Floats, Integers
from priorlint.simulation.fitting.linear import MAX_ROWS, Regression
from priorlint.simulation.fitting.parameters import Unknown, unknowns
from priorlint.simulation.joint import JointPrior, Outcome
from priorlint.simulation.selection import parameters_behind

FEWEST_ROWS = 20  # fewer are a toy, and separate by chance
MAX_ROWS_PROVED = 50_000
_STEPS, _SLACK = 30, 1e-6


class Unbounded(NamedTuple):
    parameters: list[Unknown]  # the one that moves the predictor most comes first
    is_separated: bool  # the fit improves for ever, rather than stays the same


def unbounded(joint: JointPrior, outcome: Outcome) -> Unbounded | None:
    """A sample of the rows may show it by chance, so it is then sought in all of them."""
    if not FEWEST_ROWS <= (count := len(outcome.drawn)) <= MAX_ROWS_PROVED:
        return None
    with np.errstate(all="ignore"):
        found = _in_rows(joint, outcome, MAX_ROWS)
        return _in_rows(joint, outcome, count) if found and count > MAX_ROWS else found


def _in_rows(joint: JointPrior, outcome: Outcome, limit: int) -> Unbounded | None:
    if not (regression := Regression.of(joint, outcome, limit)) or not regression.design:
        return None
    elements, matrix = regression.design[:2]
    parameters = unknowns(joint.graph, elements)
    flat = np.array(
        [not each.law and not each.structure and each.lower == -each.upper == -np.inf for each in parameters]
    )
    if not flat.any() or not (flat := flat & ~np.isin(elements, _held_elsewhere(joint, outcome))).any():
        return None
    # The columns are those where all else is 0, and in a curve they change with it.
    predictor = regression.predictor
    elsewhere = np.random.default_rng(0).uniform(0.3, 2, (len(predictor.parameters), 1))
    if not np.allclose(predictor.slopes(elsewhere, np.isin(predictor.parameters, elements)), matrix):
        return None
    matrix = matrix / np.abs(matrix).max(axis=0)
    _, sizes, directions = np.linalg.svd(matrix[:, flat], full_matrices=False)
    direction: Floats | None = directions[-1]
    if is_separated := bool(sizes[-1] > 1e-10 * sizes[0]):
        # An intercept's prior bounds a coefficient only by the accident of how its covariate is centred.
        intercepts = matrix[:, ~flat & (np.ptp(matrix, axis=0) == 0)]
        direction = _separating(*_as_logistic(regression, np.column_stack([matrix[:, flat], intercepts])))
    if direction is None:
        return None
    moves = np.abs(direction[: flat.sum()]) / np.abs(direction).max()
    order = np.lexsort((-moves, np.ptp(matrix[:, flat], axis=0) == 0))
    moved = [parameters[np.flatnonzero(flat)[each]] for each in order if moves[each] > 1e-3]
    return Unbounded(moved, is_separated) if moved else None


def _held_elsewhere(joint: JointPrior, outcome: Outcome) -> Integers:
    """The parameters that any other term of the density reads."""
    graph = joint.graph
    cells = [arg for at, arg in enumerate(outcome.args) if at != outcome.law.location]
    for each in graph.factors:
        is_own = each.law and each.variate is not None and each.variate.flat[0] in outcome.drawn
        if not is_own and not (each.law and each.law.name == "flat"):
            cells += (part for part in (each.variate, each.value, *each.args) if part is not None)
    return parameters_behind(graph, *cells)


def _as_logistic(regression: Regression, matrix: Floats) -> tuple[Floats, Floats]:
    """With a response of 0 or 1 where an endless predictor would fit the row, and of a half where none would."""
    y = regression.y
    if regression.family == "ordinal":
        cuts = np.unique(y)[:-1]
        thresholds = np.repeat(np.eye(len(cuts)), len(y), axis=0)
        return np.column_stack([np.tile(matrix, (len(cuts), 1)), thresholds]), (y > cuts[:, None]).ravel() * 1.0
    if regression.family == "normal":
        return matrix[:0], y[:0]
    tried = regression.trials > 0
    is_top = (y == 1) & (regression.family == "binomial")
    return matrix[tried], np.where(y == 0, 0, np.where(is_top, 1, 0.5))[tried]


def _separating(matrix: Floats, y: Floats) -> Floats | None:
    """A direction along which some rows are fitted ever better and none worse. Newton's steps settle on it."""
    coefficients, signs = np.zeros(matrix.shape[1]), 2 * y - 1
    for _ in range(_STEPS if len(np.unique(y)) > 1 else 0):
        chances = 1 / (1 + np.exp(-matrix @ coefficients))
        root = np.sqrt(np.maximum(chances * (1 - chances), 1e-14))
        step = np.linalg.lstsq(matrix * root[:, None], (y - chances) / root)[0]
        coefficients += step
        if np.abs(matrix @ step).max() < 1e-4:
            return None
        for direction in (step, coefficients):
            margins = (moves := matrix @ direction) / np.abs(moves).max()
            if (np.where(signs, signs * margins, -np.abs(margins)) > -_SLACK).all():
                return direction
    return None
