"""Scenarios, claims and diagnostics from draws, in each language."""

import hashlib
import json

import numpy as np
import pandas as pd
import pytest
from arviz_stats.base import array_stats
from scipy import stats

import priorlint
from tests.helpers import run_cli, write
from tests.sensitivity.support import (
    FITTED,
    GRID,
    SE,
    STAN,
    TIGHT,
    TIGHT_MEAN,
    Y,
    columns,
    csv_text,
    exact_draws,
    mean_of,
    on_grid,
    one,
    run,
)

NON_CENTRED = """
data { int J; vector[J] y, se; }
parameters { real mu; real<lower=0> tau; vector[J] z; }
transformed parameters { vector[J] theta = mu + tau * z; }
model { target += normal_lpdf(mu | 0, 1.5) + cauchy_lpdf(tau | 0, 0.5); z ~ std_normal(); y ~ normal(theta, se); }
"""
JAGS = """
model {
  for (j in 1:J) { theta[j] ~ dnorm(mu, pow(tau, -2))
                   y[j] ~ dnorm(theta[j], 1 / se[j]^2) }
  mu ~ dnorm(0, 1 / 2.25)
  tau ~ dt(0, 4, 1) T(0, )
}
"""
PYMC = f"""
import pymc as pm
with pm.Model():
    mu, tau = pm.Normal("mu", 0, 1.5), pm.HalfCauchy("tau", 0.5)
    theta = pm.Deterministic("theta", mu + pm.Normal("z", 0, 1, shape=6) * tau)
    pm.Normal("y", theta, {SE.tolist()}, observed={Y.tolist()})
"""
NUMPYRO = """
import numpyro
import numpyro.distributions as dist
def model(J, se, y=None):
    mu, tau = numpyro.sample("mu", dist.Normal(0, 1.5)), numpyro.sample("tau", dist.HalfCauchy(0.5))
    with numpyro.plate("sites", J):
        theta = numpyro.sample("theta", dist.Normal(mu, tau))
        numpyro.sample("y", dist.Normal(theta, se), obs=y)
"""
MODELS = {"a.stan": STAN, "b.stan": NON_CENTRED, "a.jags": JAGS, "a.py": PYMC, "b.py": NUMPYRO}


def scaled(values, log_density):
    weights = [np.exp(array_stats.power_scale_lw(log_density, alpha=power))[None] for power in (0.99, 1.01)]
    return float(array_stats.power_scale_sense(values[None], *weights, 0.99, 1.01))


@pytest.mark.parametrize("data", ["data: d.json\n", ""])
@pytest.mark.parametrize("file", MODELS)
def test_each_language_gives_the_exact_answer(file, data, meta, draws):
    write(meta, {file: MODELS[file]})
    result = run(TIGHT % "tau", draws, f"source: {file}\n{data}")
    assert mean_of(result, "tau", "tight") == pytest.approx(TIGHT_MEAN, abs=0.006)
    tau, prior = (
        one(result.parameters, name="tau"),
        FITTED.logpdf(draws["tau"]) + stats.norm.logpdf(draws["mu"], 0, 1.5),
    )
    assert tau.prior_sensitivity == pytest.approx(scaled(draws["tau"], prior), abs=1e-4)
    if data:
        likelihood = stats.norm.logpdf(Y, draws["theta"], SE).sum(axis=1)
        assert tau.likelihood_sensitivity == pytest.approx(scaled(draws["tau"], likelihood), abs=1e-4)
    assert one(result.parameters, name="mu").contraction == pytest.approx(1 - draws["mu"].var() / 1.5**2)


def test_a_prior_on_another_quantity_has_its_jacobian(meta, draws):
    spec = "parameters: {tau: {alternatives: {other: {prior: 'gamma(shape=3, rate=0.1)', quantity: precision}}}}"

    class OnTheSd:
        logpdf = staticmethod(lambda sd: stats.gamma.logpdf(sd**-2, 3, scale=10) - 3 * np.log(sd))

    assert mean_of(run(spec, draws), "tau", "other") == pytest.approx(on_grid(OnTheSd)[0] @ GRID, abs=0.004)


