"""Any language that is read, in anything that holds it; and what is not read is named."""

import json

import pytest

from tests.helpers import lint, only, verdicts

CODE = {
    "python": 'import pymc as pm\nwith pm.Model():\n    a = pm.Normal("a", 0, 80)\n'
    '    pm.Bernoulli("y", logit_p=a, observed=y)\n',
    "r": 's <- "é\\t"\nfit <- brm(y ~ 1, d, family = "bernoulli",\n'
    '  prior = set_prior("normal(0, 80)", "Intercept"))\n',
    "stan": "parameters { real a; }\nmodel {\n  a ~ normal(0, 80);\n  1 ~ bernoulli_logit(a);\n}\n",
    "jags": "model {\n  a ~ dnorm(0, 1 / 6400)\n  logit(q) <- a\n  y ~ dbern(q)\n}\n",
}
PRIORS = {"python": "pm.Normal(", "r": "normal(0, 80)", "stan": "normal(0, 80)", "jags": "dnorm(0, 1 / 6400)"}
POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:abc\nsize 12\n"


def notebook(*cells, kernel=None, indent=1):
    listed = [{"cell_type": "code", "source": cell.splitlines(keepends=True), "outputs": []} for cell in cells]
    return json.dumps({"cells": listed, "metadata": kernel or {}, "nbformat": 4}, indent=indent)


def holders():
    for language, code in CODE.items():
        yield language, "a.qmd", f"Text ~ dnorm(\n\n```{{{language}}}\n#| echo: false\n{code}```\n"
        yield language, "a.Rmd", f"```{{r}}\nx <- 2\n```\n```{{r m, engine='{language}'}}\n{code}```\n"
        yield language, "a.Rnw", f"\\section{{A}}\n<<m, engine='{language}'>>=\n{code}@ % end\nmodel {{ text\n"
        name = {"python": "m.py", "r": "m.R"}.get(language, f"m.{language}")
        yield language, "a.ipynb", notebook("x = 2", f"%%writefile -a '{name}'\n{code}")
    yield "r", "a.Rpres", f"A slide\n=======\nincremental: false\n\n```{{r fit}}\n{CODE['r']}```\n"
    yield "r", "a.Rnw", f"<<>>=\nx <- 2\n<<fit>>=\n{CODE['r']}@\n"
    yield "r", "a.ipynb", notebook("%load_ext rpy2.ipython", f"%%R -i d\n{CODE['r']}")
    for kernel in ({"kernelspec": {"language": "R"}}, {"kernelspec": {"name": "ir"}}, {"language_info": {"name": "R"}}):
        yield "r", "a.ipynb", notebook("library(brms)", CODE["r"], kernel=kernel)
    yield "r", "a.ipynb", notebook("library(brms)", CODE["r"], kernel={"kernelspec": {"name": "ir"}}, indent=None)
    yield "stan", "a.ipynb", notebook(f"%%stan -v m\n{CODE['stan']}")
    yield "stan", "a.qmd", f"```{{cat, engine.opts=list(file='m.stan')}}\n{CODE['stan']}```\n"
    yield "stan", "m.txt", f"// Wins\n{CODE['stan']}"
    yield "jags", "m.txt", f"/* Wins\n{CODE['jags']}"
    for suffix in ("jag", "model", "MOD"):
        yield "jags", f"m.{suffix}", CODE["jags"]


@pytest.mark.parametrize(("language", "name", "text"), list(holders()), ids=lambda value: value[:12])
def test_the_finding_is_at_the_prior(tmp_path, language, name, text):
    result = lint(tmp_path, {name: text.encode()})
    assert [verdict.split()[0] for verdict in verdicts(result)] == ["link-saturation"]
    finding = only(result, "link-saturation")
    assert PRIORS[language] in text.splitlines()[finding.line - 1][finding.column - 1 : finding.end_column - 1]


def test_functions_on_an_include_path_are_no_fault(tmp_path):
    files = {"m.stan": f"functions {{\n#include lib/f.stan\n}}\n{CODE['stan']}", "inst/lib/f.stan": "void f() {}"}
    assert verdicts(lint(tmp_path, files)) == ["link-saturation a"]


