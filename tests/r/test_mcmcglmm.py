import math

import pytest
from scipy import stats

from tests.helpers import findings, lint
from tests.r.support import assert_distribution, models, parameters


def group(random, block):
    found = parameters(f"MCMCglmm(y ~ x, ~{random}, prior = list(R = list(V = 2, fix = 1), G = {block}))")
    return {name: parameter for name, parameter in found.items() if name != "fixed"}


@pytest.mark.parametrize(
    ("random", "block", "expected"),
    [
        ("g + h:k", "list(list(V = 2, nu = 3), list(V = 4, n = 5))", {"g": (1.5, 3), "h:k": (2.5, 10)}),
        ("us(t):g", "list(G1 = list(V = diag(c(2, 3)), nu = 4))", {"us(t):g[1]": (1.5, 4), "us(t):g[2]": (1.5, 6)}),
        ("idh(t):g", "list(G1 = list(V = diag(c(2, 3)), nu = 4))", {"idh(t):g[1]": (2, 4), "idh(t):g[2]": (2, 6)}),
        ("idh(t):g", "list(G1 = list(V = diag(c(2, 3)), nu = 4, fix = 2))", {"idh(t):g": (2, 4)}),
        ("g + us(t):h", "IW(2, 3)", {"g": (1.5, 3), "us(t):h": (1.5, 3)}),
        ("g + h", "rep(list(list(V = 2, nu = 3)), 2)", {"g": (1.5, 3), "h": (1.5, 3)}),
        ("g + h", "replicate(2, list(V = 2, nu = 3), simplify = FALSE)", {"g": (1.5, 3), "h": (1.5, 3)}),
        ("us(t):g", "list(list(V = 2 * diag(length(c('a', 'b'))), nu = 4))", {"us(t):g": (1.5, 4)}),
        ("str(g + h)", "list(G1 = list(V = diag(2) * 2, nu = 4))", {"str(g + h)": (1.5, 4)}),
        ("g", "list(G1 = IG(scale = 3, shape = 2))", {"g": (2, 3)}),
    ],
)
def test_each_variance_is_an_inverse_gamma(random, block, expected):
    found = group(random, block)
    assert found.keys() == expected.keys()
    for name, (shape, scale) in expected.items():
        assert (found[name].role, found[name].quantity) == ("group_scale", "variance")
        assert_distribution(found[name], stats.invgamma(shape, scale=scale))


@pytest.mark.parametrize("block", ["list(list(V = 2, nu = 3, alpha.mu = 0, alpha.V = 8))", "F(3, 16)", "tSD(3, 4)"])
def test_parameter_expansion_gives_a_scaled_f(block):
    assert_distribution(group("g", block)["g"], stats.f(1, 3, scale=16))


@pytest.mark.parametrize(
    ("random", "block"),
    [
        ("g", "elsewhere"),
        ("g", "list(G1 = list(V = var(y), nu = 3))"),
        ("corg(t):g", "list(G1 = list(V = diag(2) * 2, nu = 0.5))"),
        ("us(t):g", "list(G1 = list(V = diag(2) * 2, nu = 3, fix = 2))"),
    ],
)
def test_what_cannot_be_told_is_unresolved(random, block):
    assert [parameter.status for parameter in group(random, block).values()] == ["unresolved"]


def test_defaults():
    found = parameters("MCMCglmm(y ~ x, random = ~g, family = 'multinomial2', pr = TRUE)")
    assert {name: (p.default, p.link) for name, p in found.items()} == dict.fromkeys(
        ("g", "residual", "fixed"), (True, "logit")
    )
    assert not found["g"].reading.distribution.proper
    assert_distribution(found["fixed"], stats.norm(0, 1e5))


def test_fixed_effects_take_variances():
    found = parameters("""
        chosen <- list(R = list(V = 2, nu = 3))
        chosen$B <- list(mu = c(2, 0), V = diag(2) * 5)
        chosen$B$V[2, 2] <- 9
        MCMCglmm(y ~ x, family = "threshold", prior = chosen)
        """)
    assert [(found[name].role, found[name].link) for name in ("fixed[1]", "fixed[2]")] == [
        ("intercept", "probit"),
        ("coefficient", "probit"),
    ]
    assert_distribution(found["fixed[1]"], stats.norm(2, math.sqrt(5)))
    assert_distribution(found["fixed[2]"], stats.norm(0, 3))


@pytest.mark.parametrize(
    ("family", "link"), [("'binomial'", "logit"), ("rep('poisson', 2)", "log"), ("'zipoisson'", None)]
)
def test_the_link(family, link):
    assert parameters(f"MCMCglmm(y ~ x, ~g, family = {family})")["g"].link == link


def test_a_list_that_reaches_no_visible_call_is_read():
    (model,) = models("chosen <- list(R = list(V = 2, nu = 3), G = list(dam = list(V = 4, nu = 5)))")
    assert (model.name, [parameter.name for parameter in model.parameters]) == ("chosen", ["dam", "residual"])


@pytest.mark.parametrize("structure", ["corg", "corgh"])
def test_a_correlation_structure_gives_each_correlation_a_beta(structure):
    (found,) = group(f"{structure}(t):g", "list(G1 = list(V = diag(3) * 2, nu = 7))").values()
    assert (found.role, found.quantity) == ("correlation", None)
    assert_distribution(found, stats.beta(2.5, 2.5, loc=-1, scale=2))


