"""Which files a run finds, which it may open, and which models are checked along with a file."""

import os

import pytest

import priorlint
from priorlint.workspace.access import Workspace
from priorlint.workspace.readers import possible_readers
from tests.helpers import git, only, run_cli, verdicts, write

WIDE = "parameters { real a; } model { a ~ normal(0, 80); 1 ~ bernoulli_logit(a); }"
SOUND = WIDE.replace("80", "1.5")
INCLUDING = "parameters { real a; }\nmodel {\n#include %s\n1 ~ bernoulli_logit(a); }"


@pytest.fixture
def repository(tmp_path, monkeypatch):
    (root := tmp_path / "repository").mkdir()
    monkeypatch.chdir(root)
    git(root, "init")
    return root


def commit(root, files):
    write(root, files)
    git(root, "add", "--force", *files)
    git(root, "commit", "-m", "Add")


def found(*paths, **options):
    return [model.path.replace(os.sep, "/") for model in priorlint.check(paths or ".", **options).models]


@pytest.mark.parametrize("ignore", ["*\n!*/\n!*.stan\n", "data_[a-Z].csv\n", "models/\n", "*.stan\n"])
def test_a_tracked_model_is_found_whatever_is_ignored(repository, ignore):
    commit(repository, {"models/m.stan": WIDE, ".gitignore": ignore})
    assert found() == found("models") == ["models/m.stan"]


def test_git_decides_about_untracked_files(repository):
    commit(repository, {"old.stan": WIDE, "gone.stan": WIDE, ".gitignore": "build/"})
    write(repository, {"new é.stan": WIDE, "build/m.stan": WIDE, "mine.stan": WIDE, ".git/info/exclude": "mine.stan"})
    (repository / "gone.stan").unlink()
    assert found() == ["new é.stan", "old.stan"]
    assert found(tracked=True) == ["old.stan"]
    assert found("build") == ["build/m.stan"]


def test_a_repository_inside_another_is_searched(repository):
    write(repository, {"inner/m.stan": WIDE, "inner/draft.stan": WIDE, "inner/.gitignore": "draft.stan"})
    git(repository / "inner", "init")
    assert found() == ["inner/m.stan"]


@pytest.mark.parametrize(
    "ignore",
    [
        "*\n!*.*\n!*/\ndraft.stan",
        "*\n!*/\n!*.stan",
        "/*\n!/a/",
        "a/*\n!a/b/",
        "a/\n!a/b/",
        "a/**\n!a/**/\n!m.stan",
        "b\n!*/",
    ],
)
def test_outside_git_the_files_are_those_that_git_would_list(project, ignore):
    write(project, {".gitignore": ignore} | dict.fromkeys(("m.stan", "a/draft.stan", "a/m.stan", "a/b/m.stan"), WIDE))
    without_git = found()
    git(project, "init")
    assert without_git == found() != []


def test_outside_git_an_odd_pattern_does_no_harm(project):
    write(project, {".gitignore": "data_[a-Z].csv\ndraft.stan", "m.stan": WIDE, "draft.stan": WIDE})
    assert found() == ["m.stan"]


@pytest.mark.parametrize(
    ("files", "link", "target"),
    [
        ({"m.stan": INCLUDING % "../private.stan"}, None, None),
        ({"m.stan": INCLUDING % "near.inc"}, "near.inc", "../private.stan"),
        ({"m.stan": INCLUDING % "up/private.stan"}, "up", ".."),
        ({"m.stan": INCLUDING % ".git/config"}, None, None),
        ({"priors.yaml": "source: ../private.stan"}, None, None),
        ({}, "m.stan", "../private.stan"),
    ],
)
def test_nothing_outside_the_repository_is_read(repository, files, link, target):
    write(repository, {"../private.stan": "parameters { real a; } private words", **files})
    if link:
        (repository / link).symlink_to(target)
    for run in (run_cli("check"), run_cli("check", next(iter(files), link))):
        assert (run.exit_code, "outside the repository" in run.stdout, "words" in run.stdout) == (1, True, False)


def test_a_file_outside_is_read_when_it_is_named(repository):
    write(repository, {"../common/p.stan": "a ~ normal(0, 80);", "m.stan": INCLUDING % "../common/p.stan"})
    assert verdicts(priorlint.check([".", "../common"])) == ["link-saturation a"]


