import re
import subprocess
import sys
from base64 import b64decode

import numpy as np
import pytest

from priorlint.frontends.r.script import Script
from priorlint.graph import Number
from priorlint.graph.frames import column_of
from priorlint.workspace.data.values import NoDataError
from tests.r.columns import CASES, FILES, START, SUMMARIES, Z
from tests.r.support import source_of


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)


def probed(code, path="fit.R"):
    script = Script(source_of(START + code, path), {})
    return script, script.calls(re.compile("probe"), "probe")[0].args


def column(code, path="fit.R"):
    script, (node,) = probed(code, path)
    return column_of(script.exact(node))


@pytest.mark.parametrize(("code", "expected"), CASES, ids=[code for code, _ in CASES])
def test_columns_are_those_that_r_computes(code, expected):
    found = column(code)
    np.testing.assert_allclose(found.load().ravel(order="F"), expected, atol=1e-6)
    assert not found.stands_in


@pytest.mark.parametrize(("code", "expected"), SUMMARIES, ids=[code for code, _ in SUMMARIES])
def test_a_row_for_each_group_has_the_values_that_r_computes(code, expected):
    found = column(code)
    np.testing.assert_allclose(np.sort(found.load()), np.sort(expected), atol=1e-6)
    assert found.stands_in


@pytest.mark.parametrize(
    "step",
    [
        "filter(d, age > 40)",  # it leaves so few rows that their mean would show them
        "d[d$age > limit, ]",
        "subset(d, is_adult(age), select = c(age, ward))",
        "arrange(d, rank_of(age))",
        "d[order(d$ward), ]",
        "left_join(d, other, by = 'ward')",
        "merge(other, d)",
        "merge(x = d, y = other)",
        "fill(d, body.mass)",
        "d[age > 40]",
    ],
)
def test_after_other_rows_are_chosen_the_whole_column_stands_in(step):
    found = column(f"d <- {step}\nprobe(d$age)")
    assert found.stands_in
    assert set(found.load()) == {30, 45, 72, 53}


@pytest.mark.parametrize(
    "code",
    [
        "d <- ward::standardise(d)",
        "d <- d |> summarise(age = mean(age))",
        "d$age <- tidy(d$age)",
        "d$age[odd(d)] <- 60",
        "d$age[other > 60] <- 60",
        "d[2, 'age'] <- 60",
        "d[, 1:2] <- scale(d[, 2:1])",
        "d <- rbind(d, other)",
        "d <- mutate(fetch(), age = case_when(other > 2 ~ 30, TRUE ~ 70))",
        "for (k in c('ward', 'age')) d[[k]] <- tidy(d[[k]])",
        "d <- pivot_longer(d, age)",
        "d <- separate(d, ward, c('age', 'bed'))",
        "for (i in 1:4) d$age[i] <- 2",
        "for (i in 1:4) { d$other[i] <- 2; d <- tidy(d) }",
        "d[[k]] <- 2",
        "d$age <- recode(d$age, `30` = 7)",
        "for (v in names(other)) d[[v]] <- scale(d[[v]])",
        "for (v in c('ward', 'age')) { if (skip) next; d[[v]] <- 2 }",
        "for (v in names(relocate(d, ward))[2]) d[[v]] <- 2",
        "if (rescale) d$age <- d$age / 10",
        "d <- mutate(d, across(matches('^[a]'), log))",
        "d <- mutate(d, across(age, tidy))",
        "d <- mutate(d, !!name := 2)",
        "d <- d |> group_by(across(ward)) |> mutate(age = age - mean(age))",
        "d <- d |> filter(age > 40) |> group_by(ward) |> summarise(age = sum(age))",
        "d <- d |> filter(age > 40) |> group_by(ward) |> summarise(age = n())",
        "d <- d |> group_by(ward) |> summarise(mass = mean(body.mass))",
        "d <- d |> group_by(ward) |> summarise(age = age * 2)",
        "d <- pivot_wider(mutate(d, k = 'age'), id_cols = ward, names_from = k, values_from = age)",
        "d <- mutate(left_join(d, other), age = age - mean(age), .by = ward)",
        "d <- rename(d, years = age)",
        "names(d) <- labels",
        "d[, age := tidy(age)]",
        "d[, (columns) := lapply(.SD, scale)]",
        "setnames(d, 'age', 'years')",
        "load('d.RData')",
        "source('elsewhere.R')",
        "d <- read.csv('data/d.csv', colClasses = 'factor')",
        "d <- read.csv('https://example.org/data/d.csv')",
        "d$age <- 2\n" + "d$other <- 2\n" * 1000,
    ],
    ids=lambda code: code[:50],
)
def test_a_column_is_unknown_and_never_stale(code):
    assert not column(code + "\nprobe(d$age)").known