def test_cells_share_their_variables_and_a_written_file_has_its_own(tmp_path):
    model = CODE["python"].replace("80", "width")
    result = lint(tmp_path, {"a.ipynb": notebook("width = 80", "%%writefile other.py\nwidth = 1.5", model)})
    assert verdicts(result) == ["link-saturation a"]


def test_a_chunk_that_does_not_run_changes_no_value(tmp_path):
    chunks = ("width = 80\n", "#| eval: false\nwidth = 1.5\n", CODE["python"].replace("80", "width"))
    assert verdicts(lint(tmp_path, {"a.qmd": "".join(f"```{{python}}\n{c}```\n" for c in chunks)})) == [
        "link-saturation a"
    ]


def test_models_in_several_languages_get_different_names(tmp_path):
    text = "".join(f"```{{{language}}}\n{code}```\n" for language, code in CODE.items())
    assert len({model.name for model in lint(tmp_path, {"a.qmd": text}).models}) == 4


@pytest.mark.parametrize(("encoding", "name"), [("latin-1", "é"), ("cp1253", "σ"), ("shift_jis", "表")])
def test_a_coding_line_is_honoured(tmp_path, encoding, name):
    code = f"# -*- coding: {encoding} -*-\n" + CODE["python"].replace("a = ", f"{name} = ").replace("=a", f"={name}")
    assert verdicts(lint(tmp_path, {"m.py": code.replace('"a"', f'"{name}"').encode(encoding)})) == [
        f"link-saturation {name}"
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        *((name, POINTER, "Git LFS") for name in ("m.stan", "fit.R", "m.py", "m.jags", "a.ipynb", "a.qmd")),
        ("m.stan", f"/* Wins\n{CODE['stan']}", "never closed"),
        ("m.py", f'code = """/* Wins\n{CODE["stan"]}"""', "never closed"),
        ("m.stan", f"functions {{\n#include far.stan\n}}\n{CODE['stan']}", "`far.stan` is not in the project"),
        ("a.Rmd", "```{stan}\nmodl { a ~ normal(0, 2); }\n```\n", "no `parameters` or `model` block"),
        ("m.stan", "#include whole.stan\n", "`whole.stan`"),
        ("m.stan", "a ~ normal(0, 2);\n", "no file includes it"),
        ("m.stan", f"functions {{ real f(real x) {{ return x; }}\n{CODE['stan']}", ""),
        ("m.stan", CODE["stan"].rstrip("}\n"), ""),
        ("m.jags", CODE["jags"].rstrip("}\n"), ""),
        ("m.txt", CODE["jags"].rstrip("}\n"), ""),
        ("a.ipynb", notebook(CODE["r"])[:-30], "not valid JSON"),
    ],
    ids=lambda value: value[:12],
)
def test_a_broken_model_is_unreadable(tmp_path, name, text, cause):
    assert cause in only(lint(tmp_path, {name: text}), "unreadable-model").message


