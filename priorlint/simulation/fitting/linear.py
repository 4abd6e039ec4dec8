"""A generalised linear model, recognised on the graph and fitted by reweighted least squares."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from priorlint.families.wrappers import Wrapper
from priorlint.graph.building.graph import Cells, Factor, Graph, Source, distinct, elements_of, is_known
from priorlint.lazy import Floats, Integers
from priorlint.simulation.fitting.parameters import NORMAL, SHARES, SUSPECT, Estimated, Function, Unknown, unknowns
from priorlint.simulation.joint import JointPrior, Outcome

MAX_ROWS, MAX_COEFFICIENTS = 2_000, 50

_FEWEST_GROUPS = 3
_LINKS = {"exp": "log", "inv_logit": "logit", "inv_probit": "probit", "inv_cloglog": "cloglog"}


class Design(NamedTuple):
    elements: Integers  # the coefficients, one for each column
    matrix: Floats
    offset: Floats
    groups: int  # the fewest effects of any one set; 0 with none
    grouped: Floats  # 1 in the rows that the effects reach
    centred: bool  # the effects' priors have mean 0


class Fit(NamedTuple):
    coefficients: Floats
    errors: Floats  # if the rows are independent
    matrix: Floats  # like the residuals, weighted as in the last step
    residuals: Floats
    shifts: Floats  # from ignoring effects under a link: the log of a mean of exp(a + u) is not a

    def errors_by(self, groups: Integers) -> Floats:
        """From how far the coefficients move when each group is left out. Infinite for those that one group tells."""
        sizes, count = np.sqrt((self.matrix**2).sum(axis=0)), groups.max() + 1
        matrix, squares = self.matrix / sizes, np.zeros(len(sizes))
        whole = matrix.T @ matrix
        for rows in (groups == group for group in range(count)):
            spectrum, basis = np.linalg.eigh(whole - matrix[rows].T @ matrix[rows])
            told, untold = basis[:, spectrum > 1e-9], basis[:, spectrum <= 1e-9]
            squares += (told @ (told.T @ (matrix[rows].T @ self.residuals[rows]) / spectrum[spectrum > 1e-9])) ** 2
            squares[(np.abs(untold) > 1e-6).any(axis=1)] = math.inf
        return np.asarray(np.sqrt(squares) / sizes * (1 + 10 / (count - 1)))


@dataclass
class Regression:
    graph: Graph
    family: str  # normal, poisson, binomial or ordinal
    canonical: bool  # its link is the one that `estimates` fits
    predictor: Function
    y: Floats  # a binomial's is the share of its trials
    trials: Floats

    @staticmethod
    def of(joint: JointPrior, outcome: Outcome, limit: int = MAX_ROWS) -> Regression | None:
        """On a sample of `limit` rows."""
        law, rows = outcome.law, joint.rows(len(outcome.drawn), limit)
        location, y, trials = outcome.location, outcome.observed[rows], np.ones(len(rows))
        if location is None or location.ndim > 1 or law.rank or isinstance(law, Wrapper) or not np.isfinite(y).all():
            return None
        linear, link = location[rows], law.link
        if law.name in ("normal", "student_t", "lognormal"):
            family, y = "normal", np.log(y) if link else y
        else:
            linear, link = (linear, link) if link else _behind_link(joint, linear)
            if law.name in ("poisson", "negative_binomial") and link == "log":
                family = "poisson"
            elif law.name in ("bernoulli", "binomial") and link not in (None, "log"):
                given = next((arg[rows] for at, arg in enumerate(outcome.args) if at != law.location), trials)
                if not is_known(given):
                    return None
                family, y, trials = "binomial", y / np.maximum(given.real, 1), given.real
            elif law.ordinal and link:
                family = "ordinal"
            else:
                return None
        predictor = Function(joint.graph, linear)
        if not 0 < len(predictor.parameters) <= 20 * MAX_COEFFICIENTS:
            return None
        canonical = family != "ordinal" and link in (None, "log", "logit")
        return Regression(joint.graph, family, canonical, predictor, y, trials)

    @cached_property
    def design(self) -> Design | None:
        """Found by computing the predictor with each coefficient at 1 in turn, and the effects at 0."""
        order, at = self.predictor.parameters, self.predictor.at
        hierarchical = [each for each in self.graph.factors if not all(map(is_known, each.args))]
        is_effect = _is_drawn_by(hierarchical, order)
        zero, point = np.zeros((len(order), 1)), np.random.default_rng(0).uniform(0.3, 2, (len(order), 1))
        # Effects are many, so each variable is first moved as a whole.
        kinds = 2 * self.graph.owners(order) + is_effect
        variables = kinds[:, None] == distinct(kinds)
        changes = at(point * variables) - (base := at(zero))
        # A scale and the standard normals that it multiplies have no effect alone.
        active = variables[:, changes.any(axis=0)].any(axis=1)
        fixed = active & ~is_effect
        if not np.isfinite(changes).all() or not 0 < fixed.sum() <= 4 * MAX_COEFFICIENTS:
            return None
        columns = self.predictor.slopes(zero, fixed)
        fixed[fixed.copy()], columns = columns.any(axis=0), columns[:, columns.any(axis=0)]
        if fixed.sum() > MAX_COEFFICIENTS or not fixed.any() or not np.isfinite(columns).all():
            return None
        effects = changes[:, distinct(kinds) % 2 == 1].sum(axis=1, keepdims=True)
        moved = at(point * (fixed + 2 * (active & is_effect))[:, None])
        if not np.allclose(moved, base + columns @ point[fixed] + 2 * effects, rtol=1e-6):
            return None
        others = np.bincount(self.graph.owners(order[~fixed]))
        groups = int(min(others[others > 1], default=1)) if (~fixed).any() else 0
        grouped = effects[:, 0] != 0 if effects.any() else np.ones(len(effects))
        centred = not _is_drawn_by([each for each in hierarchical if not _has_mean_zero(each)], order[active]).any()
        return Design(order[fixed], columns, base[:, 0], groups, grouped * 1.0, centred)

    def estimates(self) -> Iterator[Estimated]:
        if not self.canonical or not self.design:
            return
        elements, matrix, offset, groups, grouped, centred = self.design
        weights = np.linalg.lstsq(matrix, grouped)[0]
        if groups and np.abs(matrix @ weights - grouped).max() > 1e-6:
            matrix, centred = np.column_stack([matrix, grouped]), True  # for the mean of the effects
        if not (fitted := _fit(self.family, matrix, offset, self.y, self.trials)):
            return
        for at, (unknown, weight) in enumerate(zip(unknowns(self.graph, elements), weights, strict=True)):
            if centred or abs(weight) <= 1e-9:  # else it takes up the effects' own mean
                yield from self._estimated(unknown, fitted, at, groups)

    def mean_estimates(self) -> Iterator[Estimated]:
        """Of the `mu` in `a[j] ~ normal(mu, tau)`, by a fit in which all the effects are at their mean."""
        order, at = self.predictor.parameters, self.predictor.at
        sets = _centred_on_parameters(self.graph, order)
        if not self.canonical or not sets or len(order) > 4 * MAX_COEFFICIENTS:
            return
        masks, zero = np.column_stack(list(sets.values())), np.zeros((len(order), 1))
        others = ~masks.any(axis=1) & np.isin(order, self.design.elements if self.design else [])
        base, moves = at(zero), np.column_stack([masks, np.eye(len(order))[:, others]])
        matrix = at(moves) - base
        point = np.random.default_rng(0).uniform(0.3, 2, (moves.shape[1], 1))
        is_whole = self.design is not None or masks.any(axis=1).all()
        if not (is_whole and matrix.any(axis=0).all() and np.allclose(at(moves @ point), base + matrix @ point)):
            return
        if fitted := _fit(self.family, matrix, base[:, 0], self.y, self.trials):
            means = unknowns(self.graph, np.array(list(sets)))
            for position, (unknown, groups) in enumerate(zip(means, masks.sum(axis=0), strict=True)):
                yield from self._estimated(unknown, fitted, position, groups)

    def _estimated(self, unknown: Unknown, fit: Fit, at: int, groups: int) -> Iterator[Estimated]:
        estimate, error = float(fit.coefficients[at]), float(fit.errors[at])

        def within(error: float) -> Estimated:
            tail = min(unknown.beyond(estimate + error * NORMAL, above) @ SHARES for above in (True, False))
            return Estimated(unknown, estimate, error, float(tail))

        with suppress(NotImplementedError):
            if not unknown.has_prior:
                return
            found = within(error)
            if groups and found.tail < SUSPECT:
                errors = [fit.errors_by(each)[at] for each in self._groupings]
                # Where effects overlap, the rows of each may tell no more than one row would.
                grouped = math.hypot(*errors) if errors else error * math.sqrt(len(self.y) / groups)
                found = within(math.hypot(max(error, grouped), fit.shifts[at]))
            if math.isfinite(found.error):
                yield found

    @cached_property
    def _groupings(self) -> list[Integers]:
        """Each row's group, for each way in which effects divide the rows. Empty if some overlap, as in a spline."""
        order, found = self.predictor.parameters, dict[bytes, Integers]()
        reaches = self.predictor.slopes(np.random.default_rng(0).uniform(0.3, 2, (len(order), 1))) != 0
        owners = self.graph.owners(order)
        is_fixed = np.isin(order, self.design.elements if self.design else [])
        for own in ((owners == owner) & ~is_fixed for owner in distinct(owners)):
            _, firsts, groups = np.unique(reaches[:, own], axis=0, return_index=True, return_inverse=True)
            shared = reaches[firsts][:, own].sum(axis=0)
            if own.sum() < _FEWEST_GROUPS or (shared > len(firsts) / 2).all():
                continue  # a scale or a correlation
            if (shared > 1).any() or len(firsts) < _FEWEST_GROUPS:
                return []
            # Rows that no effect reaches sort first, and get the group -1, which is never left out.
            found[firsts[groups].tobytes()] = groups.ravel() - (not reaches[firsts[0], own].any())
        return list(found.values())


