"""Roles and links, through the ways in which Python code builds a predictor."""

import pytest

PRIORS = """
with pm.Model() as m:
    a = pm.Normal("a", 0, 2)
    b = pm.Normal("b", 0, 3, shape=3)
    s = pm.HalfNormal("s", 4)
    u = pm.Normal("u", 0, s, shape=9)
"""


def meaning(parameter):
    return parameter.role, parameter.link


@pytest.mark.parametrize(
    "lines",
    [
        "eta = a + u[g]\nfor k in range(K):\n    eta += b[k] * X[:, k]",
        "eta = a\nfor k in range(K):\n    eta = eta + b[k] * X[:, k]\neta += u[g]",
        "eta = a + u[g] + sum(b[k] * X[:, k] for k in range(K))",
        "eta = a\nif options.slopes:\n    eta = eta + X @ b\nif options.groups:\n    eta += u[g]",
        "eta = pm.math.clip(a + X @ b + u[g], -20, 20)",
        "eta = (a + X @ b + u[g]).clip(max=20)",
        "eta = a + np.einsum('ij,j->i', X, b) + np.take(u, g)",
        "eta = a + X @ b + pm.math.concatenate([np.zeros(2), u])[g]",
        "eta = m['a'] + X @ m.b + m.named_vars['u'][g]",
    ],
)
def test_ways_of_building_a_predictor(pymc, lines):
    lines += "\npm.Poisson('y', pm.math.exp(eta), observed=y)"
    checked = pymc(PRIORS + "".join(f"    {line}\n" for line in lines.split("\n")))
    assert [meaning(checked[name]) for name in "abs"] == [
        ("intercept", "log"),
        ("coefficient", "log"),
        ("group_scale", "log"),
    ]


def test_a_number_that_a_loop_adds_to_is_unknown(pymc):
    checked = pymc("""
        width = 2
        def slope():
            pm.Normal("b", 0, width)
        for row in rows:
            slope()
            width += 3
        pm.Normal("a", 0, width)
    """)
    assert checked.sds("a") + checked.sds("b") == ["unresolved"] * 2


def test_effects_around_what_a_loop_built_are_no_random_walk(pymc):
    checked = pymc("""
        means = []
        for x in columns:
            means.append(x * pm.Normal("b", 0, 3))
        u = pm.Normal("u", sum(means), pm.HalfNormal("s", 4), shape=9)
        pm.Poisson("y", pm.math.exp(u), observed=y)
    """)
    assert meaning(checked["s"]) == ("group_scale", "log")


def test_a_random_walk_with_normal_innovations(pymc):
    checked = pymc("""
        w = pm.RandomWalk("w", innovation_dist=pm.Normal.dist(0, pm.HalfNormal("s", 4)), steps=9)
        pm.Bernoulli("y", logit_p=w, observed=y)
    """)
    assert meaning(checked["s"]) == ("smoothing_scale", "logit")


def test_a_packed_cholesky_factor(check):
    checked = check("""
        import pymc3 as pm
        packed = pm.LKJCholeskyCov("c", n=2, eta=3, sd_dist=pm.HalfCauchy.dist(2.5))
        u = pm.MvNormal("u", 0, chol=pm.expand_packed_triangular(2, packed), shape=(9, 2))
        pm.Bernoulli("y", logit_p=u[g, 0], observed=y)
    """)
    assert meaning(checked["c_stds"]) == ("group_scale", "logit")


@pytest.mark.parametrize(
    ("line", "role"),
    [
        ("pm.Potential('ll', pm.logp(pm.Normal.dist(0, s), y))", "residual_scale"),
        ("pm.Potential('ll', pm.Normal.dist(0, s).logp(y))", "residual_scale"),
        ("pm.gp.Marginal(cov_func=k).marginal_likelihood('y', X=X, y=y, sigma=s)", "residual_scale"),
        ("pm.Potential('lp', pm.logp(pm.Normal.dist(0, s), pm.Flat('u', shape=9)))", None),
    ],
)
def test_likelihoods_without_observed(pymc, line, role):
    assert pymc(f"with pm.Model():\n    s = pm.HalfNormal('s', 4)\n    {line}")["s"].role == role


@pytest.mark.parametrize(
    "lines",
    [
        "with numpyro.handlers.condition(data={'y': y}):\n    numpyro.sample('y', noise)",
        "if y is None:\n    numpyro.sample('y', noise)\nelse:\n    numpyro.sample('y', noise, obs=y)",
        "numpyro.factor('y', noise.log_prob(y))",
    ],
)
def test_data_that_is_given_in_other_ways(numpyro, lines):
    lines = "noise = dist.Normal(0, numpyro.sample('s', dist.HalfNormal(4))).expand([9])\n" + lines
    checked = numpyro("def model(y):\n" + "".join(f"    {line}\n" for line in lines.split("\n")))
    assert (checked.names, checked["s"].role) == (["s"], "residual_scale")


