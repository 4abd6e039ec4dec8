"""The regression that a Bambi `Model` describes, with the columns that the library formulae gives it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from priorlint.frontends.python.bambi.families import FAMILIES
from priorlint.frontends.python.values import FormulaModel
from priorlint.frontends.r.syntax import parse_quoted
from priorlint.graph import Apply, Array, Expr, Index, Name, Number, Opaque, Text, frames
from priorlint.graph.frames import Column
from priorlint.graph.operations import op
from priorlint.lazy import np
from priorlint.regression.design import INTERCEPT, Coding, Regressor, Table
from priorlint.regression.formula import Formula, Term, label, read_formula
from priorlint.regression.structure import MEAN, GroupTerm, Member, Outcome, Predictor, Regression, Slot, Special
from priorlint.workspace.data.values import Values
from priorlint.workspace.source import Span

_CODING = Coding("python", "{factor}[{level}]", polynomial=False)
_MAX_FACTORS = 8  # in one interaction
_LINKS = {"inverse_squared": "1/mu^2", "softmax": "logit", "tan_2": "tan_half"}
_FUNCTIONS = ("log", "log2", "log10", "log1p", "exp", "sqrt", "abs", "sin", "cos", "square")
_OPERATORS = ("+", "-", "*", "/", "^", "<", "<=", ">", ">=", "==", "!=")
_FACTORS = ("C", "T", "S")
_PROPORTIONS = ("p", "prop", "proportion")
_WRAPPERS = ("censored", "truncated", "constrained", "weighted")


class Named(NamedTuple):
    """A term that takes a prior."""

    name: str
    kind: str  # "intercept", "common", "group_specific" or "hsgp"
    term: Term
    regressors: tuple[Regressor, ...] = ()
    slots: tuple[Slot, ...] = ()  # a group term's are those of its sds
    effects: tuple[Slot, ...] = ()


def parse_formula(text: str | None) -> Formula | None:
    """None if it cannot be read. R's grammar has all that formulae's has."""
    node = parse_quoted(text.replace("\n", " "), Span("")) if text else None
    # A brace around a bare name is a part of an f-string that is not known.
    if not isinstance(node, Apply) or node.function != "~" or re.search(r"\{[\w.]*\}", text or ""):
        return None
    return read_formula(node)


class Fit:
    """`terms` has those of each formula, under Bambi's name for its parameter or MEAN, if it is known."""

    def __init__(self, model: FormulaModel) -> None:
        self.model, self.family = model, FAMILIES.get(model.family or "")
        main, *more = map(parse_formula, model.formulas)
        self.formulas = {MEAN: main} if main else {}
        self.formulas |= {label((each.response,)): each for each in more if each and each.response}
        self.known = main is not None and None not in more
        response = (main and main.response) or Name("y")
        self.wrapper = response.function if isinstance(response, Apply) and response.args else ""
        inner = response.args if isinstance(response, Apply) and self.wrapper in (*_PROPORTIONS, *_WRAPPERS) else ()
        self.response, self._trials = inner[0] if inner else response, inner[1:2] * (self.wrapper in _PROPORTIONS)
        self.table = Table(self._column, [*[self.response] * bool(main), *self._trials, *self._variables()], _CODING)
        outcome = self._outcome()
        self.parts = {key: self._parts(key, outcome) for key in self.formulas}
        predictors = {part: self._predictor(key, part) for key, parts in self.parts.items() for part in parts}
        self.outcome = replace(outcome, predictors=predictors)
        self.regression = Regression((self.outcome,), self.table)
        self.terms = {key: list(self._terms(key)) for key in self.formulas}

    def part(self, name: str) -> str:
        """The likelihood's name for one of the family's other parameters."""
        return self.family.others[name][0] if self.family and name in self.family.others else name

    def is_factor(self, node: Expr) -> bool:
        values = self.table.values(node)
        return values.has_levels or values.kind == "text" if values else getattr(node, "function", "") in _FACTORS

    # Columns

    def _variables(self) -> Iterator[Expr]:
        for formula in self.formulas.values():
            for term in (*formula.terms, *(term for each in formula.groups for term in (*each.terms, each.factors))):
                for node in term:
                    yield from node.args if isinstance(node, Apply) and _is_special(node) else (node,)

    def _column(self, node: Expr) -> Column:
        return frames.column_of(self._value(node), label((node,))).changed(_as_formulae_has_it)

    def _value(self, node: Expr) -> Expr:
        match node:
            case Number() | Text():
                return node
            case Name(name) if None in self.model.categorical:
                return frames.unknown(name, "which columns are `categorical` is not known")
            case Name(name):
                column = self.model.data.column(name)
                return frames.factor(column, "python") if name in self.model.categorical else column
            case Index(Name() as column, (Name(level) | Text(level),)):
                return frames.among(self._value(column), [level])
            case Apply("I" | "{" | "(", (inner,), ()):
                return self._value(inner)
            case Apply("C" | "T", (inner,), ()):
                return frames.factor(self._value(inner), "python")
            case Apply("scale" | "standardize" | "center" as function, (inner,), ()):
                return frames.standardised(self._value(inner), scale=function != "center", ddof=0)
            case Apply("-", (inner,), ()):
                return op("neg", self._value(inner))
            case Apply(function, args, ()) if (bare := re.sub(r"^(?:np|numpy)\.", "", function)) in _FUNCTIONS:
                return op("^", *map(self._value, args), 2) if bare == "square" else op(bare, *map(self._value, args))
            case Apply(function, args, ()) if function in _OPERATORS and len(args) == 2:
                return op(function, *map(self._value, args))
        return Opaque(f"`{label((node,))}`")

    def _design(self, terms: Sequence[Term], intercept: bool) -> Iterator[Regressor]:
        """A factor keeps its first level where the rest of its term has not been spanned yet."""
        terms = list(dict.fromkeys(each for term in terms for each in (*self._added(term, terms) * intercept, term)))
        split = [
            [frozenset(node for node in term if self.is_factor(node) == is_one) for is_one in (0, 1)] for term in terms
        ]
        none = frozenset[Expr]()
        spanned = {(numbers, none) for numbers, factors in (*split, *[(none, none)] * intercept) if not factors}
        certain = True
        for term, (numbers, factors) in zip(terms, split, strict=True):
            opens = certain and (none, none) not in spanned
            sizes = range(len(factors) + 1) if len(factors) <= _MAX_FACTORS else ()
            subsets = {frozenset(each) for size in sizes for each in combinations(factors, size)}
            new = {each for each in subsets if (numbers, each) not in spanned}
            full = {node for node in factors if factors - {node} in new}
            spanned |= {(numbers, each) for each in subsets}
            if factors and len(new) != 2 ** len(full):  # formulae then adds terms of its own
                self.known = False
                yield Regressor(label(term), label(term), term, certain=False)
            else:
                yield from self._regressors(term, full, certain or not full, opens)
            certain &= all(self.table.values(node) for node in term)

    def _added(self, term: Term, terms: Sequence[Term]) -> list[Term]:
        """formulae puts a main effect before an interaction of two factors that has none."""
        is_alone = len(term) == 2 and all(map(self.is_factor, term)) and all((node,) not in terms for node in term)
        return [term[1:]] if is_alone else []

    def _regressors(self, term: Term, full: set[Expr], certain: bool, opens: bool) -> Iterator[Regressor]:
        """The last factor's levels change fastest, where in R the first's do."""
        for each in self.table.regressors(term[::-1], full, certain, opens):
            yield replace(each, term=term, shown=label(term) + each.shown.removeprefix(label(term[::-1])))

    # The regression

    def _outcome(self) -> Outcome:
        family, table, chosen = self.family, self.table, self.model.links
        likelihood = family and family.likelihood
        links: dict[str, str | None] = {
            self.part(key): "logit" if key == "psi" else "log" for key in self.formulas if key
        }
        for key, link in chosen.items():
            is_parent = key in ("", family.parent if family else "mu")
            links[MEAN if is_parent else self.part(key)] = _LINKS.get(link or "", link)
        observed, categories = table.outcome(self.response, likelihood)
        if likelihood and likelihood.thresholds and (coded := table.factor(self.response)):
            observed, categories = table.array(self.response, coded), coded.levels
        elif self.model.family == "bernoulli" and observed and self.is_factor(self.response):
            first = table.factor(self.response)  # the first level is the success
            observed = first and table.array(
                self.response, Values(1.0 * (first.numbers == 1), stands_in=first.stands_in)
            )
        if self.wrapper in _WRAPPERS and isinstance(observed, Array):
            observed = replace(observed, stands_in=True)
        given = {"trials": table.array(self._trials[0])} if self._trials else {}
        given |= {"disc": Number(1.0)} if likelihood and likelihood.thresholds else {}
        unmodelled = f"`{self.wrapper}`" if self.wrapper in ("truncated", "constrained") else ""
        if self.model.potentials or self.model.options["center_predictors"] is None:
            unmodelled = "`potentials`" if self.model.potentials else "`center_predictors`"
        name = label((self.response.base if isinstance(self.response, Index) else self.response,))
        count = len(categories) or None
        return Outcome(
            name, "", likelihood, links, given=given, observed=observed, categories=count, unmodelled=unmodelled
        )

    def _parts(self, key: str, outcome: Outcome) -> list[str]:
        """One formula predicts every category but the first."""
        if key == MEAN and outcome.likelihood and outcome.likelihood.categories:
            return [f"mu{place}" for place in range(2, min(outcome.categories or 2, 100) + 1)]
        return [self.part(key)]

    def _predictor(self, key: str, part: str) -> Predictor:
        formula, table = self.formulas[key], self.table
        ordinal = bool(self.family and self.family.likelihood.thresholds)
        intercept = formula.intercept and not ordinal
        plain = [term for term in formula.terms if not _is_special(term[0])]
        calls = [node for term in formula.terms if isinstance(node := term[0], Apply) and _is_special(node)]
        return Predictor(
            intercept,
            intercept and self.model.options["center_predictors"] is not False,
            tuple(self._design(plain, intercept or ordinal)),
            tuple(table.offset(node) for call in calls if call.function == "offset" for node in call.args),
            tuple(self._groups(formula, len(self.parts[key]) > 1)),
            tuple(
                Special(
                    name, tuple(Slot(kind, part=part, coefficient=name) for kind in ("sdgp", "lscale")), centred=True
                )
                for name in (label((call,)) for call in calls if call.function == "hsgp")
            ),
        )

    def _groups(self, formula: Formula, by_category: bool) -> Iterator[GroupTerm]:
        """Each term has effects of its own, and none are correlated."""
        with_intercept = {each.group for each in formula.groups if each.intercept}
        terms = {
            (term, each.group): each.factors
            for each in formula.groups
            for term in (*[()] * each.intercept, *each.terms)
        }
        for (term, group), factors in terms.items():
            full = set() if group in with_intercept else set(term)
            regressors = tuple(self._regressors(term, full, True, False)) if term else (INTERCEPT,)
            unmodelled = "a set for each category" if by_category else ""
            yield GroupTerm(
                self.table.grouping(group, factors), regressors or (INTERCEPT,), False, unmodelled=unmodelled
            )

    def _terms(self, key: str) -> Iterator[Named]:
        outcome, parts = self.outcome, self.parts[key]
        if not parts:
            return
        predictor = outcome.predictors[parts[0]]
        if predictor.intercept:
            yield Named("Intercept", "intercept", (), slots=tuple(Slot("Intercept", part=part) for part in parts))
        for term in dict.fromkeys(each.term for each in predictor.regressors):
            own = tuple(each for each in predictor.regressors if each.term == term)
            yield Named(
                label(term), "common", term, own, tuple(outcome.slot("b", part, each) for each in own for part in parts)
            )
        by_part = ([each for each in self.regression.blocks if each.members[0].sd.part == part] for part in parts)
        for blocks in zip(*by_part, strict=True):
            group = blocks[0].members[0].term
            term = group.regressors[0].term
            sds = tuple(
                member.sd for members in zip(*(each.members for each in blocks), strict=True) for member in members
            )
            name = f"{label(term) or 1}|{group.grouping.name}"
            yield Named(name, "group_specific", term, group.regressors, sds, tuple(each.effects for each in blocks))
        yield from (Named(each.name, "hsgp", (), slots=each.slots) for each in predictor.specials)