def test_claims_are_judged_under_each_prior(meta, draws):
    spec = """
parameters:
  mu: {claims: ["P(x < 0) > 0.96"], alternatives: {sceptical: {prior: "normal(mean=0, sd=0.15)"}}}
derived:
  ratio: {value: exp(mu), claims: ["median(x) < 0.95"]}
posterior: fit.csv
"""
    write(meta, {"fit.csv": csv_text(columns(draws))})
    result = run(spec, None)
    chances, m, v = on_grid(spread=0.15)
    assert [[claim.holds for claim in each.claims] for each in result.scenarios] == [[True, True], [False, True]]
    assert result.scenarios[1].claims[0].value == pytest.approx(chances @ stats.norm.cdf(0, m, np.sqrt(v)), abs=0.01)
    done = run_cli("sensitivity", "priors.yaml", "--format", "json")
    assert (done.exit_code, json.loads(done.stdout)) == (1, result.to_dict())
    assert "sceptical" in result._repr_svg_()
    assert "A claim fails under “sceptical”." in str(result)


def test_a_claim_within_the_error_of_the_draws_is_not_told(meta, draws):
    result = run(f"parameters: {{mu: {{claims: ['P(x < 0) > {(draws['mu'] < 0).mean() - 0.001:.4f}']}}}}", draws)
    assert (result.scenarios[0].claims[0].holds, result.ok) == (None, False)


@pytest.mark.parametrize(
    ("old", "prior", "new", "why"),
    [
        ("cauchy(0, 0.5)", FITTED, "lognormal(median=6, sdlog=0.1)", "Pareto k"),
        ("cauchy(0, 0.5)", FITTED, "half_normal(0.01)", "worth"),
        ("cauchy(0, 0.5)", FITTED, "uniform(lower=50, upper=60)", "no mass where the draws are"),
        ("uniform(0, 0.2)", stats.uniform(0, 0.2), "half_cauchy(5)", "beyond all the draws"),
        ("normal(0, 0.05)", stats.halfnorm(scale=0.05), "half_cauchy(5)", "Pareto k|beyond all the draws|worth"),
    ],
)
def test_an_unreliable_scenario_gives_no_numbers_and_names_the_line(old, prior, new, why, meta):
    write(meta, {"m.stan": STAN.replace("cauchy(0, 0.5)", old)})
    spec = (
        f"parameters: {{tau: {{claims: ['P(x > 0) > 0.5'], alternatives: {{far: {{prior: '{new}', quantity: sd}}}}}}}}"
    )
    result = run(spec, exact_draws(prior))
    far = result.to_dict()["scenarios"][1]
    assert (far["reliable"], far["summaries"], far["claims"][0]["value"], result.ok) == (False, [], None, False)
    assert any(part in far["reason"] for part in why.split("|"))
    assert far["refit"]["line"] == 5
    assert "m.stan:5" in str(result)


def test_sticky_chains_count_for_less(meta, draws):
    sticky = {name: np.repeat(values[:400], 10, axis=0) for name, values in draws.items()}
    assert "worth" in run(TIGHT % "tau", sticky).scenarios[1].doubt


@pytest.mark.parametrize(("upper", "piled"), [(0.2, "upper"), (20, None)])
def test_piling_up_at_a_bound(upper, piled, meta):
    write(meta, {"m.stan": STAN.replace("cauchy(0, 0.5)", f"uniform(0, {upper})")})
    result = run(
        "parameters: {tau: {alternatives: {wide: {prior: 'uniform(0, 50)', quantity: sd}}}}",
        exact_draws(stats.uniform(0, upper)),
    )
    assert one(result.parameters, name="tau").piled_at == piled
    assert result.scenarios[1].reliable is not bool(piled)


def test_a_hierarchical_prior_is_swapped(meta, draws):
    spec = "parameters: {theta: {alternatives: {heavy: {prior: 'student_t(df=8, location=mu, scale=tau)'}}}}"
    z = (draws["theta"] - draws["mu"][:, None]) / draws["tau"][:, None]
    weights = np.exp((stats.t.logpdf(z, 8) - stats.norm.logpdf(z)).sum(axis=1))
    assert mean_of(run(spec, draws), "tau", "heavy") == pytest.approx(
        np.average(draws["tau"], weights=weights), abs=4e-3
    )