def test_a_parameter_that_one_branch_pins_keeps_its_prior(numpyro):
    checked = numpyro("""
        def model(known):
            if known:
                numpyro.sample("a", dist.Normal(0, 3), obs=known)
            else:
                numpyro.sample("a", dist.Normal(0, 3))
    """)
    assert checked.sds("a") == [3]


def test_a_prior_object_without_a_mean_may_be_a_likelihood(check):
    checked = check("""
        from pymc_extras.prior import Prior
        priors = {"y_hat": Prior("Normal", sigma=Prior("HalfNormal", sigma=2), dims="obs")}
    """)
    assert (checked["y_hat_sigma"].role, checked["y_hat_sigma"].quantity) == (None, "sd")


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        ("pm.ZeroSumNormal('z', dims='site')", ("group_scale", "log")),
        ("pm.GaussianRandomWalk('z', sigma=1, steps=9)", ("smoothing_scale", "log")),
        ("pm.ICAR('z', W=neighbours)", ("smoothing_scale", "log")),
        ("pm.ZeroSumNormal('z', sigma=3, dims='site')", (None, None)),
    ],
)
def test_a_scale_times_a_unit_walk_or_zero_sum_normal(pymc, effects, expected):
    checked = pymc(f"u = pm.HalfNormal('s', 4) * {effects}\npm.Poisson('y', pm.math.exp(u[g]), observed=y)")
    assert meaning(checked["s"]) == expected


def test_a_complementary_log_log_that_is_written_out(pymc):
    checked = pymc("pm.Bernoulli('y', 1 - np.exp(-np.exp(pm.Normal('a', 0, 2))), observed=y)")
    assert meaning(checked["a"]) == ("intercept", "cloglog")


@pytest.mark.parametrize(
    ("turn", "role"),
    [
        ("x = x + s * z[t]; xs.append(x)", "smoothing_scale"),
        ("x = 0.8 * x + s * z[t]; xs.append(x)", "smoothing_scale"),
        ("x += numpyro.sample(f'e{t}', dist.Normal(0, s)); xs.append(x)", "smoothing_scale"),
        ("xs.append(xs[-1] + s * z[t])", "smoothing_scale"),
        ("xs[t] = xs[t - 1] + s * z[t]", "smoothing_scale"),
        ("xs.append(x + s * z[t])", "group_scale"),
        ("x = s * z[t] + x", "group_scale"),
    ],
)
def test_a_walk_that_a_loop_adds_up(numpyro, turn, role):
    checked = numpyro(f"""
        def model(y):
            s = numpyro.sample("s", dist.HalfNormal(4))
            z = numpyro.sample("z", dist.Normal(0, 1).expand([9]))
            x, xs = 0, [0]
            for t in range(1, len(y)):
                {turn}
            numpyro.sample("y", dist.Poisson(jnp.exp(x + jnp.array(xs))), obs=y)
    """)
    assert checked["s"].role == role


def test_the_chance_of_extra_zeros_is_a_probability(pymc):
    checked = pymc("""
        with pm.Model():
            pm.ZeroInflatedPoisson("y", psi=pm.Beta("psi", 7, 3), mu=4, observed=y)
    """)
    assert checked["psi"].role == "probability"


@pytest.mark.parametrize("psi", ["p", "1 - p"])
def test_the_chance_of_extra_zeros_has_its_link(pymc, psi):
    checked = pymc(f"""
        with pm.Model():
            p = pm.math.invlogit(pm.Normal("a", 0, 10))
            pm.ZeroInflatedPoisson("y", psi={psi}, mu=4, observed=y)
    """)
    assert (checked["a"].role, checked["a"].link) == ("intercept", "logit")


@pytest.mark.parametrize("process", ["Latent(", "HSGP(m=[30], c=1.5, "])
def test_a_gaussian_process_has_a_length_scale(pymc, process):
    checked = pymc(f"""
        with pm.Model():
            kernel = pm.HalfNormal("eta", 2) ** 2 * pm.gp.cov.Matern52(1, ls=pm.Gamma("ell", 4, 2))
            pm.Poisson("y", pm.math.exp(pm.gp.{process}cov_func=kernel).prior("f", X)), observed=y)
    """)
    assert (checked["ell"].role, meaning(checked["eta"])) == ("length_scale", ("smoothing_scale", "log"))


@pytest.mark.parametrize("size", ["X.shape[1]", "count"])
def test_effects_are_many_where_an_argument_is_an_array_of_unknown_length(numpyro, size):
    checked = numpyro(f"""
        def model(X, y, count):
            n = {size}
            s = numpyro.sample("s", dist.HalfNormal(3))
            b = numpyro.sample("b", dist.Normal(jnp.zeros(n), s))
            numpyro.sample("y", dist.Bernoulli(logits=X @ b), obs=y)
        """)
    assert meaning(checked["s"]) == ("group_scale", "logit")