class Columns:
    """The variables of Bambi's posterior, whose intercept has been moved back to where the covariates are 0."""

    def __init__(self, fit: Fit) -> None:
        self._values: dict[Slot, Expr] = {}
        for key, terms in fit.terms.items():
            by_category = fit.parts[key] != [fit.part(key)]
            for named in (each for each in terms if each.kind in ("intercept", "common")):
                name = Name("_".join(filter(None, (key, spelled(named.name)))))
                has_levels = len(named.regressors) > 1 or any(map(fit.is_factor, named.term))
                for place, slot in enumerate(named.slots):
                    column, category = divmod(place, len(fit.parts[key]))
                    indices = [column] * has_levels + [category] * by_category
                    self._values[slot] = Index(name, tuple(Number(each + 1.0) for each in indices)) if indices else name

    def value(self, slot: Slot) -> Expr | None:
        return self._values.get(slot)

    def centred(self, slot: Slot) -> Expr:
        return Opaque("the covariates' means")

    def effect(self, member: Member, labels: tuple[str, ...]) -> None:
        return None

    def correlation(self, first: Member, second: Member) -> None:
        return None


def spelled(name: str) -> str:
    """A term's name as formulae spells it."""
    return name.replace(" ^ ", " ** ").replace("{", "I(").replace("}", ")")


def _is_special(node: Expr) -> bool:
    return isinstance(node, Apply) and node.function in ("offset", "hsgp")


def _as_formulae_has_it(values: Values) -> Values:
    """True and False are numbers, and a factor that is not ordered has its levels sorted."""
    if values.kind == "logical":
        return values._replace(kind="number")
    if values.kind != "factor":
        return values
    used = [values.levels[int(code) - 1] for code in np.unique(values.numbers[~np.isnan(values.numbers)])]
    numeric = all(re.fullmatch(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?", level) for level in used)
    return values.recoded(values.levels, sorted(used, key=float) if numeric else sorted(used))
