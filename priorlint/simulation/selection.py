"""Outcomes whose rows are no fair sample of their distribution, as those that were not censored are."""

from __future__ import annotations

from itertools import compress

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
    graph, own = joint.graph, {outcome.span}
    is_few, missing = len(outcome.drawn) < FEWEST_ROWS, _missing(graph, outcome)
    own |= {each.span for each in graph.factors if each.likelihood and each.law and each.name == outcome.name}
    odd = {each.span for each in joint.outcomes if is_trick(each) or (len(each.drawn) < FEWEST_ROWS) != is_few} - own

    def may_choose(each: Factor) -> bool:
        if not each.likelihood:
            return each.censored
        if each.law and each.span not in odd:
            return bool(len(missing) and each.span not in own and np.isin(_read_by(graph, each), missing).any())
        return True

    if not any(map(may_choose, graph.factors)):
        return []
    reached, found = np.append(parameters_behind(graph, *outcome.args), missing), list[Factor]()
    # A prior with known arguments leads nowhere.
    others = (each for each in graph.factors if each.likelihood or not all(map(is_known, each.args)))
    pending = [
        (each, _read_by(graph, each)) for each in others if not (each.likelihood and each.law and each.span in own)
    ]
    while any(meets := [np.isin(reads, reached).any() for _, reads in pending]):
        met = list(compress(pending, meets))
        found += (each for each, _ in met)
        reached = np.concatenate([reached, *(reads for _, reads in met)])
        pending = [each for each, is_met in zip(pending, meets, strict=True) if not is_met]
    return found if any(map(may_choose, found)) else []


def _missing(graph: Graph, outcome: Outcome) -> Integers:
    """The parameters that take the place of its missing values."""
    unseen = (each.variate for each in graph.factors if not each.likelihood and each.span == outcome.span)
    return parameters_behind(graph, *unseen)


def _read_by(graph: Graph, factor: Factor) -> Integers:
    return parameters_behind(graph, factor.value, None if factor.likelihood else factor.variate, *factor.args)


def parameters_behind(graph: Graph, *cells: Cells | None) -> Integers:
    none = np.empty(0, np.int64)
    wanted = np.concatenate([none, *(random_elements(each + 0j) for each in cells if each is not None)])
    if not len(wanted):
        return none
    steps = Schedule(graph, Meanings(graph.count, graph.definitions), wanted).steps
    return np.concatenate([none, *(step.elements.ravel() for step in steps if step.node.source is Source.PARAMETER)])