def _centred_on_parameters(graph: Graph, elements: Integers) -> dict[int, Any]:
    """For each parameter that is the mean of several of these elements and is not among them, a mask of those."""
    sets: dict[int, Any] = {}
    for each in graph.factors:
        if each.law and each.law.name in ("normal", "student_t") and not each.likelihood and each.variate is not None:
            centres = np.unique(elements_of(each.args[each.law.location or 0]))
            mean = int(centres[0]) if len(centres) == 1 else 0
            if mean and mean not in elements and graph.node_of(mean).source is Source.PARAMETER:
                sets[mean] = sets.get(mean, False) | np.isin(elements, elements_of(each.variate))
    return {mean: mask for mean, mask in sets.items() if mask.sum() >= _FEWEST_GROUPS}


def _is_drawn_by(factors: list[Factor], elements: Integers) -> Any:
    drawn = (elements_of(each.variate).ravel() for each in factors if each.variate is not None)
    return np.isin(elements, np.concatenate([[0], *drawn]))


def _has_mean_zero(factor: Factor) -> bool:
    at = factor.law.location if factor.law else None
    return at is not None and not factor.args[at].any()


def _behind_link(joint: JointPrior, cells: Cells) -> tuple[Cells, str | None]:
    if (elements := joint.meanings(elements_of(cells))).all():
        node = joint.graph.node_of(elements[0])
        lanes = elements - node.start
        if node.name in _LINKS and node.source is Source.COMPUTED and ((lanes >= 0) & (lanes < node.lanes)).all():
            return node.args[0][lanes] * 1j, _LINKS[node.name]
    return cells, None