VECTOR = "data { int K; } parameters { vector[K] b; } model { b ~ normal(0, 2); }"


@pytest.mark.parametrize(
    ("entry", "prior", "means"),
    [
        ("b", "normal(mean=0.5, sd=1.5)", [0.5, 0.5, 0.5]),
        ("'b[2]'", "normal(mean=0.5, sd=1.5)", [0, 0.5, 0]),
        ("b", "normal(mean=[-0.5, 0, 0.5], sd=1.5)", [-0.5, 0, 0.5]),
    ],
)
def test_the_elements_of_a_vector_whose_size_only_the_draws_give(entry, prior, means, project):
    write(project, {"m.stan": VECTOR})
    draws = {"b": np.random.default_rng(2).normal(0, 2, (8000, 3))}
    result = run(f"parameters: {{{entry}: {{alternatives: {{new: {{prior: '{prior}'}}}}}}}}", draws, "source: m.stan\n")
    assert [mean_of(result, f"b[{at}]", "new") for at in (1, 2, 3)] == pytest.approx(means, abs=0.08)


def test_an_lkj_is_swapped_through_its_cholesky_factor(project):
    code = "parameters { cholesky_factor_corr[2] L; } model { L ~ lkj_corr_cholesky(2); }"
    write(project, {"m.stan": code + "generated quantities { real rho = L[2, 1]; }"})
    rho = 2 * np.random.default_rng(3).beta(2, 2, 4000) - 1
    draws = {"L.1.1": rho * 0 + 1, "L.2.1": rho, "L.1.2": rho * 0, "L.2.2": np.sqrt(1 - rho**2)}
    result = run("parameters: {L: {alternatives: {new: {prior: lkj(6)}}}}", draws, "source: m.stan\n")
    assert one(result.scenarios[1].summaries, name="rho").sd == pytest.approx(13**-0.5, abs=0.01)


def test_in_bugs_only_what_the_spec_names_has_to_be_monitored(project, draws):
    write(project, {"m.jags": JAGS})
    result = run(TIGHT % "tau", {"tau": draws["tau"]}, "source: m.jags\n")
    assert mean_of(result, "tau", "tight") == pytest.approx(TIGHT_MEAN, abs=0.006)
    assert one(result.parameters, name="tau").prior_sensitivity is None
    with pytest.raises(priorlint.PriorError, match="lack `tau`; monitor it"):
        run(TIGHT % "tau", {"mu": draws["mu"]}, "source: m.jags\n")


REGRESSIONS = {
    "Bambi": (
        "fit.py",
        'import bambi as bmb, pandas as pd\npriors = {"Intercept": bmb.Prior("Normal", mu=50, sigma=20)}\n'
        'm = bmb.Model("y ~ age + arm", pd.read_csv("d.csv"), priors=priors)',
        ("Intercept", "age", "arm[SecretB]"),
    ),
    "brms": (
        "fit.R",
        'brms::brm(y ~ age + arm, data = read.csv("d.csv"), prior = prior(normal(50, 20), class = Intercept))',
        ("b_Intercept", "b_age", "b_armSecretB"),
    ),
    "rstanarm": (
        "fit.R",
        'rstanarm::stan_glm(y ~ age + arm, data = read.csv("d.csv"), prior_intercept = normal(50, 20))',
        ("(Intercept)", "age", "armSecretB"),
    ),
}


@pytest.mark.parametrize("package", REGRESSIONS)
def test_an_intercept_is_centred_as_its_prior_is(package, project):
    file, code, names = REGRESSIONS[package]
    rng = np.random.default_rng(4)
    data = pd.DataFrame(
        {"y": rng.normal(55, 4, 12), "age": np.arange(50, 62), "arm": ["SecretA", "SecretB", "SecretB"] * 4}
    )
    write(project, {file: code, "d.csv": data.to_csv(index=False)})
    level, slope, arm = rng.normal([[55], [0.4], [2]], [[1.2], [0.3], [2]], (3, 4000))
    draws = dict(zip(names, (level - 55.5 * slope - arm * 2 / 3, slope, arm), strict=True)) | {
        "sigma": rng.gamma(20, 0.2, 4000)
    }
    name = next(each.name for each in priorlint.check([file]).parameters if "intercept" in each.name.lower())
    result = run(
        f"parameters: {{'{name}': {{alternatives: {{firm: {{prior: 'normal(mean=54, sd=1.5)'}}}}}}}}",
        draws,
        f"source: {file}\n",
    )
    weights = stats.norm.pdf(level, 54, 1.5) / stats.norm.pdf(level, 50, 20)
    assert mean_of(result, name, "firm") == pytest.approx(np.average(level, weights=weights), abs=1e-3)
    assert "Secret" not in f"{result}{result.to_dict()}{result._repr_svg_()}"