def test_a_matrix_with_too_few_df_leaves_each_variance_an_improper_density():
    law = group("us(t):g", "list(G1 = list(V = diag(c(2, 3)), nu = 0.4))")["us(t):g[2]"].reading.distribution
    # The kernel of an inverse-gamma with shape (nu - k + 1) / 2 = -0.3 and scale nu * V / 2 = 0.6.
    gaps = [law.logpdf(x) - (-0.7 * math.log(x) - 0.6 / x) for x in (0.05, 2.0, 40.0)]
    assert not law.proper
    assert gaps == pytest.approx([gaps[0]] * 3)


@pytest.mark.parametrize(
    ("prior", "invalid"),
    [
        ("R = list(V = 2, nu = 3)", ["g", "h"]),
        ("R = list(V = 2, nu = 3), G = list(G1 = IW(2, 3))", ["h"]),
        ("R = list(V = diag(2) * 2, nu = 3, covu = TRUE), G = list(G1 = IW(2, 3))", []),
        ("R = list(V = 2, nu = 3, alpha.mu = 0, alpha.V = 9), G = IW(2, 3)", ["residual"]),
    ],
)
def test_what_mcmcglmm_refuses_is_invalid(prior, invalid):
    found = parameters(f"MCMCglmm(y ~ x, ~ g + h, prior = list({prior}))")
    assert [name for name, parameter in found.items() if parameter.status == "invalid"] == invalid


def unapplied(call):
    found = parameters(f"v <- list(V = 2, nu = 3)\nMCMCglmm({call})").values()
    return [
        each.values["cause"]
        for p in found
        for each in p.complaints
        if each.fault == "unapplied_priors" and not each.repeated
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("~g, prior = list(R = v, G = list(v, v, v))", "`random` has 1 term and `G` has 3 lists"),
        ("~g, prior = list(R = v, G = v)", "not a list of them"),
        ("prior = list(R = list(V = 2))", "no `nu`"),
        ("prior = list(R = list(v, v))", "ignores this prior"),
        ("prior = list(v)", "ignores a `prior` whose parts have no names"),
        ("~g, prior = list(R = v, G = list(list(V = diag(2) * 2, nu = 3)))", "`V` is for 2 variances"),
        ("~g, prior = list(R = v, G = list(list(V = 2, nu = 3, alpha.v = 4)))", "ignores `alpha.v`"),
        ("prior = list(B = list(mu = 0, V = 4))", "at least 2"),
    ],
)
def test_a_prior_that_does_not_land_is_one_finding(arguments, cause):
    (found,) = unapplied(f"y ~ x, {arguments}")
    assert cause in found


@pytest.mark.parametrize(
    ("family", "residual", "free"),
    [
        ("'categorical'", "prior = list(R = list(V = 2, nu = 3))", True),
        ("'ordinal'", "nitt = 9", True),
        ("'threshold'", "prior = list(R = list(V = 2, fix = 1))", False),
        ("'threshold'", "prior = list(R = elsewhere)", False),
        ("'poisson'", "prior = list(R = list(V = 2, nu = 3))", False),
        (
            "c('gaussian', 'threshold')",
            "rcov = ~idh(trait):units, prior = list(R = list(V = diag(2) * 2, nu = 3, fix = 2))",
            False,
        ),
        (
            "c('threshold', 'gaussian')",
            "rcov = ~idh(trait):units, prior = list(R = list(V = diag(2) * 2, nu = 3, fix = 2))",
            True,
        ),
        ("rep('threshold', 2)", "rcov = ~corg(trait):units, prior = list(R = list(V = diag(2) * 2, nu = 3))", False),
    ],
)
def test_a_binary_outcomes_residual_variance_has_to_be_fixed(family, residual, free):
    found = parameters(f"MCMCglmm(y ~ x, family = {family}, {residual})").values()
    assert any(each.fault == "unidentified_scales" for p in found for each in p.complaints) == free


def test_a_misspelt_mean_of_0_changes_nothing():
    """MCMCglmm gives the same draws with it and with `alpha.mu`."""
    code = "MCMCglmm(y ~ x, ~g, prior = list(G = list(list(V = 2, nu = 3, aplha.mu = {}, alpha.V = 4))))"
    assert [name for name in parameters(code.format(0)) if "aplha" in name] == []
    assert parameters(code.format(2))["g_aplha.mu"].status == "invalid"


@pytest.mark.parametrize(("responses", "is_refused"), [("a, b", False), ("a, b, c", True)])
def test_v_is_held_to_the_families_only_if_there_is_one_for_each_response(responses, is_refused):
    (model,) = models(
        f"MCMCglmm(cbind({responses}) ~ trait, rcov = ~us(trait):units, family = rep('gaussian', 3),"
        "prior = list(R = list(V = 2 * diag(2), nu = 3)))"
    )
    causes = [str(each.values.get("cause")) for parameter in model.parameters for each in parameter.complaints]
    assert any("the term has 3" in cause for cause in causes) == is_refused


def test_the_advice_for_a_block_has_its_shape(tmp_path):
    block = "list(V = diag(2), nu = 1.002)"
    script = (
        f"MCMCglmm::MCMCglmm(y ~ x, ~us(sex):dam, prior = list(R = list(V = 1, nu = 4), G = list({block})), data = d)"
    )
    (finding,) = findings(lint(tmp_path, {"fit.R": script}), "vague-inverse-gamma")
    assert "V = diag(k), nu = 1000, alpha.mu = rep(0, k)" in finding.help