def _fit(family: str, matrix: Floats, offset: Floats, y: Floats, trials: Floats) -> Fit | None:
    """Reweighted least squares, with errors that allow for overdispersion. None if it has no one finite answer."""
    rows, count = matrix.shape
    sizes = np.sqrt((matrix**2).mean(axis=0))
    matrix = matrix / sizes
    if rows < count + 3 or np.linalg.matrix_rank(matrix) < count:
        return None
    mean = {"normal": y, "poisson": y + 0.5, "binomial": (trials * y + 0.5) / (trials + 1)}[family]
    linear = {"normal": mean, "poisson": np.log(mean), "binomial": np.log(mean / (1 - mean))}[family]
    for _ in range(25):
        variance = {"normal": np.ones(rows), "poisson": mean, "binomial": mean * (1 - mean)}[family]
        root = np.sqrt(trials * variance)
        if not (variance > 1e-10).all() or not np.isfinite(root).all():
            return None
        working = linear - offset + (y - mean) / variance
        coefficients = np.linalg.lstsq(matrix * root[:, None], working * root)[0]
        before, linear = linear, matrix @ coefficients + offset
        mean = {"normal": linear, "poisson": np.exp(linear), "binomial": 1 / (1 + np.exp(-linear))}[family]
        if family == "normal" or np.abs(linear - before).max() < 1e-6:
            break
    else:
        return None
    residuals = root * (y - mean) / variance
    dispersion = (residuals**2).sum() / (rows - count)
    excess = 0.0 if family == "normal" else math.log1p(max(dispersion - 1, 0) / (root**2).mean())
    # With few rows the error itself is unsure, as a t distribution allows for.
    dispersion = (dispersion if family == "normal" else max(dispersion, 1)) * (1 + 10 / (rows - count)) ** 2
    inverse = np.linalg.pinv(matrix * root[:, None])
    errors = np.sqrt(dispersion * (inverse**2).sum(axis=1))
    shifts = excess * (inverse @ root)
    return Fit(coefficients / sizes, errors / sizes, matrix * root[:, None] * sizes, residuals, shifts / sizes)
