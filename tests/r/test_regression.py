"""Fits with their data. tests/conformance/check_regression.py holds the same readers to brms and rstanarm."""

import json

import numpy as np
import pytest
from scipy import stats

import priorlint
from priorlint.api.models import model_at
from priorlint.graph import Number
from priorlint.graph.building import constant
from tests.r.support import assert_distribution, parameters

STAY = np.array([11.8, 29.7, 9.3, 6.9, 41.6, 19.3, 2.1, 30.5])
AGE = np.array([50.0, 84, 53, 41, 76, 55, 67, 49])
WARDS = ["Quill", "Birch", "Quill", "Aspen", "Birch", "Quill", "Aspen", "Aspen"]


@pytest.fixture
def script(tmp_path):
    rows = [f"{STAY[i]},{AGE[i]},{WARDS[i]},{i % 4 + 1},{i % 2}" for i in range(8)]
    (tmp_path / "d.csv").write_text("\n".join(["stay,age,ward,rating,died", *rows, "900,NA,Zinnia,2,1", ""]))

    def write(fit):
        (tmp_path / "fit.R").write_text(f'd <- read.csv("d.csv")\nfit <- {fit}\n')
        return str(tmp_path / "fit.R")

    return write


def by_name(path):
    return {parameter.name: parameter for parameter in model_at(path).parameters}


def messages(path, rule):
    return [f"{each.message}: {each.help}" for each in priorlint.check([path]).findings if each.rule == rule]


def fixed(**values):
    return " + ".join(f"prior(constant({value}), class = {name})" for name, value in values.items())


def test_brms_scales_its_defaults_to_the_complete_rows(script):
    found = by_name(script("brm(stay ~ age, d)"))
    spread = round(stats.median_abs_deviation(STAY, scale="normal"), 1)
    assert found["Intercept"].reading.hyperparameters == {"df": 3, "location": 15.6, "scale": spread}
    assert found["sigma"].reading.hyperparameters["scale"] == spread
    assert (found["Intercept"].centred, found["Intercept"].measure) == (True, "mean")


@pytest.mark.parametrize(
    ("fit", "defaults"),
    [
        # From brms's `default_prior`.
        (
            "brm(stay ~ age, d, mixture(gaussian('log'), student))",
            {"Intercept_mu1": [3, 2.7, 2.5], "Intercept_mu2": [3, 15.6, 16.4], "sigma1": [3, 0, 16.4], "nu2": [2, 0.1]},
        ),
        (
            "brm(stay ~ gp(age, rating, iso = FALSE), d)",
            {"lscale": [2.032103, 0.155599], "lscale_gpageratingrating": [18.506437, 0.695862]},
        ),
        ("brm(stay ~ gp(age, by = ward, scale = FALSE), d)", {"lscale": [16.151953, 215.512874]}),
    ],
)
def test_brms_has_defaults_for_each_component_and_process(script, fit, defaults):
    found = by_name(script(fit))
    for name, expected in defaults.items():
        assert [arg.value for arg in found[name].call.args] == pytest.approx(expected, rel=1e-5)
    assert not any(label in name for label in WARDS for name in found)


@pytest.mark.parametrize(
    "fits",
    [
        "lapply(list(stay ~ age, died ~ age), function(f) brm(f, data = d))",
        "map(c('stay', 'died'), ~ brm(as.formula(paste(.x, '~ age')), data = d))",
        "lapply(c('stay', 'died'), function(y) brm(reformulate('age', y), data = d))",
        "c(stay ~ age, died ~ age)\nlapply(seq_along(fit), function(i) brm(fit[[i]], data = d))",
        "Map(function(y, x) brm(paste(y, '~', x), d), c('stay', 'died'), c('age', 'age'))",
        "list(a = stay ~ age, b = died ~ age)\nfor (name in names(fit)) brm(fit[[name]], data = d)",
    ],
)
def test_each_turn_of_a_loop_over_formulas_is_a_model(script, fits):
    found = [each for each in priorlint.check([script(fits)]).parameters if each.name == "Intercept"]
    assert [each.facts.parameter.call.args[1].value for each in found] == pytest.approx(
        [15.6, 0.5]
    )  # from brms's `default_prior`


