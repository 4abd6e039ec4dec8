"""Outcomes whose rows are no fair sample of their distribution, as those that were not censored are."""

from __future__ import annotations

import numpy as np

from priorlint.graph.building.graph import Cells, Factor, Graph, Source, random_elements
from priorlint.lazy import Integers
from priorlint.simulation.joint import JointPrior, Outcome
from priorlint.simulation.schedule import Meanings, Schedule


def is_trick(outcome: Outcome) -> bool:
    """BUGS writes any density as Poisson zeros, or as Bernoulli ones."""
    value = {"poisson": 0, "bernoulli": 1}.get(outcome.law.name)
    return value is not None and bool((outcome.observed == value).all())


def further_terms(joint: JointPrior, outcome: Outcome) -> list[Factor]:
    """The terms that may complete its likelihood: those written by hand, or of censored rows, with its parameters."""
    graph, tricks = joint.graph, {each.span for each in joint.outcomes if is_trick(each)}
    others = [
        each for each in graph.factors if (not each.law or each.span in tricks if each.likelihood else each.censored)
    ]
    if not others:
        return []
    own = parameters_behind(graph, *outcome.args)
    return [each for each in others if np.isin(parameters_behind(graph, each.value, *each.args), own).any()]


def parameters_behind(graph: Graph, *cells: Cells | None) -> Integers:
    none = np.empty(0, np.int64)
    wanted = np.concatenate([none, *(random_elements(each + 0j) for each in cells if each is not None)])
    steps = Schedule(graph, Meanings(graph.count, graph.definitions), wanted).steps
    return np.concatenate([none, *(step.elements.ravel() for step in steps if step.node.source is Source.PARAMETER)])