@pytest.mark.parametrize("name", ["inc/p.stan", "inc/p.stanfunctions", "inc/p.inc", "inc"])
def test_an_include_checks_the_models_that_read_it(repository, name):
    include = "inc/p.stan" if name == "inc" else name
    files = {include: "a ~ normal(0, 80);", "mid.stan": f"#include {include}", "m.stan": INCLUDING % "mid.stan"}
    commit(repository, {**files, "other.stan": f"// not {include}\n{WIDE}", "priors.yaml": "source: m.stan"})
    result = priorlint.check([name])
    assert [(model.path, model.spec) for model in result.models] == [("m.stan", "priors.yaml")]
    assert (verdicts(result), result.skipped) == (["link-saturation a"], [])


def test_an_excluded_model_is_not_checked_for_its_include(repository):
    commit(
        repository,
        {"p.stan": "a ~ normal(0, 80);", "old/m.stan": INCLUDING % "p.stan", "priorlint.toml": 'exclude = ["old/"]'},
    )
    assert found("p.stan") == []


def test_an_unsaved_include_is_read_in_place_of_the_file(repository):
    commit(repository, {"p.stan": "a ~ normal(0, 1.5);", "m.stan": INCLUDING % "p.stan"})
    assert only(priorlint.check([], contents={"p.stan": b"a ~ normal(0, 80);"}), "link-saturation").path == "p.stan"


def test_a_renamed_source_fails_under_its_new_name(repository):
    commit(repository, {"m.stan": SOUND, "docs/priors.yaml": "source: ../m.stan", "other.stan": SOUND + "\n"})
    git(repository, "mv", "m.stan", "n.stan")
    assert (run_cli("check", "n.stan").exit_code, run_cli("check", "other.stan").exit_code) == (1, 0)


@pytest.mark.parametrize("deleted", ["m.stan", "p.inc"])
def test_the_hook_sees_what_was_deleted(repository, deleted):
    files = {"m.stan": INCLUDING % "p.inc", "p.inc": "a ~ normal(0, 1.5);", "priors.yaml": "source: m.stan"}
    commit(repository, {**files, "wide.stan": WIDE})
    assert run_cli("check", "--hook").exit_code == 0
    git(repository, "rm", deleted)
    run = run_cli("check", "--hook")
    assert (run.exit_code, deleted in run.stdout, "link-saturation" in run.stdout) == (1, True, False)


SCALED = "data { real w; } parameters { real a; } model { a ~ normal(0, w); 1 ~ bernoulli_logit(a); }"
FIT = "fit <- brm(y ~ 1, d, family = bernoulli(), prior = beliefs)\n"
PYMC = 'import pymc as pm\n%s\nwith pm.Model():\n    pm.Bernoulli("y", logit_p=pm.Normal("a", 0, WIDTH), observed=y)\n'
BELIEFS = "beliefs <- prior(normal(0, 80), class = Intercept)\n"


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("d.json", {"d.json": '{"w": 80}', "m.stan": SCALED, "priors.yaml": "source: m.stan\ndata: d.json"}),
        ("m.data.json", {"m.data.json": '{"w": 80}', "m.stan": SCALED}),
        ("run.R", {"run.R": 'stan("src/my model.stan", data = list(w = 80))', "src/my model.stan": SCALED}),
        ("R/beliefs.R", {"R/beliefs.R": BELIEFS, "fit.R": f'source("R/beliefs.R")\n{FIT}'}),
        (
            "R/beliefs.R",
            {"R/beliefs.R": BELIEFS, "fit.R": f'for (f in list.files("R", full.names = TRUE)) source(f)\n{FIT}'},
        ),
        ("lab/widths.py", {"lab/widths.py": "WIDTH = 80", "m.py": PYMC % "from lab.widths import WIDTH"}),
    ],
)
def test_a_script_or_a_data_file_checks_the_models_that_read_it(repository, name, files):
    commit(repository, {**files, "other.stan": WIDE})
    result = priorlint.check([name])
    assert [verdict.split()[0] for verdict in verdicts(result)] == ["link-saturation"]
    assert [model.path for model in result.models if model.path in (name, "other.stan")] == []


def test_a_folder_of_data_checks_the_models_that_read_it(repository):
    files = {"m.stan": SCALED, "priors.yaml": "source: m.stan\ndata: data/in.json", "data/in.json": '{"w": 80}'}
    commit(repository, {**files, "other.stan": WIDE})
    assert verdicts(priorlint.check(["data"])) == ["link-saturation a"]