def test_rstanarm_scales_its_defaults_by_sample_sds(script):
    found, spread = by_name(script("stan_glm(stay ~ age + ward, data = d)")), STAY.std(ddof=1)
    assert_distribution(found["Intercept"], stats.norm(STAY.mean(), 2.5 * spread))
    assert_distribution(found["b_age"], stats.norm(0, 2.5 * spread / AGE.std(ddof=1)))
    assert_distribution(found["b_ward[1]"], stats.norm(0, 2.5 * spread / np.std(np.equal(WARDS, "Birch"), ddof=1)))
    assert_distribution(found["sigma"], stats.expon(scale=spread))


def test_rstanarm_leaves_a_written_prior_unscaled_but_for_the_probit():
    found = parameters("stan_glm(y ~ x, data = d, prior = normal(2, 3), prior_aux = normal(6, 4))")
    assert_distribution(found["b"], stats.norm(2, 3))
    assert_distribution(found["sigma"], stats.halfnorm(6, 4))
    found = parameters("stan_glm(y ~ x, binomial('probit'), d, prior = normal(2, 3))")
    assert_distribution(found["b"], stats.norm(2, 3 * stats.norm.pdf(0) / stats.logistic.pdf(0)))


@pytest.mark.parametrize("fit", ["brm(y ~ x + (1 | g), d)", "stan_glm(y ~ x + z, data = d)"])
def test_defaults_that_need_the_data_make_one_note(tmp_path, fit):
    (tmp_path / "fit.R").write_text(fit)
    (note,) = messages(str(tmp_path), "unresolved-prior")
    assert all(word in note for word in ("`Intercept`", "`sigma`", "--data"))


def test_the_intercept_is_at_the_means_and_draws_give_it_back(script):
    path = script(f"brm(stay ~ age + ward, d, prior = {fixed(Intercept=9, b=2, sigma=0.0001)})")
    columns = np.column_stack([AGE, np.equal(WARDS, "Birch"), np.equal(WARDS, "Quill")])
    expected = 9 + (columns - columns.mean(axis=0)) @ [2, 2, 2]
    np.testing.assert_allclose(priorlint.simulate(path, draws=100)["stay"][0], expected, atol=0.001)
    drawn = {"b_Intercept": 5, "b_age": 2, "b_wardBirch": 3, "b_wardQuill": 4}
    found = constant(model_at(path).draw_columns["Intercept"], {name: Number(x) for name, x in drawn.items()})
    assert found == pytest.approx(5 + columns.mean(axis=0) @ [2, 3, 4])


def test_correlated_effects_have_the_priors_scales(script):
    priors = (
        f"{fixed(Intercept=0, sigma=3, sd=2)} + prior(constant(5), sd, group = ward, coef = died) + prior(lkj(4), cor)"
    )
    effects = priorlint.simulate(script(f"brm(stay ~ (died | ward), d, prior = {priors})"), draws=8000)["r_ward"]
    np.testing.assert_allclose(effects.std(axis=(0, 1)), [2, 5], rtol=0.03)
    # Within a draw the groups share a correlation, whose variance under LKJ(4) is 1 / 9.
    products = effects[:, :, 0] * effects[:, :, 1] / 10
    assert (products[:, 0] * products[:, 1]).mean() == pytest.approx(1 / 9, abs=0.04)


@pytest.mark.parametrize(
    ("family", "chances"),
    [
        # From brms's dcumulative and its relatives, at eta = 0.4 and disc = 1.5.
        ("cumulative()", [0.16111, 0.37632, 0.32072, 0.14185]),
        ("cumulative('cloglog')", [0.17473, 0.51235, 0.31055, 0.00236]),
        ("sratio('cloglog')", [0.17473, 0.56703, 0.25763, 0.00061]),
        ("cratio('cloglog')", [0.00548, 0.42055, 0.48652, 0.08745]),
        ("acat()", [0.08749, 0.45557, 0.39212, 0.06482]),
        ("acat('cloglog')", [0.00211, 0.38231, 0.52179, 0.09379]),
    ],
)
def test_ordinal_families(script, family, chances):
    priors = "set_prior(paste0('constant(', c(-0.7, 0.5, 1.6), ')'), 'Intercept', coef = c('1', '2', '3'))"
    path = script(f"brm(bf(rating ~ offset(0 * age + 0.4), disc = 1.5), d, {family}, prior = {priors})")
    drawn = priorlint.simulate(path, draws=4000)["rating"]
    assert [(drawn == k).mean() for k in (1, 2, 3, 4)] == pytest.approx(chances, abs=0.01)