@pytest.mark.parametrize("value", ["scale(x)", "as.numeric(scale(log(x)))", "(x - mean(x)) / sd(x)"])
def test_scale_settles_a_column_with_no_file(value):
    found = column(f"e <- fetch() |> mutate(z = {value})\nprobe(e$z)")
    assert found.stands_in
    assert (found.load().mean(), found.load().std(ddof=1)) == pytest.approx((0, 1))


def test_a_formulas_term_is_worked_out_in_its_frame():
    script, (frame, *terms) = probed("age <- 7\nk <- 5\nprobe(d, scale(age), I(age^2), log(age + k))")
    ages = np.array([30, 45, 72, 53])
    for term, expected in zip(terms, [Z, ages**2, np.log(ages + 5)], strict=True):
        np.testing.assert_allclose(script.column(term, script.frame(frame)).load(), expected, atol=1e-6)


def test_here_starts_at_the_project(tmp_path):
    (tmp_path / "study.Rproj").touch()
    (tmp_path / "code" / "data").mkdir(parents=True)
    (tmp_path / "code" / "data" / "d.csv").write_text("age\n2\n")
    found = column("probe(readr::read_csv(here::here('data', 'd.csv'))$age)", "code/fit.R")
    assert list(found.load()) == [30, 45, 72, 53]


AGES = [30, 45, 72, 53]
# What R's `save` writes for `e <- data.frame(age = c(4, 7))`.
SAVED = b64decode(
    "H4sIAAAAAAAAAwtyiTDmiuBiYGBgZmBhZWZgZgUyGVhDQ9x0LRgYWJiAHEYGFgZOEJ0KVCQMFmBg4ANiJgcBBjBwkGGAAhQNrHmJuanFQIYAki"
    "BzYnoqurrknMRidHVcKYkliXppRUAj0JRzFuWX68GM5gW5owFI/P///x+QAmMArdvijdUAAAA="
)


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({}, "e <- read.csv('C:\\\\Users\\\\me\\\\Data\\\\D.csv')"),
        ({"old/d.csv": "age\n2\n"}, "setwd('~/study/data')\ne <- read.csv('d.csv')"),
        ({}, "e <- read.csv(file.path(folder, 'd.csv'))"),
        ({"clean.R": START + "e <- na.omit(d['age'])"}, ""),
        ({"a.R": START + "e <- d", "b.R": "e <- filter(e, age > 40)"}, ""),
        ({"clean.R": START + "saveRDS(d, 'out/clean.rds')"}, "e <- readRDS('out/clean.rds')"),
        ({"clean.R": START + "e <- d\nsave(e, file = 'e.RData')"}, "load('e.RData')"),
        ({}, "e <- do.call(rbind, lapply(list.files('data', full.names = TRUE), read.csv))"),
        ({"data/notes.txt": "age\n2\n"}, "e <- list.files('data', 'csv$', full.names = TRUE) |> map_dfr(read_csv)"),
        ({}, "e <- d\nif (quick) e <- head(e)"),
    ],
)
def test_a_table_from_elsewhere_in_the_project_stands_in(tmp_path, files, code):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    found = column(code + "\nprobe(e$age)")
    assert (list(found.load()), found.stands_in) == (AGES, True)


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"old/d.csv": "age\n2\n"}, "e <- read.csv('/home/me/d.csv')"),
        ({}, "e <- read.csv('private/d.csv')"),
        ({"a.R": START + "e <- d", "b.R": "e$age <- e$age / 10"}, ""),
        ({"a.R": START + "e <- d", "b.R": "e <- fetch()"}, ""),
        ({"a.R": START + "e <- d"}, "source('absent.R')"),
        ({"a.R": START + "saveRDS(d, 'e.rds')", "b.R": "saveRDS(other, 'e.rds')"}, "e <- readRDS('e.rds')"),
    ],
)
def test_a_table_that_may_be_one_of_several_is_unknown(tmp_path, files, code):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert not column(code + "\nprobe(e$age)").known


def test_setwd_moves_where_a_path_starts(tmp_path):
    (tmp_path / "d.csv").write_text("age\n2\n")
    found = column("setwd('data')\nprobe(read.csv('d.csv')$age)")
    assert (list(found.load()), found.stands_in) == (AGES, False)


def test_load_replaces_only_what_the_file_holds(tmp_path):
    (tmp_path / "e.RData").write_bytes(SAVED)
    assert list(column("e <- d\nload('e.RData')\nprobe(e$age)").load()) == [4, 7]
    assert list(column("load('e.RData')\nprobe(d$age)").load()) == AGES
    assert list(column("load(file = 'e.RData')\nprobe(e$age)").load()) == [4, 7]


