"""Draws of one number, which answer the questions that an exact distribution does, each with its standard error."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any, NoReturn

import numpy as np

from priorlint.distributions.base import Distribution
from priorlint.distributions.tails import Tail
from priorlint.errors import PriorError
from priorlint.graph.operations import OPERATIONS, Elementwise
from priorlint.lazy import Floats
from priorlint.numbers import Estimate
from priorlint.simulation.tails import BOUNDED, Tails, exponential

_PART = 100_000  # values
_TOP = 10  # draws


def in_parts(values: Floats) -> list[Floats]:
    """Cut along the first axis. Arithmetic on a large array spends most of its time getting memory for the result."""
    return np.array_split(values, max(min(values.size // _PART, len(values)), 1))


class Sample(Distribution):
    """`values` is (draws, elements), and the number is an element taken at random.

    An undefined value, such as the difference of two that overflowed, counts as beyond every threshold.
    """

    simulated = True

    def __init__(
        self, values: Floats, effective: float | None = None, tails: Callable[[], Tails] = Tails, partial: bool = False
    ) -> None:
        self.values = values.reshape(len(values), -1)
        self.effective = effective or len(values)  # the number of independent draws that they are worth
        self.partial = partial  # a term was left out, so the spread is understated
        self._tails = tails

    def mapped(self, function: Callable[[Floats], Any], tails: Callable[[], Tails] = Tails) -> Sample:
        with np.errstate(all="ignore"):
            return Sample(function(self.values), self.effective, tails, self.partial)

    @cached_property
    def ordered(self) -> Floats:
        """All the values, with an undefined one as infinite."""
        ordered = np.sort(self.values.ravel("K"))
        ordered[np.searchsorted(ordered, math.nan) :] = math.inf
        return ordered

    @cached_property
    def proved(self) -> Tails:
        return self._tails()

    def chance(self, event: Floats) -> Estimate:
        """The elements of one draw are not independent, so the error comes from each draw's own share."""
        shares = event.mean(axis=1)
        return Estimate(shares.mean(), math.sqrt((shares.var() + 1 / self.effective) / self.effective))

    def _cdf(self, x: float) -> float:
        return self.chance(~(self.values >= x))

    def _sf(self, x: float) -> float:
        return self.chance(~(self.values <= x))

    def between(self, lower: float, upper: float) -> float:
        return self.chance((self.values > lower) & (self.values < upper))

    def outside(self, lower: float, upper: float) -> Estimate:
        return self.chance(~((self.values >= lower) & (self.values <= upper)))

    def quantile(self, p: float) -> float:
        if not 0 < p < 1:
            raise PriorError("simulation does not show the ends of a distribution")
        values, step = self.ordered, math.sqrt(p * (1 - p) / self.effective)
        below, at, above = (
            float(values[min(max(int(q * len(values)), 0), len(values) - 1)]) for q in (p - step, p, p + step)
        )
        return Estimate(at, (above - below) / 2 if above > below else 0.0)

    def has_moment(self, r: float) -> bool:
        if not 0 <= r < self.proved.order:
            raise PriorError(f"its moment of order {r:g} cannot be shown to exist, and a sample's would mislead")
        return True

    def moment(self, r: float) -> float:
        self.has_moment(r)
        with np.errstate(all="ignore"):
            return self._average(self.values if r == 1 else self.values**r, 2 * r)

    def std(self) -> float:
        self.has_moment(2)
        with np.errstate(all="ignore"):
            mean = self.values.mean()
            squares = [np.square(part - mean).mean(axis=1, keepdims=True) for part in in_parts(self.values)]
            variance = self._average(np.concatenate(squares), 4)
        return Estimate(math.sqrt(variance), variance.error / (2 * math.sqrt(variance)) if variance else 0.0)

    def var(self) -> float:
        std = self.std()
        return Estimate(std * std, 2 * std * getattr(std, "error", 0.0))

    def _average(self, values: Floats, order: float) -> Estimate:
        """Where the moment of `order` may not exist, the usual standard error is too small."""
        means = values.mean(axis=1)
        error = means.std() / math.sqrt(self.effective) * (1 if order < self.proved.order else 3)
        if not math.isfinite(error):
            raise PriorError("the draws overflow, so this moment is too large to simulate")
        if len(means) > _TOP and error:
            # As under a lognormal with a large sd, where the next set of draws would give quite another answer.
            sizes = np.partition(np.abs(means - np.median(means)), -_TOP)
            if (top := sizes.max()) > sizes.sum() / 10 and 0 < 3 * sizes[-_TOP] < top and self.proved != BOUNDED:
                raise PriorError("a few draws would decide this moment, so it cannot be simulated")
        return Estimate(means.mean(), error)

    def inverse_of(self, link: str) -> Distribution:
        """The response, if these are draws of a predictor."""
        row = OPERATIONS.get(f"inv_{link}")
        return (
            self.mapped(row.array, lambda: BOUNDED)
            if isinstance(row, Elementwise)
            else self.exp()
            if link == "log"
            else self
        )

    def times_normal(self) -> Sample:
        """One effect, if these are draws of its sd."""
        noise = np.random.default_rng(0).standard_normal(self.values.shape)
        return self.mapped(lambda values: values * noise, lambda: Tails(self.proved.order))

    def _affine(self, shift: float, scale: float) -> Distribution:
        return self.mapped(lambda values: shift + scale * values, self._tails)

    def _power(self, k: float) -> Distribution:
        return self.mapped(lambda values: values**k, lambda: Tails(self.proved.order / k) if k > 0 else Tails())

    def _log(self) -> Distribution:
        return self.mapped(np.log)

    def exp_of_affine(self, shift: float, scale: float) -> Distribution:
        return self.mapped(lambda values: np.exp(shift + scale * values), lambda: exponential(self.proved))

    @cached_property
    def support(self) -> tuple[float, float]:
        return (0.0 if self.ordered[0] >= 0 else -math.inf), math.inf

    def _unanswered(self, *_: object) -> NoReturn:
        raise PriorError("this is known by simulation, which gives probabilities and quantiles, but no density or tail")

    _log_density = _log_odds = from_log_odds = _mode = _truncate = _unanswered  # type: ignore[assignment]

    @cached_property
    def tails(self) -> tuple[Tail, Tail]:
        self._unanswered()