@pytest.mark.parametrize(
    ("family", "others", "sd"),
    [
        ("skew_normal('log')", {"sigma": 3, "alpha": 4}, 3),
        ("exgaussian('log')", {"sigma": 3, "beta": 2}, 3.606),
        ("Gamma('log')", {"shape": 4}, 10.04),
        ("weibull", {"shape": 2}, 10.5),
        ("inverse.gaussian('log')", {"shape": 90}, 9.49),
        ("negbinomial", {"shape": 5}, 10.04),
    ],
)
def test_mu_is_the_mean_of_the_outcome(script, family, others, sd):
    path = script(f"brm(rating ~ 1, d, {family}, prior = {fixed(Intercept=3, **others)})")
    drawn = priorlint.simulate(path, draws=4000)["rating"]
    assert (drawn.mean(), drawn.std()) == pytest.approx((np.exp(3), sd), rel=0.03)


def test_shrinkage_priors(script):
    rest = fixed(Intercept=0, sigma=3)
    drawn = priorlint.simulate(script(f"brm(stay ~ age + ward, d, prior = prior(R2D2(0.2, 30, 2)) + {rest})"))["b"]
    # The variances add up to sigma² R² / (1 - R²), where R² is beta(6, 24).
    assert (drawn**2).sum(axis=1).mean() == pytest.approx(9 * 6 / 23, rel=0.08)
    drawn = priorlint.simulate(script(f"brm(stay ~ age, d, prior = prior(horseshoe(3, 0.2, 4, 2, 5)) + {rest})"))["b"]
    rng, count = np.random.default_rng(3), 20_000
    wide, slab = (0.6 * rng.standard_t(4, count) * rng.standard_t(3, count)) ** 2, 4 * 2.5 / rng.gamma(2.5, size=count)
    assert stats.ks_2samp(drawn, rng.normal(size=count) * np.sqrt(slab * wide / (slab + wide))).statistic < 0.035


@pytest.mark.parametrize(
    ("fit", "says"),
    [
        ("brm(stay ~ age, d, prior = prior(normal(0, 2), coef = agee))", ("`b_age` has brms's default", '"age"')),
        ("brm(stay ~ ward, d, prior = prior(normal(0, 2), coef = wardAspn))", ("ward<level>",)),
        ("brm(stay ~ age, d, prior = prior(normal(0, 2), coef = age, lb = 0))", ("cannot go with `coef`",)),
        ("brm(stay ~ 0 + Intercept, d, prior = prior(normal(0, 2), Intercept))", ('coef = "Intercept"',)),
        ("brm(bf(stay ~ 1, sigma ~ age), d, prior = prior(normal(0, 2), sigma))", ('dpar = "sigma"',)),
        ("brm(mvbind(stay, age) ~ died, d, prior = prior(normal(0, 2), b))", ("needs `resp`",)),
        ("brm(ward ~ age, d, categorical, prior = prior(normal(0, 2), b))", ("mu<category>",)),
        ("brm(stay ~ gp(age), d, prior = prior(gamma(2, 3), lscale))", ("ignores", "`inv_gamma(")),
        (
            "brm(stay ~ age, d, mixture(gaussian, student), prior(normal(0, 2), sigma))",
            ("no parameter of class `sigma`",),
        ),
        ("brm(stay ~ age, d, prior = prior(lasso(3)))", ("removed",)),
        ("brm(stay ~ age, d, prior = prior(horseshoe(3), lb = 0))", ("cannot go with `lb`",)),
        ("brm(stay ~ age + died, d, prior = prior(R2D2()) + prior(normal(0, 2), coef = age))", ("shrinkage",)),
        ("brm(stay ~ (age | ward), d, prior = prior(normal(0, 2), cor))", ("only `lkj`",)),
        ("update(brm(stay ~ age, d), prior = prior(normal(0, 2), sd))", ("`update` drops",)),
        ("stan_glm(stay ~ age + ward, data = d, prior = normal(0, c(2, 3)))", ("2 values", "3 coefficients")),
        ("stan_glm(died ~ age, binomial, d, prior_aux = exponential(2))", ("ignores `prior_aux`",)),
        ("stan_glm(stay ~ age, data = d, prior_sigma = exponential(2))", ("no argument `prior_sigma`",)),
    ],
)
def test_a_prior_that_is_not_applied(script, fit, says):
    (message,) = messages(script(fit), "prior-not-applied")
    assert all(words in message for words in says), message
    assert not any(label in message for label in WARDS)


