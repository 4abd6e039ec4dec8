"""From a regression and its priors to a Model, with the exact Program that they define."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import groupby, pairwise

from priorlint.analysis.rewriting import with_names
from priorlint.families.text import series
from priorlint.graph import Apply, Array, Blank, Expr, Index, Latent, Name, Number, Opaque, Vector, fold, walk
from priorlint.graph.operations import CHOOSE, LOG_CCDF, LOG_CDF, LOG_DENSITY, TRUNCATED, op
from priorlint.graph.statements import UNBOUNDED, Assignment, Declaration, Draw, Kind, Program, Statement, Use
from priorlint.model import Complaint, Fault, Model, Parameter
from priorlint.regression import likelihoods
from priorlint.regression.design import Regressor, stacked
from priorlint.regression.draws import Naming, draw_columns
from priorlint.regression.roles import KINDS, described
from priorlint.regression.structure import FROM_DATA, MEAN, Block, Outcome, Predictor, Prior, Regression, Slot
from priorlint.terms import Quantity, Role
from priorlint.workspace.data.values import DataError, MisspeltColumnError, NoColumnError
from priorlint.workspace.source import Span

_NAMED = 5  # parameters in one message
_ORDINAL_LAWS = {"logit": "ordered_logistic", "probit": "ordered_probit"}
_REFUSED = (Fault.PRIOR_ERROR, Fault.UNAPPLIED_PRIOR)


def lowered(
    model: Model, regression: Regression, priors: Sequence[Prior], span: Span, naming: Naming | None = None
) -> Model:
    """`model` with its parameters and its program. `span` is that of the fit, and `model.data` the user's own."""
    priors = [prior._replace(parameter=described(prior, regression)) for prior in priors]
    lowering = _Lowering(regression, priors, span)
    statements = lowering.statements()
    defined = {name for each in statements if (name := _target(each))}
    causes = regression.table.causes.values()
    faults = {each.cause: each for each in causes if isinstance(each, DataError | MisspeltColumnError)}.values()
    absent = (f"{each.cause}, which line {span.line} reads." for each in causes if isinstance(each, NoColumnError))
    uncensored = (f"`{each.name}` is drawn as it is before censoring." for each in regression.outcomes if each.censored)
    unreadable = (Complaint(Fault.DATA_ERROR, span, {"cause": each.cause, "fix": each.fix}) for each in faults)
    columns = draw_columns(regression, lowering.variables, lowering.effects, naming) if naming else {}
    return replace(
        model,
        complaints=(*model.complaints, *unreadable),
        parameters=_with_one_note(list(map(_as_listed, priors)), regression, model.language),
        program=Program(model.path, model.name, model.language, "", statements, complete=False),
        data={name: value for name, value in model.data.items() if name not in defined},
        draw_columns=columns | dict(each for prior in priors for each in prior.saved),
        assumptions=(*model.assumptions, *regression.table.assumptions, *absent, *uncensored),
    )


def _as_listed(prior: Prior) -> Parameter:
    """A call that reads variables which are no Parameters does not say all, so it is marked as not exact."""
    call = prior.parameter.call
    if call is None or not (prior.statements or prior.value):
        return prior.parameter
    draws = tuple(each.call for each in prior.statements if isinstance(each, Draw))
    values = (node for draw in draws for node in walk(draw) if isinstance(node, Number))
    scale = Opaque("a scale with priors of its own", (call.args[-1], *values))
    return prior.parameter._replace(call=replace(call, args=(*call.args[:-1], scale)))


