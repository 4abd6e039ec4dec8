"""Outcomes whose rows are no fair sample of their distribution, as those that were not censored are."""

from __future__ import annotations

import numpy as np

from priorlint.graph.building.graph import Cells, Factor, Graph, Source, is_known, random_elements
from priorlint.lazy import Integers
from priorlint.simulation.joint import JointPrior, Outcome
from priorlint.simulation.schedule import Meanings, Schedule
from priorlint.workspace.data.values import FEWEST_ROWS


def is_trick(outcome: Outcome) -> bool:
    """BUGS writes any density as Poisson zeros, or as Bernoulli ones."""
    value = {"poisson": 0, "bernoulli": 1}.get(outcome.law.name)
    return value is not None and bool((outcome.observed == value).all())


def is_placeholder(outcome: Outcome) -> bool:
    """As the zeros are that a run of the priors alone is given."""
    return len(outcome.drawn) >= FEWEST_ROWS and not outcome.law.discrete and bool(np.ptp(outcome.observed) == 0)


def further_terms(joint: JointPrior, outcome: Outcome) -> list[Factor]:
    """All the other terms that its parameters lead to, if one of these may tell how its rows were chosen.

    That is a term by hand, a censored row, a single count beside many rows, or a model for the rows that are missing.
    """
    graph, is_few, missing = joint.graph, len(outcome.drawn) < FEWEST_ROWS, _missing(joint.graph, outcome)
    odd = {each.span for each in joint.outcomes if is_trick(each) or (len(each.drawn) < FEWEST_ROWS) != is_few}
    statements: dict[object, list[Factor]] = {}
    for each in graph.factors:
        is_own = each.likelihood and each.law and (each.span == outcome.span or each.name == outcome.name)
        # A prior with known arguments leads nowhere.
        if not is_own and (each.likelihood or not all(map(is_known, each.args))):
            statements.setdefault((each.span, each.likelihood, each.law), []).append(each)

    def may_choose(factors: list[Factor]) -> bool:
        if not (first := factors[0]).likelihood:
            return first.censored
        return not first.law or first.span in odd or bool(missing and missing & _read_by(graph, factors))

    if not any(map(may_choose, statements.values())):
        return []
    reached, found = {*parameters_behind(graph, *outcome.args).tolist(), *missing}, list[list[Factor]]()
    pending = [(factors, _read_by(graph, factors)) for factors in statements.values()]
    while met := [(factors, reads) for factors, reads in pending if reads & reached]:
        pending = [(factors, reads) for factors, reads in pending if not reads & reached]
        found += (factors for factors, _ in met)
        reached = reached.union(*(reads for _, reads in met))
    return [each for factors in found for each in factors] if any(map(may_choose, found)) else []


def _missing(graph: Graph, outcome: Outcome) -> set[int]:
    """The parameters that take the place of its missing values."""
    unseen = (each.variate for each in graph.factors if not each.likelihood and each.span == outcome.span)
    return set(parameters_behind(graph, *unseen).tolist())


def _read_by(graph: Graph, factors: list[Factor]) -> set[int]:
    cells = (part for each in factors for part in (each.value, None if each.likelihood else each.variate, *each.args))
    return set(parameters_behind(graph, *cells).tolist())


def parameters_behind(graph: Graph, *cells: Cells | None) -> Integers:
    none = np.empty(0, np.int64)
    wanted = np.concatenate([none, *(random_elements(each + 0j) for each in cells if each is not None)])
    if not len(wanted):
        return none
    steps = Schedule(graph, Meanings(graph.count, graph.definitions), wanted).steps
    return np.concatenate([none, *(step.elements.ravel() for step in steps if step.node.source is Source.PARAMETER)])