@pytest.mark.parametrize("text", ["parameters: {a: {prior: 'normal(mean=0, sd=2)'}}", "source: m.stan"])
def test_a_spec_has_no_readers_whatever_it_is_called(repository, monkeypatch, text):
    commit(repository, {"trial.yaml": text, "m.stan": WIDE})
    searched = []
    monkeypatch.setattr("priorlint.api.reading.possible_readers", lambda _, paths: searched.extend(paths) or [])
    assert len(priorlint.check(["trial.yaml"]).models) == 1
    assert searched == []


def test_only_files_that_can_reach_one_are_searched_as_its_readers(repository):
    fit, importer = 'stan("m.stan", data = list(w = 80))', "from widths import WIDTH"
    files = {"a/m.stan": SCALED, "a/widths.py": "", "a/fit.R": fit, "a/inner/m.py": importer}
    files |= {"b/m.stan": SCALED, "b/widths.py": "", "b/fit.R": fit, "b/m.py": importer}
    files |= {"b/both.R": 'stan(file.path("..", "a", "m.stan"))', "c/fit.R": fit, "c/m.py": "import a.widths"}
    files |= {"opens.py": "read('a/m.stan')", "speaks.py": '"""Unlike `a/m.stan`, it is a helper."""'}
    files |= {"run.R": "library(brms)", "dump.R": "N <- 3", "names.py": "paths = 'run.R', 'dump.R'"}
    commit(repository, files)

    def readers(path):
        return {each.replace(os.sep, "/") for each in possible_readers(Workspace(), [os.path.normpath(path)])}

    assert readers("a/m.stan") == {"a/fit.R", "b/both.R", "c/fit.R", "opens.py"}
    assert (readers("run.R"), readers("dump.R")) == (set(), {"names.py"})
    assert readers("a/widths.py") == {"a/inner/m.py", "c/m.py"}


def test_a_module_that_is_imported_for_type_checking_is_not_read(repository):
    imports = "from typing import TYPE_CHECKING\nWIDTH = 80\nif TYPE_CHECKING:\n    from hints import WIDTH"
    commit(repository, {"hints.py": "WIDTH = 1.5", "m.py": PYMC % imports})
    assert (found("hints.py"), priorlint.check(["m.py"]).failed) == ([], True)


@pytest.mark.parametrize("count", [5, 400])
def test_values_written_out_in_r_are_passed_whatever_their_number(repository, count):
    model = "data { int N; vector[N] x; } parameters { real a; } model { a ~ normal(sum(x[3:N]), x[1]); }"
    values = ", ".join(["2L", "NA", *["-1.5e0,\n.5"] * count])
    script = f'x <- c({values})\nstan("m.stan", data = list(N = length(x), x = x))'
    commit(repository, {"m.stan": model, "fit.R": script})
    draws = priorlint.simulate("m.stan")["a"]
    assert (draws.mean(), draws.std()) == pytest.approx((-count, 2), abs=0.15)


@pytest.mark.parametrize(("package", "outside"), [("lab", {"m.py"}), ("numpyro", set())])
def test_an_import_reads_its_last_module_and_never_a_modelling_library(repository, package, outside):
    files = {f"{package}/__init__.py": "from .widths import WIDTH", f"{package}/widths.py": "", f"{package}/b.py": ""}
    commit(repository, {**files, "m.py": f"import {package}", "other.py": f"from {package}.b import c"})
    readers = possible_readers(Workspace(), [os.path.join(package, "widths.py")])
    assert set(readers) == {os.path.join(package, "__init__.py"), *outside}


def test_a_script_that_is_only_searched_for_a_name_has_no_readers(repository):
    fit = 'd <- read.csv("d.csv")\njags.model("m.jags", data = list(y = d$y, %s))'
    model = "model { y[1] ~ dnorm(a, 2); a ~ dnorm(0, 1000) }"
    files = {"a/fit.R": fit % "x = d$x", "b/fit.R": fit % "X = model.matrix(~ x, d)", "a/m.jags": model}
    files |= {"b/m.jags": model} | dict.fromkeys(("glm/fit.R", "other/fit.R"), "stan_glm(y ~ arm, binomial, d)")
    commit(repository, files)
    assert (found("a"), found("glm")) == (["a/m.jags"], ["glm/fit.R"])