def _with_one_note(parameters: list[Parameter], regression: Regression, package: str) -> tuple[Parameter, ...]:
    """The priors that wait for the data share one complaint."""
    waiting = [each for each in parameters if each.call and not each.complaints and FROM_DATA in walk(each.call)]
    if not waiting:
        return tuple(parameters)
    names = list(dict.fromkeys(f"`{each.name}`" for each in waiting))
    listed = series(names if len(names) <= _NAMED else [*names[: _NAMED - 1], f"{len(names) - _NAMED + 1} more"])
    why = next((f"and {error.cause}" for error in regression.table.causes.values()), "which are not known")
    values = {
        "cause": f"{package} scales the prior{'s' * (len(names) > 1)} of {listed} to the data, {why}",
        "fix": "name the data with `--data FILE`, or as `data` or `covariates` in a spec",
    }
    notes = {
        id(each): (Complaint(Fault.UNRESOLVED_VALUE, each.span, values, repeated=each is not waiting[0]),)
        for each in waiting
    }
    return tuple(each._replace(complaints=notes.get(id(each), each.complaints)) for each in parameters)


class _Lowering:
    def __init__(self, regression: Regression, priors: Sequence[Prior], span: Span) -> None:
        self.regression, self.span = regression, span
        rows = regression.table.rows
        self.rows: Expr = Number(float(rows)) if rows else Name("the number of rows")
        self.variables: dict[str, tuple[Slot, ...]] = {}  # those of the priors, with the slot of each element
        self.effects: dict[str, Block] = {}
        self._taken = {outcome.name for outcome in regression.outcomes} - {each.parameter.name for each in priors}
        self._made: list[Statement] = []
        self._data: dict[str, Declaration] = {}
        self._elements: dict[Slot, list[tuple[Parameter, Expr]]] = {}
        self._group_effects: dict[Slot, Expr] = {}
        self._parts: dict[tuple[str, str], Expr] = {}
        self._on_effects: dict[Slot, Parameter] = {}
        for prior in priors:
            if not any(complaint.fault in _REFUSED for complaint in prior.parameter.complaints):
                self._add(prior)

    def statements(self) -> tuple[Statement, ...]:
        self._name_elements()
        for block in self.regression.blocks:
            self._draw_effects(block)
        if self.regression.correlated_residuals:
            self._observe_together(self.regression.outcomes)
        else:
            for outcome in self.regression.outcomes:
                self._observe(outcome.name, law := self._law(outcome), outcome.observed)
                self._censor(outcome, law)
        return (*self._data.values(), *_in_order(self._made))

    # Priors

    def _add(self, prior: Prior) -> None:
        parameter, slots = prior.parameter, prior.slots
        for each in prior.statements:
            self._made.append(
                each.with_each(with_names) if isinstance(each, Draw) else replace(each, value=with_names(each.value))
            )
        self._taken.update(filter(None, map(_target, prior.statements)))
        if slots and slots[0].kind == "r":
            self._on_effects.update(dict.fromkeys(slots, parameter))
            return
        # Matrices and simplexes that share a prior may differ in size, so each is a variable.
        for shared in [(slot,) for slot in slots] if any(slot.size for slot in slots) else [slots]:
            name = self._new(parameter.name)
            self.variables[name.name] = shared
            self._made.append(self._definition(name, prior, shared))
            for place, slot in enumerate(shared, 1):
                element = Index(name, (Number(float(place)),)) if len(shared) > 1 else name
                self._elements.setdefault(slot, []).append((parameter, element))

    def _definition(self, name: Name, prior: Prior, slots: tuple[Slot, ...]) -> Statement:
        parameter, call = prior.parameter, prior.parameter.call
        size = slots[0].size if len(slots) == 1 else Number(float(len(slots))) if slots else None
        matrix = bool(slots) and (slots[0].kind == "covariance" or KINDS.get(slots[0].kind) == Role.CORRELATION)
        shape = Vector(() if size is None else (size,) * (1 + matrix))
        if prior.value or call is None:
            return Assignment(
                name, with_names(prior.value or Opaque(f"the prior of `{parameter.name}`")), parameter.span
            )
        if call.function == "constant" and call.args:
            return Assignment(name, op("broadcast_to", with_names(call.args[0]), shape), parameter.span)
        draw = _draw(name, parameter, call, shape)
        if size and call.function.startswith("lkj") and len(call.args) == 1:
            return replace(draw, call=op("lkj", eta=draw.call.args[0], dimension=size), dialect="")
        if size and call.function == "dirichlet" and len(call.args) == 1:
            return replace(draw, call=op("dirichlet", concentration=op("broadcast_to", *call.args, shape)), dialect="")
        ordered = (set(each.thresholds) for each in self.regression.outcomes if _is_cumulative(each))
        return replace(draw, structure="ordered") if size and set(slots) in ordered else draw

    def _name_elements(self) -> None:
        """`b_age = b[1]`, so that a spec can speak of one coefficient under a prior for many."""
        widths = {member.sd: len(block.members) for block in self.regression.blocks for member in block.members}
        keys = {outcome.key for outcome in self.regression.outcomes}
        for slot, elements in self._elements.items():
            if slot.regressor and "[" not in slot.regressor.shown and slot.response in keys:
                column = slot.regressor.shown if widths.get(slot) != 1 else ""
                name = "_".join(filter(None, (slot.kind, slot.response, slot.part, slot.group, column)))
                if name not in self._taken and name.isidentifier():
                    value = self._sd(slot) if slot.kind == "sd" else elements[0][1]
                    self._made.append(Assignment(self._new(name), value, elements[0][0].span))

    def _element(self, slot: Slot) -> Expr:
        if slot in self.regression.fixed:
            return self.regression.fixed[slot]
        found = self._elements.get(slot, [])
        return found[0][1] if len(found) == 1 else Opaque(f"a prior of the class `{slot.kind}` that is not known")

    def _sd(self, slot: Slot) -> Expr:
        """A prior may be on a variance, a precision or the log of either."""
        value = self._element(slot)
        quantity = next((parameter.quantity for parameter, _ in self._elements.get(slot, ())), None) or Quantity.SD
        value = op("exp", value) if quantity.is_log else value
        return value if quantity.power == 1 else op("^", value, 1 / quantity.power)

    # Terms

    def _draw_effects(self, block: Block) -> None:
        grouping, members, first = block.grouping, block.members, block.members[0]
        count = Number(float(len(grouping.labels))) if grouping.codes else Name(f"the number of {grouping.name}")
        codes = grouping.codes or self._unknown(f"the index of {grouping.name}", count)
        shape = Vector((count,) if len(members) == 1 else (count, Number(float(len(members)))))
        written = self._on_effects.get(block.effects)
        name = self._new(written.name if written else f"r_{grouping.name}")
        if unmodelled := next((each.term.unmodelled for each in members if each.term.unmodelled), None):
            scales = tuple(self._element(member.sd) for member in members)
            self._made.append(Assignment(name, Opaque(f"group effects with {unmodelled}", scales), self.span))
        elif written and written.call:
            self._made.append(_draw(name, written, written.call, shape))
        else:
            source = self._elements.get(first.sd) or self._elements.get(block.covariance)
            span = source[0][0].span if source else self.span
            self._made.append(Draw(name, self._effects_law(block), span, "", observed=False, shape=shape))
        self.effects[name.name] = block
        for place, member in enumerate(members, 1):
            column = () if len(members) == 1 else (Number(float(place)),)
            self._group_effects[member.sd] = Index(name, (codes, *column))

    def _effects_law(self, block: Block) -> Apply:
        zeros = Vector((Number(0.0),) * len(block.members))
        if block.covariance in self._elements:
            return op("multivariate_normal", mean=zeros, covariance=self._element(block.covariance))
        if len(block.members) == 1:
            return op("normal", mean=0, sd=self._sd(block.members[0].sd))
        sds = Vector(tuple(self._sd(member.sd) for member in block.members))
        if block.correlation is None:
            return op("normal", mean=0, sd=sds)
        factor = op("diag_pre_multiply", sds, op("cholesky", self._element(block.correlation)))
        return op("multivariate_normal", mean=zeros, covariance_factor=factor)

    def _terms(self, outcome: Outcome, part: str, predictor: Predictor) -> Iterator[Expr]:
        if predictor.intercept:
            yield self._element(Slot("Intercept", outcome.key, part))
        for _, run in groupby(predictor.regressors, lambda each: each.term):
            yield from self._products(outcome, part, list(run), predictor.centred)
        yield from map(self._column, predictor.offsets)
        for member in (member for block in self.regression.blocks for member in block.members):
            if member.outcome is outcome and member.sd.part == part and member.sd.regressor:
                yield self._times(self._group_effects[member.sd], member.sd.regressor)
        for special in predictor.specials:
            reads = tuple(element for slot in special.slots for _, element in self._elements.get(slot, ()))
            yield special.value(self._element) if special.value else Opaque(f"the term `{special.name}`", reads)

    def _products(self, outcome: Outcome, part: str, regressors: list[Regressor], centred: bool) -> Iterator[Expr]:
        """Those of one term. The columns of a factor that share a prior make one product of a matrix."""
        slots = [outcome.slot("b", part, each) for each in regressors]
        shifts = [each.mean if centred else 0.0 for each in regressors]
        found = [self._elements.get(slot) or [(None, self._element(slot))] for slot in slots]
        if len(regressors) > 1 and len({id(parameter) for each in found for parameter, _ in each}) == 1:
            yield op("matmul", stacked(regressors, shifts), Vector(tuple(each[0][1] for each in found)))
            return
        for regressor, shift, elements in zip(regressors, shifts, found, strict=True):
            yield from (self._times(element, regressor, shift) for _, element in elements)

    def _times(self, coefficient: Expr, regressor: Regressor, shift: float = 0.0) -> Expr:
        return op("*", coefficient, self._column(regressor, shift)) if regressor.term else coefficient

    def _column(self, regressor: Regressor, shift: float = 0.0) -> Expr:
        column = regressor.expr(shift)
        return self._unknown(column.name) if isinstance(column, Name) else column

    def _unknown(self, name: str, groups: Expr | None = None) -> Name:
        """A column with no values, or with `groups` an index."""
        if name not in self._data:
            bounds = (Number(1.0), groups) if groups else UNBOUNDED
            self._data[name] = Declaration(
                self._new(name).name, Kind.DATA, self.span, bounds=bounds, shape=(self.rows,), integer=bool(groups)
            )
        return Name(self._data[name].name)

    def _read(self, outcome: Outcome, expression: Expr) -> Expr:
        """With its names as the program has them."""

        def meaning(name: str) -> Expr:
            known = name in outcome.predictors or (outcome.likelihood and name in outcome.likelihood.others)
            return self._part(outcome, name) if known else self._unknown(name)

        return with_names(fold(expression, meaning))

    # Outcomes

    def _part(self, outcome: Outcome, part: str) -> Expr:
        """A parameter of the likelihood, or a non-linear one. It stays on its link's scale if it is a category's."""
        if (key := (outcome.key, part)) not in self._parts:
            self._parts[key] = Opaque("a formula that depends on itself")
            if part in outcome.predictors:
                self._parts[key] = self._predicted(outcome, part)
            elif part in outcome.given:
                self._parts[key] = self._read(outcome, outcome.given[part])
            else:
                slot = self.regression.parameter(outcome, part)
                self._parts[key] = self._sd(slot) if part == "sigma" else self._element(slot)
        return self._parts[key]

    def _predicted(self, outcome: Outcome, part: str) -> Name:
        predictor, likelihood = outcome.predictors[part], outcome.likelihood
        value = _sum(self._terms(outcome, part, predictor))
        value = self._read(outcome, predictor.expression) if predictor.expression else value
        in_categories = likelihood and (likelihood.categories or likelihood.thresholds)
        if likelihood and (part in likelihood.others or (part == MEAN and not in_categories)):
            link = outcome.link(part)
            value = likelihoods.inverse(link, value) if link in likelihoods.INVERSES else Opaque("the link", (value,))
        name = self._new("_".join(filter(None, (part or "mu", outcome.key))))
        self._made.append(Assignment(name, value, self.span))
        return name

    def _arguments(self, outcome: Outcome) -> dict[str, Expr]:
        likelihood, link = outcome.likelihood, outcome.link(MEAN)
        assert likelihood
        names = (*likelihood.others, *outcome.given)
        values = {"trials": Number(1.0)} | {name: self._part(outcome, name) for name in names}
        mean: Expr
        if likelihood.categories:
            parts = [
                self._part(outcome, part) for part in outcome.predictors if outcome.link(part) and part[:2] == "mu"
            ]
            known = outcome.categories == len(parts) + 1
            mean = likelihoods.category_chances(parts, self.rows) if known else Opaque("the number of categories")
        elif likelihood.thresholds and link in likelihoods.INVERSES:
            values |= {"predictor": self._part(outcome, MEAN), "thresholds": self._thresholds(outcome)}
            parts = [values[name] for name in ("predictor", "thresholds", "disc")]
            mean = likelihoods.ordinal_chances(likelihood.thresholds, link, *parts)
        else:
            mean = Opaque("the link") if likelihood.thresholds else self._part(outcome, MEAN)
        if exposure := values.get("exposure"):
            mean = op("*", mean, exposure)
            values |= {"shape": op("*", values["shape"], exposure)} if likelihood.dispersion == "shape" else {}
        if (error := values.get("se")) and "sigma" in values:
            values["sigma"] = error if values["sigma"] == Number(0.0) else op("hypot", values["sigma"], error)
        return values | {"mu": mean}

    def _thresholds(self, outcome: Outcome) -> Expr:
        if given := outcome.given.get("thresholds"):
            return self._read(outcome, given)
        elements = [self._element(slot) for slot in outcome.thresholds]
        if outcome.categories is None:
            return Opaque("the number of categories") if outcome.equidistant else elements[0]
        if outcome.equidistant:
            return op("+", elements[0], op("*", elements[1], op("arange", outcome.categories - 1)))
        if _is_cumulative(outcome) and tuple(outcome.thresholds) not in self.variables.values():
            in_order = reduce(lambda a, b: op("*", a, b), (op("<", a, b) for a, b in pairwise(elements)))
            self._made.append(Use(op("log", op("*", in_order, 1)), self.span, adds_density=True))
        return Vector(tuple(elements))

    def _law(self, outcome: Outcome) -> Expr:
        likelihood = outcome.likelihood
        if likelihood is None or not outcome.predictors:
            reads = tuple(self._part(outcome, part) for part in outcome.predictors)
            return Opaque("a family that is not known" if outcome.predictors else "the formula", reads)
        values = self._arguments(outcome)
        if outcome.unmodelled or not likelihood.law:
            return Opaque(outcome.unmodelled or "this family's likelihood", tuple(values.values()))
        law = likelihoods.filled(likelihood.law, values)
        usual = likelihood == likelihoods.LIKELIHOODS["cumulative"] and values["disc"] == Number(1.0)
        if usual and (name := _ORDINAL_LAWS.get(outcome.link(MEAN) or "")):
            law = op(name, predictor=values["predictor"], cutpoints=values["thresholds"])
        if values.keys() & {"lower", "upper"}:
            return op(TRUNCATED, law, values.get("lower", Blank()), values.get("upper", Blank()))
        return law

    def _observe(self, name: str, law: Expr, observed: Expr | None, *columns: int) -> Name:
        target = self._new(name) if name in self.variables or columns else Name(name)
        if not isinstance(law, Apply):
            self._made.append(Assignment(target, law, self.span))
            return target
        data = observed or Opaque(f"the values of `{name}`")
        rows = Vector((self.rows,))
        self._made.append(Draw(target, law, self.span, "", observed=True, batch=rows, data=data))
        return target

    def _censor(self, outcome: Outcome, law: Expr) -> None:
        """A term that turns the density of each censored row into the chance of lying beyond it."""
        if not (outcome.sides and isinstance(outcome.observed, Array) and isinstance(law, Apply)):
            return
        y = Array(f"the limits of {outcome.name}", outcome.observed.origin, outcome.observed.load)
        beyond = op(CHOOSE, op(">", outcome.sides, 0), op(LOG_CCDF, y, law), op(LOG_CDF, y, law))
        term = op(CHOOSE, op("==", outcome.sides, 0), 0, op("-", beyond, op(LOG_DENSITY, y, law)))
        self._made.append(Use(term, self.span, adds_density=True))

    def _observe_together(self, outcomes: tuple[Outcome, ...]) -> None:
        values = [self._arguments(outcome) for outcome in outcomes]
        means, sds = (
            op("stack", *(op("broadcast_to", each[key], Vector((self.rows,))) for each in values), axis=-1)
            for key in ("mu", "sigma")
        )
        factor = op("diag_pre_multiply", sds, op("cholesky", self._element(self.regression.residual_correlation)))
        law: Expr = op("multivariate_normal", mean=means, covariance_factor=factor)
        if "nu" in values[0]:
            law = op("multivariate_student_t", df=values[0]["nu"], location=means, covariance_factor=factor)
        if unmodelled := next((each.unmodelled for each in outcomes if each.unmodelled), None):
            law = Opaque(unmodelled, (law,))
        known = [each.observed for each in outcomes if isinstance(each.observed, Array)]
        observed = op("stack", *known, axis=-1) if len(known) == len(outcomes) else None
        together = self._observe(", ".join(each.name for each in outcomes), law, observed, len(outcomes))
        for place, outcome in enumerate(outcomes, 1):
            self._made.append(Assignment(Name(outcome.name), Index(together, (Blank(), Number(place))), self.span))

    def _new(self, name: str) -> Name:
        fresh, count = name, 1
        while fresh in self._taken:
            count += 1
            fresh = f"{name}#{count}"
        self._taken.add(fresh)
        return Name(fresh)