def test_a_prior_may_rest_on_a_summary_but_not_on_an_extreme_or_a_stand_in():
    script, (mean, *others) = probed("probe(mean(d$age) / 2, max(d$age), mean(filter(d, age > 40)$age))")
    assert script.value(mean) == Number(25)
    assert not any(isinstance(script.value(node), Number) for node in others)


def test_a_long_pipeline_is_followed():
    assert column("d$age <- d$age + 2\n" * 60 + "probe(d$age)").load()[0] == 150


def test_no_table_is_read_until_its_values_are_needed():
    text = START + "probe(na.omit(mutate(d, z = scale(age))), log(z))"
    code = (
        "import re, sys\n"
        "from priorlint.frontends.r.script import Script, Source\n"
        f"script = Script(Source('fit.R', {text.encode()}), {{}})\n"
        "frame, term = script.calls(re.compile('probe'), 'probe')[0].args\n"
        "script.column(term, script.frame(frame))\n"
        "assert 'pandas' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_column_that_is_compared_with_text_may_hold_text(tmp_path):
    (tmp_path / "grades.csv").write_text("grade\n1\n1.5\n2\nmaster\n")
    found = column("e <- read.csv('grades.csv')\nprobe(e$grade == 'master')")
    assert found.stands_in
    assert set(found.load()) == {0, 1}


@pytest.mark.parametrize(
    "path", ["paste(home, 'd.csv', sep = '')", "str_c(home, '/d.csv')", "sprintf('%s/data/d.csv', home)"]
)
def test_the_end_of_a_path_finds_its_file(path):
    found = column(f"probe(read.csv({path})$age)")
    assert (list(found.load()), found.stands_in) == (AGES, True)


@pytest.mark.parametrize(
    ("reader", "expected"),
    [  # from `str` of each reader's result, in R
        ("read.csv", ["logical", ("false", "true"), "number", ("", "N/A", "x")]),
        ("read_csv", ["logical", "logical", ("01", "02", "10"), ("N/A", "x")]),
        ("fread", [("F", "T"), "logical", "number", ("", "N/A", "x")]),
    ],
)
def test_each_reader_has_its_own_types(tmp_path, reader, expected):
    (tmp_path / "types.csv").write_text("a,b,c,d\nT,true,01,x\nF,false,02,\nT,true,10,N/A\n")
    columns = [column(f"probe({reader}('types.csv')${name})").read() for name in "abcd"]
    assert [each.levels or each.kind for each in columns] == expected


def test_a_few_rows_of_a_long_table_are_no_list_that_may_be_shown(tmp_path):
    (tmp_path / "long.csv").write_text("y\n" + "\n".join(map(str, range(80))))
    assert [column(f"probe(filter(read.csv('long.csv'), y < {n})$y)").stands_in for n in (36, 37)] == [True, False]


def test_a_data_tables_groups_are_not_followed():
    assert not column("e <- fread('trials.csv')\nprobe(e[, z := id - mean(id), by = arm]$z)").known


def test_the_length_of_a_stand_in_is_no_fault_of_the_data():
    code = "e <- rbind(read.csv('a.csv'), read.csv('b.csv'))\ne$x <- ifelse(e$k == 2, 3, 5)\nprobe(drop_na(e, x)$x)"
    with pytest.raises(NoDataError):
        column(code).read()


@pytest.mark.parametrize("first", ["mutate(d, age = odd(age))", "d"])
def test_a_table_that_is_stacked_again_and_again_is_refused(first):
    assert not column(f"e <- {first}\n" + "e <- rbind(e, e)\n" * 45 + "probe(e$age)").known


def test_a_workspace_may_have_any_suffix(tmp_path):
    (tmp_path / "e.Rd").write_bytes(SAVED)
    assert list(column("load('e.Rd')\nprobe(e$age)").load()) == [4, 7]


def test_levels_that_are_given_one_name_become_one():
    found = column("probe(as.integer(fct_recode(d$ward, renal = 'burns')))")
    assert list(found.load()) == [1, 2, 1, 1]  # as forcats gives


def test_a_column_that_none_of_many_joined_tables_has_is_looked_for_once_in_each():
    assert not column("d <- merge(d, other)\n" * 40 + "probe(d$height)").known


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("summary", ["sd", "var", "mad"])
def test_the_spread_of_infinite_values_is_undefined_and_raises_no_warning(summary):
    code = f"d$x <- d$age / 0\nprobe(mutate(d, s = {summary}(x), .by = ward)$s)"
    assert np.isnan(column(code).load()).all()


@pytest.mark.parametrize("maker", ["tibble", "data.frame"])
def test_a_table_of_single_values_has_one_row(maker):
    assert list(
        column(f"e <- {maker}(a = 2, b = 'x', c = 5)\nprobe(as.vector(as.matrix(select(e, a, c))))").load()
    ) == [2, 5]
