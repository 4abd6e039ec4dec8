"""A model's log density, term by term, at given values of its parameters."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np

from priorlint.errors import PriorError
from priorlint.graph.building.arrays import Arrays, UnfollowedError
from priorlint.graph.building.graph import Cause, Cells, Factor, Graph, Node, Source, elements_of, random_elements
from priorlint.lazy import Floats
from priorlint.model import Model
from priorlint.simulation.graphs import graph_of
from priorlint.simulation.knowledge import own_cause
from priorlint.simulation.schedule import Meanings, Schedule


class Density:
    """`values` has an array (draws, *shape) for each parameter that is needed, under its name in `graph.variables`."""

    def __init__(self, model: Model, *, generated: bool = False) -> None:
        self.graph = graph_of(model, generated=generated, feed_back=False)
        self.meanings = Meanings(self.graph.count, self.graph.definitions)

    @property
    def parameters(self) -> dict[str, Cells]:
        """The variables that hold parameters under their own names."""
        names = {block.name for block in self.graph.parameters}
        return {name: cells for name, cells in self.graph.variables.items() if name in names}

    def obstacles(self, cells: Cells) -> list[Cause]:
        """What keeps these from being computed, whatever values the parameters are given."""
        return [cause for step in self.schedule(cells).steps if (cause := obstacle(step.node, step.depth, step.args))]

    def evaluate(self, cells: Cells, values: Mapping[str, Floats], *, summed: bool = False) -> Floats:
        """(draws, *cells.shape), or with `summed` their total in each draw. Raises PriorError with what is lacking."""
        draws, schedule = len(next(iter(values.values()), [0])), self.schedule(cells)
        given = self._given(values, draws)
        for node, lanes, args, depth in schedule.steps:
            if cause := obstacle(node, depth, args):
                raise PriorError(f"it depends on {cause}")
            if node.source is Source.PARAMETER and (
                node not in given or np.isnan(given[node][lanes]).all(axis=1).any()
            ):
                raise MissingParameterError(node.name)
        flat = cells.ravel()
        random = flat.imag != 0
        blocks = schedule.blocks(elements_of(flat[random]), draws, given)
        with np.errstate(all="ignore"):
            if summed:
                return np.asarray(np.concatenate([block.sum(axis=0) for block in blocks]) + flat.real[~random].sum())
            result = np.repeat(np.array(flat.real, float)[:, None], draws, axis=1)
            result[random] = np.concatenate(list(blocks), axis=1)
        return result.T.reshape(draws, *cells.shape)

    def total(self, factors: Sequence[Factor], values: Mapping[str, Floats]) -> Floats:
        return self.evaluate(self.joined(factors), values, summed=True)

    def joined(self, factors: Sequence[Factor]) -> Cells:
        return np.concatenate([np.zeros(1, complex), *(terms_in(self.graph, factor).ravel() for factor in factors)])

    def schedule(self, cells: Cells) -> Schedule:
        return Schedule(self.graph, self.meanings, random_elements(cells))

    def _given(self, values: Mapping[str, Floats], draws: int) -> dict[Node, Floats]:
        given: dict[Node, Floats] = {}
        for name, cells in self.parameters.items():
            if name not in values:
                continue
            if np.size(values[name]) != draws * cells.size:
                shapes = f"{list(np.shape(values[name])[1:])}, and the model has {list(cells.shape)}"
                raise PriorError(f"`{name}` is given with the shape {shapes}")
            columns = np.asarray(values[name], float).reshape(draws, -1).T
            elements = self.meanings(elements_of(cells).ravel())
            owners = np.where(self.graph.sources(elements * 1j) == Source.PARAMETER, self.graph.owners(elements), -1)
            for owner in np.unique(owners[owners >= 0]).tolist():
                node, own = self.graph.nodes[owner], owners == owner
                given.setdefault(node, np.full((node.lanes, draws), math.nan))[elements[own] - node.start] = columns[
                    own
                ]
        return given


def terms_in(graph: Graph, factor: Factor) -> Cells:
    """Cells whose sum is the factor's log density."""
    if factor.law is None or factor.variate is None:
        assert factor.value is not None
        return factor.value
    law, args = factor.law, [factor.variate, *factor.args]
    try:
        with np.errstate(all="ignore"):
            return Arrays(graph, factor.span).apply("log_density", law.logpdf, args, (law.rank, *law.ranks))
    except UnfollowedError as error:
        return graph.opaque(str(error), factor.span)


class MissingParameterError(PriorError):
    def __init__(self, name: str) -> None:
        super().__init__(f"it depends on `{name}`, which has no values")
        self.name = name


def obstacle(node: Node, depth: int, args: Sequence[Floats]) -> Cause | None:
    if node.source is Source.DRAWN:
        return Cause("a random number", node.span)
    return None if node.source is Source.PARAMETER else own_cause(node, depth, args)


def log_density(model: Model, values: Mapping[str, Floats]) -> Floats:
    """Of the parameters as they are declared, with no Jacobian and up to a constant, for each draw in `values`."""
    density = Density(model)
    return density.total(density.graph.factors, values)