def _draw(name: Name, parameter: Parameter, call: Apply, shape: Expr) -> Draw:
    """The packages normalise a prior within its bounds."""
    call, bounds = call.with_each(with_names), parameter.bounds
    flat = call.function == "flat"
    if bounds != UNBOUNDED and not flat:
        ends = (
            Blank() if end == open_end else with_names(end) for end, open_end in zip(bounds, UNBOUNDED, strict=True)
        )
        call = op(TRUNCATED, call, *ends)
    return Draw(
        name,
        call,
        parameter.span,
        parameter.written,
        observed=False,
        shape=shape,
        bounds=bounds if flat else UNBOUNDED,
        dialect=parameter.dialect or "",
        quantity=parameter.quantity,
    )


def _is_cumulative(outcome: Outcome) -> bool:
    return bool(outcome.likelihood and outcome.likelihood.thresholds == "cumulative" and not outcome.equidistant)


def _sum(terms: Iterable[Expr]) -> Expr:
    """In halves, so that a long formula makes a shallow tree."""
    terms = list(terms)
    if len(terms) > 32:
        return op("+", _sum(terms[: len(terms) // 2]), _sum(terms[len(terms) // 2 :]))
    return reduce(lambda total, term: op("+", total, term), terms) if terms else Number(0.0)


def _target(statement: Statement) -> str | None:
    target = statement.target if isinstance(statement, Draw | Assignment) else None
    return target.name if isinstance(target, Name) else None


def _in_order(statements: list[Statement]) -> list[Statement]:
    """Each after those that it reads, as a prior may read one that is written later."""
    by_name: Mapping[str | None, Statement] = {_target(each): each for each in statements}
    ordered: list[Statement] = []
    seen: set[int] = set()

    def visit(statement: Statement) -> None:
        if id(statement) not in seen:
            seen.add(id(statement))
            value = statement.call if isinstance(statement, Draw) else getattr(statement, "value", Blank())
            for node in walk(value):
                if isinstance(node, Name | Latent) and node.name in by_name:
                    visit(by_name[node.name])
            ordered.append(statement)

    for statement in statements:
        visit(statement)
    return ordered