@pytest.mark.parametrize(
    ("name", "text", "software"),
    [
        ("a.R", "m <- greta::model(a)\n", "greta"),
        ("a.R", "library(RBesT)\nprior <- mixnorm(c(1, 0, 2), sigma = 3)\n", "RBesT"),
        ("a.R", "bayesmeta::bayesmeta(y, s, tau.prior = function(t) dhalfnormal(t, 0.5))\n", "bayesmeta"),
        ("a.Rmd", "Don't.\n```{r}\nfit <- bcfa(syntax, data = d)\n```\n", "blavaan"),
        (
            "a.py",
            "from tensorflow_probability import distributions as tfd\ntfd.JointDistributionNamed({})\n",
            "TensorFlow",
        ),
        ("a.py", "import tensorflow_probability\n@tfd.JointDistributionCoroutine\ndef m(): ...", "TensorFlow"),
        ("a.py", "import emcee\nemcee.EnsembleSampler(8, 2, f)\n", "emcee"),
        ("a.py", "from bambi import Model\nModel(df).fit('rt ~ load', random=['1|id'])\n", "early interface"),
        ("a.R", "fit <- rstanarm::stan_glm.fit(x, y, prior = normal(0, 3))\n", "rstanarm"),
        ("a.R", "fit <- brms:::update.brmsfit(old, formula. = y ~ x)\n", "brms"),
        ("a.qmd", "```{julia}\n@model function m(y)\n  a ~ Normal(0, 2)\nend\n```\n", "Turing"),
        ("a.ipynb", notebook("@model f(y) = y ~ Normal()", kernel={"kernelspec": {"language": "julia"}}), "Turing"),
        ("a.m", "code = {'model {', 'a ~ dnorm(0, 0.01)', '}'};\n", "MATLAB"),
        ("a.do", "bayes, prior({y:x}, normal(0, 4)): regress y x\n", "Stata"),
        ("a.sas", "PROC MCMC data=d;\nprior a ~ normal(0, var=4);\n", "SAS"),
    ],
    ids=lambda value: value[:12],
)
def test_other_software_is_named(tmp_path, name, text, software):
    assert software in only(lint(tmp_path, {name: text}), "unsupported-model").message


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.R", 'install.packages("greta")\nlibrary(coda)\nchain <- mcmc(draws)\n'),
        ("a.R", 'library(bayesmeta)\nmessage("bayesmeta(y, s) is slow")  # as is bcfa(m)\n'),
        ("a.R", "bayesglm <- function(x) x\nbayesglm(2)\n"),
        ("a.Rmd", "We ran `bayesmeta(y, s)`.\n```{r}\nplot(y)\n```\n"),
        ("a.qmd", f"```{{verbatim}}\n{CODE['stan']}```\n"),
        ("a.py", "import tensorflow_probability as tfp\ntfp.distributions.Normal(0, 2).sample()\n"),
        ("a.py", '"""Unlike\nimport emcee\nemcee.EnsembleSampler(8, 2, f)\n"""\n'),
        ("a.jl", "using Turing\n# @model f(y) = y ~ Normal()\n"),
        ("a.m", "% model { a ~ dnorm(0, 2) }\n[~, i] = max(x);\n"),
        ("go.mod", "module example.invalid/model\n"),
        ("spm.model", POINTER),
    ],
    ids=lambda value: value[:12],
)
def test_a_mention_is_no_model(tmp_path, name, text):
    assert not lint(tmp_path, {name: text}).models


@pytest.mark.parametrize(("option", "expected"), [(", eval = FALSE", 0), ("", 1)])
def test_an_excerpt_that_is_not_run_need_not_parse(tmp_path, option, expected):
    text = f"```{{r{option}}}\ncode <- nimbleCode({{\n  p ~ dunif(0, 1)\n...\n```\n"
    assert len(lint(tmp_path, {"a.Rmd": text}).findings) == expected


def test_a_slip_that_is_copied_through_a_script_is_one_finding(tmp_path):
    script = "library(brms)\n" + "".join(f"fit <- brm(y ~ x{k}, d))\n\n" for k in range(3))
    finding = only(lint(tmp_path, {"fit.R": script}), "unreadable-model")
    assert (finding.line, finding.related.span.line) == (2, 4)
    assert "3 places" in finding.related.text


@pytest.mark.parametrize(
    ("line", "is_fit"),
    [
        ('note("Starting brm()")', False),
        ('note("Starting brm(", name)', False),
        ('note("brm() is slow with data = all")', False),
        ('text <- paste0("brm(bf(", y, " ~ s(log(x))), ", "data = d)")', True),
    ],
)
def test_a_fit_in_a_string_has_its_data_in_a_string_too(tmp_path, line, is_fit):
    result = lint(tmp_path, {"fit.R": f"{line}\nfit <- brm(y ~ x, data = d)\nwriteLines(text)\n"})
    assert ("unsupported-model" in {finding.rule for finding in result.findings}) == is_fit
