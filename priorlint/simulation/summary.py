"""A prior predictive check: what a model's priors imply together, as `simulate` and the report show it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from priorlint.errors import PriorError
from priorlint.families.wrappers import Censored
from priorlint.graph import Number, children
from priorlint.graph.building.expressions import known_or_nan
from priorlint.graph.building.graph import Cells, Source
from priorlint.graph.statements import Draw
from priorlint.model import Derived
from priorlint.numbers import Estimate
from priorlint.simulation.joint import JointPrior, Outcome
from priorlint.simulation.sample import Sample
from priorlint.simulation.terms import Term, terms_of
from priorlint.terms import Status
from priorlint.workspace.source import Span

FEWEST_OBSERVED = 10  # the mean of fewer would say too much of each
MAX_LISTED = 20  # outcomes, hierarchical parameters and computed variables, each

_DERIVED = (Source.COMPUTED, Source.LATER, Source.OPAQUE)

Kind = Literal["prediction", "mean", "derived", "hierarchical", "changed", "computed"]


class Implied(NamedTuple):
    """One quantity. `changed` is a parameter whose prior a weight changes, and `computed` a number in the code."""

    name: str
    kind: Kind
    sample: Sample | None = None
    why_not: str = ""  # where there is no sample
    span: Span | None = None  # of its likelihood, or of what changes it
    family: str = ""  # of an outcome's likelihood
    derived: Derived | None = None  # the spec's entry for it, with `plausible` and `units`
    terms: tuple[Term, ...] = ()
    observed: tuple[float, float] | None = None  # the data's mean and sd

    @property
    def label(self) -> str:
        return f"mean of {self.name}" if self.kind == "mean" else self.name

    @property
    def implausible(self) -> float | None:
        """The chance of lying outside the `plausible` range."""
        if self.sample is None or self.derived is None or self.derived.plausible is None:
            return None
        return self.sample.outside(*self.derived.plausible)


class PredictiveCheck(NamedTuple):
    quantities: tuple[Implied, ...]
    assumptions: tuple[str, ...]
    draws: int
    seed: int
    unlisted: int = 0


def predictive_check(joint: JointPrior, draws: int) -> PredictiveCheck:
    check = _Check(joint, draws)
    quantities = tuple(check.drawn(list(check.quantities())))
    return PredictiveCheck(quantities, (*joint.assumptions, *check.assumptions), draws, joint.seed, check.unlisted)


class _Wanted(NamedTuple):
    """A quantity that is still to be drawn."""

    implied: Implied
    cells: Callable[[], Cells]  # raises PriorError where there are none
    finish: Callable[[Implied], Implied] = lambda implied: implied  # once it has its sample, or the reason for none


class _Check:
    def __init__(self, joint: JointPrior, draws: int) -> None:
        self.joint, self.draws = joint, draws
        self.derived = {each.name: each for each in joint.model.derived}
        self.unlisted = 0
        self.assumptions: list[str] = []

    def quantities(self) -> Iterator[_Wanted]:
        joint, variables = self.joint, self.joint.graph.variables
        outcomes = {each.name: each for each in reversed(joint.outcomes)}
        for name in self._first([*reversed(outcomes), *(joint.graph.outcomes.keys() - outcomes.keys())]):
            yield from self._outcome(name, outcomes.get(name))
        shown = {*outcomes, *joint.graph.outcomes, *(name for each in joint.outcomes for name in each.responses)}
        for name in (name for name in self.derived if name not in shown):
            yield self._variable(name, "derived")
        shown |= self.derived.keys()
        statuses = {each.variable: each.status for each in joint.model.parameters if each.variable in variables}
        others = [name for name in statuses if name not in shown]
        for name in self._first([name for name in others if statuses[name] is Status.HIERARCHICAL]):
            yield self._variable(name, "hierarchical")
        for name in others if joint.groups or any(each.structure for each in joint.graph.parameters) else ():
            if statuses[name] is not Status.HIERARCHICAL and (span := joint.changed_by(name, self.draws)):
                yield self._variable(name, "changed", span)
        scalars = (
            name for name, cells in variables.items() if not cells.ndim and joint.graph.sources(cells) in _DERIVED
        )
        for name in self._first([name for name in scalars if name not in shown and name not in statuses]):
            yield self._variable(name, "computed")

    def _first(self, names: list[str]) -> list[str]:
        self.unlisted += max(len(names) - MAX_LISTED, 0)
        return names[:MAX_LISTED]

    def _outcome(self, name: str, outcome: Outcome | None) -> Iterator[_Wanted]:
        if outcome is None:
            yield self._variable(name, "prediction")
            return
        for column, response in enumerate(outcome.responses):
            yield from self._response(response, outcome, np.s_[:, column] if response != name else np.s_[:])

    def _response(self, name: str, outcome: Outcome, part: Any) -> Iterator[_Wanted]:
        joint, given = self.joint, outcome.observed[part][~np.isnan(outcome.observed[part])]
        enough = len(given) >= FEWEST_OBSERVED and name not in {*joint.graph.standing_in, *joint.graph.inexact}
        sd = float(given.std(ddof=1)) if enough else 0.0
        observed = (Estimate(given.mean(), sd / 200), sd) if enough else None
        common = Implied(name, "prediction", None, "", outcome.span, outcome.law.name, self.derived.get(name))
        whole = name in joint.graph.variables and sum(each.name == name for each in joint.outcomes) > 1
        yield _Wanted(
            common._replace(observed=observed),
            lambda: joint.cells(name) if whole else outcome.drawn[part],
            partial(self._as_prediction, outcome),
        )
        if not all(map(joint.graph.is_data, outcome.args)):  # the quantiles of such a mean would be rows
            mean = common._replace(kind="mean")
            yield _Wanted(mean, lambda: joint.mean_of(outcome)[part], partial(self._as_mean, outcome, part))

    def _as_prediction(self, outcome: Outcome, drawn: Implied) -> Implied:
        if cause := self.joint.graph.outcomes.get(drawn.name):
            drawn = drawn._replace(sample=None, why_not=str(cause))
        return self._with_rough_limits(drawn, outcome) if isinstance(outcome.law, Censored) else drawn

    def _as_mean(self, outcome: Outcome, part: Any, mean: Implied) -> Implied:
        law, location = outcome.law, None if outcome.location is None else outcome.location[part]
        if mean.sample is None and law.probability and not law.link and location is not None:
            chance = mean._replace(name=f"{mean.name} per trial", derived=None, why_not="")
            (mean,) = self.drawn([_Wanted(chance, lambda: location)])
        return self._with_terms(mean, location)

    def _with_rough_limits(self, implied: Implied, outcome: Outcome) -> Implied:
        """Draws pile up at a censoring limit, so a quantile would show it, and it may be somebody's follow-up time."""
        if (sample := implied.sample) is None:
            return implied
        values, program = sample.values.copy(), self.joint.model.program
        calls = (each.call for each in (program.statements if program else ()) if isinstance(each, Draw))
        written = [arg.value for call in calls for arg in children(call) if isinstance(arg, Number)]
        for limits, inwards in zip(outcome.args[-2:], (np.ceil, np.floor), strict=True):
            piled = np.isin(values, known_or_nan(limits)) & np.isfinite(values) & ~np.isin(values, [0, *written])
            unit = 10 ** (np.floor(np.log10(abs(values[piled]))) - 1)
            values[piled] = inwards(np.round(values[piled] / unit, 9)) * unit
        if not np.allclose(values, sample.values, rtol=1e-9, atol=0, equal_nan=True):
            self.assumptions.append(f"The censoring limits of `{implied.name}` are shown to two digits.")
        return implied._replace(sample=sample.mapped(lambda _: values, lambda: sample.proved))

    def _variable(self, name: str, kind: Kind, span: Span | None = None) -> _Wanted:
        cells = partial(self.joint.cells, name)
        return _Wanted(
            Implied(name, kind, span=span, derived=self.derived.get(name)),
            cells,
            lambda implied: self._with_terms(implied, cells()) if implied.sample and kind == "derived" else implied,
        )

    def drawn(self, wanted: Sequence[_Wanted]) -> Iterator[Implied]:
        samples = self.joint.samples([each.cells for each in wanted], self.draws, "it")
        for (implied, _, finish), sample in zip(wanted, samples, strict=True):
            if isinstance(sample, PriorError):
                yield finish(implied._replace(why_not=str(sample).removeprefix("it cannot be drawn: ")))
            else:
                yield finish(implied._replace(sample=sample))

    def _with_terms(self, implied: Implied, cells: Cells | None) -> Implied:
        with suppress(PriorError):
            if cells is not None and implied.sample:
                terms = tuple(term for term in terms_of(self.joint, cells) if math.isfinite(term.share))
                return implied._replace(terms=terms)
        return implied
