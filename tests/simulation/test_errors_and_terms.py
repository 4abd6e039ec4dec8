"""What goes with a simulated figure: its error, the moments that it may give, and the terms behind its spread."""

import math

import numpy as np
import pytest
from scipy import stats

from priorlint import PriorError
from priorlint.simulation.fitting.least_squares import Response, fit
from priorlint.simulation.sample import Sample
from priorlint.simulation.tails import Tails
from tests.simulation.support import simulated

VALUES = np.random.default_rng(3).normal(2, 3, 900)


@pytest.mark.parametrize(("order", "for_mean", "for_sd"), [(4.5, 1, 1), (4, 1, 3), (2.5, 1, 3)])
def test_an_error_is_the_usual_one_and_thrice_that_under_a_heavy_tail(order, for_mean, for_sd):
    sample, squares = Sample(VALUES, tails=lambda: Tails(order)), (VALUES - VALUES.mean()) ** 2
    assert (sample.mean(), sample.std(), sample.var()) == pytest.approx((VALUES.mean(), VALUES.std(), VALUES.var()))
    assert sample.mean().error == pytest.approx(for_mean * stats.sem(VALUES, ddof=0))
    assert sample.var().error == pytest.approx(for_sd * stats.sem(squares, ddof=0))
    assert sample.std().error == pytest.approx(sample.var().error / (2 * VALUES.std()))


def test_a_mean_without_a_variance_has_a_wider_error():
    sample = Sample(VALUES, effective=400, tails=lambda: Tails(2))
    assert sample.mean().error == pytest.approx(3 * VALUES.std() / 20)
    with pytest.raises(PriorError, match="order 2 cannot be shown"):
        sample.std()


def test_the_errors_of_a_chance_and_a_quantile_are_the_textbook_ones():
    sample = Sample(stats.norm(2, 3).ppf((np.arange(10_000) + 0.5) / 10_000))
    chance, quantile = sample.between(2, 5), sample.quantile(0.8)
    expected = stats.norm.cdf(1) - 0.5
    assert (chance, chance.error) == pytest.approx((expected, math.sqrt(expected * (1 - expected)) / 100), rel=1e-3)
    assert sample.outside(2, 5) == pytest.approx(1 - expected, rel=1e-3)
    assert quantile == pytest.approx(stats.norm(2, 3).ppf(0.8), abs=1e-3)
    assert quantile.error == pytest.approx(0.4 / 100 / stats.norm(2, 3).pdf(quantile), rel=0.02)


@pytest.mark.parametrize(
    ("expression", "highest"),
    [
        ("t", 5),
        ("t + n", 5),
        ("t * t", 2),
        ("t * n", 5),
        ("t * u / 3", 5),
        ("t ^ 3", 1),
        ("sqrt(abs(t))", 11),
        ("exp(n)", 12),
        ("exp(t)", 0),
        ("exp(n * n)", 0),
        ("exp(tanh(t) * n)", 12),
        ("2 / n", 0),
        ("normal_rng(t, 3)", 5),
        ("normal_rng(2, abs(t))", 5),
        ("lognormal_rng(n, 0.3)", 12),
        ("lognormal_rng(t, 0.3)", 0),
    ],
)
def test_only_moments_that_exist_are_given(tmp_path, expression, highest):
    """A t with 6 degrees of freedom has those below order 6."""
    code = f"""parameters {{ real t, n; real<lower=2, upper=3> u; }}
    model {{ t ~ student_t(6, 0, 0.2); n ~ normal(0, 0.7); }} generated quantities {{ real v = {expression}; }}"""
    draws = simulated(tmp_path, code, draws=200)
    if highest:
        assert draws.ask("v", f"finite(moment(x, {highest}))")
    if highest < 12:
        with pytest.raises(PriorError, match="cannot be shown to exist"):
            draws.ask("v", f"moment(x, {highest + 1})")


def test_a_moment_that_a_few_draws_would_decide_is_not_given(tmp_path):
    code = "parameters { real n; } model { n ~ normal(12, 3); } generated quantities { real v = exp(n); }"
    with pytest.raises(PriorError, match="a few draws"):
        simulated(tmp_path, code).ask("v", "std(x)")


X = [-4.0, -2, 2, 4] * 3


@pytest.mark.parametrize(
    ("value", "variances"),
    [
        ("a + b * x", {"a": 4, "b": 0.25 * 10}),
        ("a - x * b / 2", {"a": 4, "b": 0.25 * 10 / 4}),
        ("inv_logit(a + b * x)", {"a": 4, "b": 0.25 * 10}),
        ("exp(3 * b - a + 0 * x)", {"a": 4, "b": 0.25 * 9}),
        ("u + b * x", {"a": 4, "u": 9, "b": 0.25 * 10}),
        ("w + b * x", {"w": np.diff(stats.lognorm(math.hypot(2, 0.3)).ppf([0.159, 0.841]))[0] ** 2 / 4, "b": 2.5}),
    ],
)
def test_each_term_has_its_share_of_the_spread(tmp_path, value, variances):
    """The prior of `u` is centred on `a`, so it is the sum of two terms. That of `w` is too, but behind a link."""
    code = f"""data {{ vector[12] x, y; }} parameters {{ real a, b, u; real<lower=0> w; }}
    model {{ a ~ normal(0, 2); b ~ normal(0, 0.5); u ~ normal(a, 3); w ~ lognormal(a, 0.3);
      y ~ normal({value}, 0.01); }}"""
    quantities = simulated(tmp_path, code, {"x": X, "y": X}, draws=200).summary.quantities
    shares = {term.name: term.share for each in quantities if each.name == "y" for term in each.terms}
    assert shares == pytest.approx({name: own / sum(variances.values()) for name, own in variances.items()}, abs=0.07)


def test_a_sum_over_a_size_that_is_not_given_is_not_drawn(tmp_path):
    code = "data { int K; } parameters { vector[K] b; } model { b ~ normal(2, 3); }"
    draws = simulated(tmp_path, code + "generated quantities { real v = dot_self(b); real first = b[1]; }", draws=200)
    assert draws["first"].shape == (200,)
    with pytest.raises(PriorError, match="a size that the data do not give"):
        draws["v"]


def test_an_indicator_that_is_not_given_is_as_often_0_as_1(tmp_path):
    code = """data { array[10] int<lower=0, upper=1> arm; } parameters { real b; } model { b ~ normal(2, 3); }
    generated quantities { vector[10] v = b * to_vector(arm); }"""
    draws = simulated(tmp_path, code, draws=200)
    np.testing.assert_allclose(draws["v"].sum(axis=1), 5 * draws["b"])


@pytest.mark.parametrize("counts", [[9, 10, 11, 10, 19, 20, 21, 20], [2, 18, 5, 15, 4, 36, 10, 30]])
def test_a_fit_of_counts_allows_for_overdispersion_only(counts):
    """Two arms of four, whose log means have the variances 1 / 40 and 1 / 80."""
    y, arm = np.array(counts, float), np.repeat([0.0, 1], 4)
    with np.errstate(all="ignore"):
        estimates, errors, *_ = fit(Response("poisson", y, np.ones(8), np.zeros(8)), np.column_stack([np.ones(8), arm]))
    dispersion = max(stats.chisquare(y, 10 + 10 * arm).statistic / 6, 1)
    assert estimates == pytest.approx([math.log(10), math.log(2)])
    assert errors == pytest.approx((1 + 10 / 6) * np.sqrt(dispersion * np.array([1 / 40, 1 / 40 + 1 / 80])), rel=1e-4)