@pytest.mark.parametrize(
    "fit",
    [
        "brm(y ~ x * f, unknown, prior = set_prior('normal(0, 2)', coef = c('fb', 'fc', 'x:fb')))",
        "brm(y ~ (0 + f | g), unknown, prior = prior(lkj(2), cor))",
        "brm(y ~ ., unknown, prior = prior(normal(0, 2), coef = anything))",
        "brm(y ~ x, unknown, categorical, prior = prior(normal(0, 2), dpar = mu2))",
        "brm(y ~ x, d, mixture(gaussian, gaussian), prior = prior(normal(0, 2), sigma1))",
        "brm(stay ~ ward, dplyr::filter(d, age > 3), prior = prior(normal(0, 2), coef = wardQuill))",
        "{contrasts(d$ward) <- contr.sum(3); brm(stay ~ ward, d, prior = prior(normal(0, 2), coef = ward1))}",
        "{options(contrasts = sums); brm(stay ~ ward, d, prior = prior(normal(0, 2), coef = ward1))}",
        "brm(stay ~ age, d, prior = prior(normal(0, 3)) + prior(normal(0, 2), coef = age))",
        "update(stan_glm(stay ~ age, data = d, prior_intercept = normal(2, 3)), ~ 0 + age)",
    ],
)
def test_a_prior_that_may_be_applied(script, fit):
    assert messages(script(fit), "prior-not-applied") == []


def test_no_label_reaches_a_name(script):
    path = script("brm(ward ~ age * ward + (ward | ward), d, categorical, prior = NULL)")
    model = model_at(path)
    shown = json.dumps([[each.name for each in model.parameters], repr(model.program.statements)])
    assert not any(label in shown for label in WARDS)


def test_a_length_scale_knows_how_its_inputs_were_scaled(script):
    gap = np.median([8, 1, 1, 2, 2, 9, 8, 8])
    assert by_name(script("brm(stay ~ gp(age), d)"))["lscale"].spacing == pytest.approx((gap / 43, 1))
    assert by_name(script("brm(stay ~ gp(age, scale = FALSE), d)"))["lscale"].spacing == pytest.approx((gap, 43))


def test_a_saved_fit_is_no_model_and_a_bayes_factor_finds_its_fit(tmp_path):
    (tmp_path / "fit.R").write_text(
        "saved <- brm(file = 'fit')\nfit <- brm(y ~ x, d)\nlonger <- update(fit, iter = 9000)\n"
        "bayes_factor(longer, saved)\nfit <- brm(y ~ z, d)\n"
    )
    findings = priorlint.check([str(tmp_path)]).findings
    assert [(each.parameter, each.line) for each in findings if each.rule == "improper-bayes-factor"] == [("b", 2)]
    assert all(each.line > 1 for each in findings)


def test_faulty_data_are_reported_once(tmp_path):
    (tmp_path / "d.csv").write_text("y;x\n1;2\n3;4\n7;9\n")
    (tmp_path / "fit.R").write_text("brm(y ~ x, read.csv('d.csv'))")
    assert len(messages(str(tmp_path), "unreadable-data")) == 1


def test_a_subset_drops_its_rows_and_a_filter_those_that_it_must_have(script):
    logs = np.log(STAY[STAY > 2.1] - 2.1)
    for data in ("d, subset = stay > 2.1", "dplyr::filter(d, stay > 2.1)"):
        found = by_name(script(f"stan_glm(log(stay - 2.1) ~ age, data = {data})"))
        assert_distribution(found["Intercept"], stats.norm(logs.mean(), 2.5 * logs.std(ddof=1)))
    assert by_name(script("stan_glm(log(stay - 2.1) ~ age, data = d)"))["Intercept"].status == "unresolved"


@pytest.mark.parametrize(
    ("fit", "name", "role"),
    [
        ("inla(stay ~ 0 + one, data = transform(d, one = 1))", "fixed", "intercept"),
        ("inla(y ~ 0 + a0 + f(u), data = inla.stack.data(s))", "fixed", "intercept"),
        ("brm(stay ~ 0 + ward, d)", "b", "intercept"),
        ("brm(stay ~ 0 + age, d)", "b", "coefficient"),
        ("brm(y ~ 0 + time, other)", "b", None),
        ("brm(y ~ 0 + time + dose, other)", "b", "coefficient"),
        ("brm(y ~ 0 + time:dose, other)", "b", None),
        ("brm(y ~ time, other)", "b", "coefficient"),
    ],
)
def test_the_first_term_after_a_zero_may_be_the_intercept(script, fit, name, role):
    assert by_name(script(fit))[name].role == role