def test_a_quantity_with_two_names_is_shown_once(meta, draws):
    result = run("derived: {level: {value: mu}}", draws)
    assert mean_of(result, "level") == mean_of(result, "mu")
    assert ("  level " in str(result), "  mu " in str(result)) == (True, False)


@pytest.mark.parametrize("suffix", ["html", "md", "json"])
def test_the_report_has_the_analysis_or_says_why_not(suffix, meta, draws):
    label = "<b>tight</b>"
    write(
        meta,
        {"priors.yaml": "source: m.stan\ndata: d.json\nposterior: fit.csv\n" + TIGHT.replace("tight", label) % "tau"},
    )
    priorlint.write_report([meta], f"r.{suffix}")
    assert ('"sensitivity": null' if suffix == "json" else "not run: there are no draws at fit.csv") in (
        meta / f"r.{suffix}"
    ).read_text()
    write(meta, {"fit.csv": csv_text(columns(draws))})
    priorlint.write_report([meta], f"r.{suffix}")
    text = (meta / f"r.{suffix}").read_text()
    assert str(meta) not in text
    if suffix == "json":
        (scenario,) = json.loads(text)["models"][0]["sensitivity"]["scenarios"][1:]
        assert scenario["summaries"][1]["mean"] == pytest.approx(TIGHT_MEAN, abs=0.006)
    else:
        assert label not in text
        assert "Power-scaling" in text
        assert "reweighting 4,000 posterior draws to 1 alternative prior" in text


def test_dims_that_only_the_data_would_give_come_from_the_draws(project, draws):
    code = PYMC.replace("pm.Model()", "pm.Model(coords={'site': load().site.unique()})")
    write(project, {"m.py": code.replace("shape=6", "dims='site'")})
    z = (draws["theta"] - draws["mu"][:, None]) / draws["tau"][:, None]
    tau = one(run("", draws | {"z": z}, "source: m.py\n").parameters, name="tau")
    prior = FITTED.logpdf(draws["tau"]) + stats.norm.logpdf(draws["mu"], 0, 1.5)
    assert tau.prior_sensitivity == pytest.approx(scaled(draws["tau"], prior), abs=1e-4)


def test_one_coefficient_under_a_prior_for_many_is_swapped_by_its_name(project):
    file, code, names = REGRESSIONS["brms"]
    rng = np.random.default_rng(4)
    data = pd.DataFrame({"y": rng.normal(55, 4, 12), "age": np.arange(50, 62), "arm": ["SecretA", "SecretB"] * 6})
    write(project, {file: code.replace("prior = ", "prior = prior(normal(0, 3)) + "), "d.csv": data.to_csv()})
    draws = dict(zip((*names, "sigma"), rng.normal([[30], [0.4], [2], [5]], 0.3, (4, 4000)), strict=True))
    spec = "parameters: {%s: {claims: ['P(x > 0) > 0.6'], alternatives: {new: {prior: 'normal(mean=0, sd=0.4)'}}}}"
    result = run(spec % "b_age", draws, f"source: {file}\n")
    weights = stats.norm.pdf(draws["b_age"], 0, 0.4) / stats.norm.pdf(draws["b_age"], 0, 3)
    assert mean_of(result, "b_age", "new") == pytest.approx(np.average(draws["b_age"], weights=weights), abs=1e-3)
    assert [(claim.name, claim.holds) for claim in result.scenarios[1].claims] == [("b_age", True)]
    assert not [each for each in priorlint.check(["priors.yaml"]).findings if each.rule == "spec-drift"]
    with pytest.raises(priorlint.PriorError, match=r"priors\.yaml:2: fit\.R has no parameter `b_aeg`"):
        run(spec % "b_aeg", draws, f"source: {file}\n")


