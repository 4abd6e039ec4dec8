"""The effects in a linear predictor: which parameters they are, and a fit that allows for them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from priorlint.graph.building.graph import Factor, elements_of, is_known
from priorlint.lazy import Floats, Integers
from priorlint.simulation.fitting.least_squares import Response, mixed_fit
from priorlint.simulation.fitting.parameters import Function
from priorlint.simulation.joint import JointPrior, Outcome
from priorlint.simulation.proposal import is_symmetric
from priorlint.simulation.selection import parameters_behind

MAX_EFFECTS = 300  # in one fit. With more, it takes the rows that reach only some
FEWEST_GROUPS = 3
_DENSE = 10  # effects of one variable in a row


class Effects:
    """Each mask is over the predictor's parameters."""

    def __init__(self, joint: JointPrior, outcome: Outcome, predictor: Function) -> None:
        self._joint, self._outcome, self._predictor = joint, outcome, predictor
        graph, order = joint.graph, predictor.parameters
        self._hierarchical = [each for each in graph.factors if not all(map(is_known, each.args))]
        self.is_hierarchical = _is_drawn_by(self._hierarchical, order)
        bounded = [block.elements[(block.lower != -block.upper)].ravel() for block in graph.parameters]
        names = np.unique([graph.nodes[owner].name for owner in graph.owners(order)], return_inverse=True)[1]
        self._variables = names  # a BUGS loop may make a node for each element
        # One of several whose prior is centred on 0, as the `z` in `tau * z[g]` is.
        self.is_noise = (
            _is_drawn_by(filter(_has_mean_zero, graph.factors), order)
            & ~np.isin(order, np.concatenate([[0], *bounded]))
            & (self.is_hierarchical | (np.bincount(names)[names] > 1))
        )

    def fitted(self, response: Response, matrix: Floats, fixed: Any) -> tuple[Floats, Floats] | None:
        """The coefficients and their errors. None unless the effects are independent, and this outcome's alone."""
        order = self._predictor.parameters
        chosen = (self.is_hierarchical | self.is_noise) & ~np.isin(order, fixed)
        variables = np.unique(self._variables[chosen], return_inverse=True)[1]
        if not chosen.any() or np.bincount(variables).min() < FEWEST_GROUPS or self._are_tied(order[chosen]):
            return None
        columns, other = (
            _scaled(self._predictor.slopes(point, chosen))
            for point in np.random.default_rng(0).uniform(0.3, 2, (2, len(order), 1))
        )
        reaches = columns != 0
        is_dense = reaches.sum(axis=1).max() > _DENSE * (variables.max() + 1)
        if is_dense and not np.allclose(columns, other):  # as where a correlation over time shapes them
            return None
        rows = np.flatnonzero(~reaches[:, _beyond_limit(variables)].any(axis=1))
        used = reaches[rows].any(axis=0)
        if len(rows) < matrix.shape[1] + FEWEST_GROUPS or not used.any():
            return None
        # One variable may hold both intercepts and slopes.
        is_slope = (reaches & ~np.isclose(np.abs(columns), 1)).any(axis=0)
        sets = np.unique((2 * variables + is_slope)[used], return_inverse=True)[1]
        return mixed_fit(response.rows(rows), matrix[rows], columns[rows][:, used], sets)

    def _are_tied(self, effects: Integers) -> bool:
        """To each other, as in a random walk or a Gaussian process, or to another outcome, as a confounder is."""
        graph = self._joint.graph
        for each in self._hierarchical:
            if each.law and each.variate is not None and np.isin(drawn := elements_of(each.variate), effects).any():
                is_process = each.law.rank and drawn.shape[1:] > (_DENSE,)
                before = parameters_behind(graph, *each.args)
                if is_process or any(graph.nodes[owner].name == each.name for owner in graph.distinct_owners(before)):
                    return True
        others = (arg for each in self._joint.outcomes if each is not self._outcome for arg in each.args)
        return bool(graph.kernels) or bool(np.isin(parameters_behind(graph, *others), effects).any())


def _scaled(columns: Floats) -> Floats:
    """So that the entries which are not 0 are of size 1."""
    columns = np.where(np.abs(columns) > 1e-9 * np.abs(columns).max(axis=0), columns, 0)
    sizes = np.sqrt((columns**2).sum(axis=0) / np.count_nonzero(columns, axis=0))
    return np.asarray(np.nan_to_num(columns / sizes))


def _beyond_limit(variables: Integers) -> Any:
    """A mask of the same share of each large variable's effects."""
    counts, beyond = np.bincount(variables), np.zeros(len(variables), bool)
    for variable in np.flatnonzero(counts > MAX_EFFECTS / len(counts)) if len(variables) > MAX_EFFECTS else ():
        beyond[np.flatnonzero(variables == variable)[counts[variable] * MAX_EFFECTS // len(variables) :]] = True
    return beyond


def _is_drawn_by(factors: Iterable[Factor], elements: Integers) -> Any:
    drawn = (elements_of(each.variate).ravel() for each in factors if each.variate is not None)
    return np.isin(elements, np.concatenate([[0], *drawn]))


def _has_mean_zero(factor: Factor) -> bool:
    law = factor.law
    if not law or not (is_symmetric(law) or law.name.startswith(("multivariate_", "zero_sum"))):
        return False
    return law.location is None or not factor.args[law.location].any()