def test_rstanarms_covariance_is_taken_apart(project):
    rng = np.random.default_rng(6)
    data = pd.DataFrame({"y": np.arange(12) % 2, "x": rng.normal(size=12), "site": list("ABC") * 4})
    code = """rstanarm::stan_glmer(y ~ 1 + (x | site), data = read.csv("d.csv"), family = binomial(),
        prior_covariance = decov(regularization = 2, concentration = 3, shape = 4, scale = 0.5))"""
    write(project, {"fit.R": code, "d.csv": data.to_csv()})
    level, tau, share, rho = rng.normal(0, 0.5, 4000), rng.gamma(9, 0.1, 4000), *rng.beta(5, 6, (2, 4000))
    first, second = 2 * tau**2 * share, 2 * tau**2 * (1 - share)
    draws = {
        "(Intercept)": level,
        "Sigma[site:(Intercept),(Intercept)]": first,
        "Sigma[site:x,(Intercept)]": rho * np.sqrt(first * second),
        "Sigma[site:x,x]": second,
    }
    spec = "parameters: {sd_site: {alternatives: {new: {prior: half_normal(2)}}}}"
    result = run(spec, draws, "source: fit.R\n")
    prior = stats.norm.logpdf(level, 0, 2.5) + stats.gamma.logpdf(tau, 4, scale=0.5) + stats.beta.logpdf(share, 3, 3)
    expected = scaled(np.sqrt(second), prior + np.log1p(-(rho**2)))
    assert one(result.parameters, name="sd_site_x").prior_sensitivity == pytest.approx(expected, abs=1e-4)
    assert [each.name for each in result.parameters if each.name.startswith("cor")] == ["cor_site[1,2]"]
    assert "cannot be taken apart" in result.scenarios[1].doubt


@pytest.mark.parametrize("bounds", ["", ", bounds: [0, null]"])
def test_a_hierarchical_alternative_is_normalised_within_its_bounds(project, bounds):
    code = "model { m ~ dnorm(0, 4); for (j in 1:3) { u[j] ~ dnorm(m, 0.25) T(0, ); y[j] ~ dnorm(u[j], 1e-9) } }"
    write(project, {"m.bug": code})
    rng = np.random.default_rng(4)
    m = rng.normal(0, 0.5, 20_000)
    u = stats.truncnorm.rvs(-m[:, None] / 2, np.inf, m[:, None], 2, (len(m), 3), random_state=rng)
    spec = f"parameters: {{u: {{alternatives: {{new: {{prior: 'normal(mean=m, sd=1.6)'{bounds}}}}}}}}}"
    result = run(spec, {"m": m, "u": u}, "source: m.bug\n")
    # With such weak data, a normalised prior on u leaves that of m as it is.
    assert mean_of(result, "m", "new") == pytest.approx(0, abs=0.02)
    assert ("within [0, inf]" in one(result.scenarios, label="new").prior) == bool(bounds)


def test_a_report_names_the_draws_that_it_rests_on(meta, draws):
    write(meta, {"priors.yaml": "source: m.stan\ndata: d.json\nposterior: fit.json\n" + TIGHT % "tau"})
    (meta / "fit.json").write_text(text := json.dumps({name: each.tolist() for name, each in draws.items()}))
    run_cli("report", "priors.yaml", "-o", "report.json")
    digest = hashlib.sha256(text.encode()).hexdigest()
    assert {"path": "fit.json", "sha256": digest} in json.loads((meta / "report.json").read_text())["inputs"]


@pytest.mark.parametrize("priors", ["for (i in 1:4) m ~ normal(0, 2);", "m ~ normal(0, 2); m ~ normal(0, 1.2);"])
def test_a_prior_that_is_applied_again_is_not_partly_replaced(project, priors):
    write(project, {"m.stan": f"parameters {{ real m; }} model {{ {priors} }}"})
    spec = "parameters: {m: {alternatives: {new: 'normal(mean=0, sd=1.5)'}}}"
    result = run(spec, {"m": np.random.default_rng(4).normal(size=4000)}, "source: m.stan\n")
    assert "more than once" in one(result.scenarios, label="new").doubt
