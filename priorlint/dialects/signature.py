"""What can be said of a call whose arguments are not all known."""

import math
from collections.abc import Callable
from typing import NamedTuple

from priorlint.dialects.ambiguity_messages import contrast, despite_values
from priorlint.dialects.arguments import check_within, reject_non_number
from priorlint.dialects.errors import Alternative, AmbiguousPrior, UnknownFamily, Unreadable
from priorlint.dialects.evaluation import evaluate
from priorlint.dialects.matching import Binding
from priorlint.dialects.mixtures import as_call, components, normalised
from priorlint.dialects.statement import Statement, analyse
from priorlint.dialects.tables import table_of
from priorlint.errors import PriorError
from priorlint.families import CUSTOM, FAMILIES, MIXTURE
from priorlint.families.family import REAL, UNIT, Interval
from priorlint.families.likelihoods import CENSORED, INFLATED
from priorlint.graph import Apply, Expr, Number, Vector, walk
from priorlint.terms import Link, Quantity


class Signature(NamedTuple):
    family: str
    support: Interval  # open on a side that is not known
    location: Expr | None
    spread: tuple[Expr, Quantity] | None  # a covariance matrix is a variance, and its Cholesky factor an sd
    domains: tuple[tuple[Expr, Interval], ...]  # for the arguments that cannot be just any number
    log_scale: bool = False  # the location and the spread are those of log(x)
    multivariate: bool = False
    correlation: bool = False  # x is a correlation matrix, or its factor
    needs_dimension: bool = False  # the call has no argument for it, and takes the keyword `dimension`
    quantity: Quantity | None = None  # what x is by the call's definition
    needs_quantity: bool = False  # as a Reading's, as far as the known arguments tell
    discrete: bool = False
    predictor: Expr | None = None  # the location, or else the argument that is the mean or its link
    link: Link | None = None  # set where the predictor is on that link's scale already, as in bernoulli_logit
    probability: bool = False  # the predictor is a probability, or a probability's link
    smooths: bool = False  # it centres each element on its neighbours, as a random walk does
    given: tuple[tuple[str, Expr], ...] = ()  # the arguments, by the family's own keys
    zeros: Expr | None = None  # the chance of an extra 0, or of none

    def argument(self, key: str) -> Expr | None:
        return next((node for own, node in self.given if own == key), None)


def describe(call: Apply, dialect: str | None, in_code: bool = False, *, likelihoods: bool = False) -> Signature:
    """Raises as `read` does, for the name, the arguments' places and the values that are known.

    With `likelihoods` it also knows the families that `read` does not, and leaves their values unchecked.
    """
    try:
        return _described(call, dialect, in_code, likelihoods)
    except Unreadable as error:
        raise (UnknownFamily if in_code else PriorError)(error.cause, error.fix) from None


def _described(call: Apply, dialect: str | None, in_code: bool, likelihoods: bool) -> Signature:
    statement = analyse(call, table_of(dialect), in_code=in_code, likelihoods=likelihoods)
    binding = agreed(statement, dialect)
    family = binding.family
    given = statement.given(binding)
    if family in (CENSORED, INFLATED):
        return _described(as_call(given["prior"]), dialect, in_code, likelihoods)
    if family is MIXTURE:
        return _mixture(statement, binding, lambda part: _described(part, dialect, in_code, likelihoods), in_code)
    extras = {key: given.pop(key) for key, _ in binding.extras}
    discrete, predictor = bool(family.law and family.law.discrete), family.predictor_of(binding.form)
    unmoved = extras.get("shift", Number(0.0)) == Number(0.0) and extras.get("stretch", Number(1.0)) == Number(1.0)
    direct = unmoved and not binding.on and all(step.kind in ("cut", "fold") for step in statement.steps)
    spreads = [(given[key], quantity) for key, quantity in family.spreads.items() if key in given]
    known = (node.value if isinstance(node := given.get(key), Number) else math.nan for key in family.keys)
    return Signature(
        family.name,
        _support(statement, binding, given | extras) if direct or binding.on else REAL,
        given.get(family.location) if direct and family.location else None,
        spreads[0] if direct and spreads else None,
        tuple(
            (node, domain)
            for key, node in given.items()
            if (domain := family.domain(key)) != REAL and family.ranks.get(key) != 2 and family is not CUSTOM
        ),
        log_scale=family.predictors.get(family.location or "") is Link.LOG,
        multivariate=family.multivariate,
        correlation=family.matrix and not family.marginals,
        needs_dimension=family.multivariate and "dimension" not in given | extras,
        quantity=binding.quantity,
        needs_quantity=bool(family.needs_quantity and not binding.on and family.needs_quantity(*known)),
        discrete=discrete,
        predictor=given[predictor] if predictor and (direct or discrete) else None,
        link=family.predictors.get(predictor or ""),
        probability=family.probability and predictor is not None,
        smooths=family.smooths,
        given=tuple(given.items()),
        zeros=next((extras[key] for key in ("gate", "not_gate", "hurdle", "not_hurdle") if key in extras), None),
    )


def _mixture(
    statement: Statement, binding: Binding, described: Callable[[Apply], Signature], in_code: bool
) -> Signature:
    weights: tuple[Expr, ...] = ()
    priors = statement.given(binding).get("priors")
    if in_code and isinstance(priors, Apply):
        return described(priors)._replace(family=MIXTURE.name, needs_quantity=False)
    if in_code and isinstance(priors, Vector) and priors.items:
        calls = tuple(map(as_call, priors.items))
    else:
        weights, calls = zip(*components(statement, binding), strict=True)
        if all(isinstance(weight, Number) for weight in weights):
            normalised(list(weights))
    parts = [described(part) for part in calls]
    support = min(part.support[0] for part in parts), max(part.support[1] for part in parts)
    domains = (*(each for part in parts for each in part.domains), *((weight, UNIT) for weight in weights))
    return Signature(MIXTURE.name, support, None, None, domains, discrete=all(part.discrete for part in parts))


def accepts(call: Apply, dialect: str) -> bool:
    """Whether code in the dialect can hold this call, going by its name and the places of its arguments."""
    try:
        analyse(call, table_of(dialect), in_code=True, likelihoods=True)
    except PriorError:
        return False
    return True


def agreed(statement: Statement, dialect: str | None) -> Binding:
    valid, errors = [], []
    for binding in statement.bindings:
        try:
            _check_known_values(statement, binding)
        except PriorError as error:
            errors.append((binding, error))
        else:
            valid.append(binding)
    if not valid:
        raise errors[0][1]
    others = despite_values(statement, valid[0], errors)
    if others or (len(valid) > 1 and not _read_alike(statement, valid)):
        everyone = statement.bindings if others else valid
        described = ((binding.users, *contrast(statement, binding, everyone)) for binding in valid)
        readings = tuple(Alternative(meaning, users, call, None) for users, meaning, call in described)
        raise AmbiguousPrior(readings + others, has_dialect=bool(dialect))
    return valid[0]


def _read_alike(statement: Statement, bindings: list[Binding]) -> bool:
    """As `normal(mu, 1)` is. Each argument that is not known stands at a value of its own, fit for any place."""
    arguments = tuple(
        node if all(isinstance(part, Number | Vector) for part in walk(node)) else Number(1 / (math.pi + i))
        for i, node in enumerate(statement.arguments)
    )
    pinned = statement._replace(arguments=arguments, steps=())
    try:
        first, *rest = (evaluate(pinned, binding, in_code=False) for binding in bindings)
    except PriorError:
        return False
    return all(a.agrees_with(b) for other in rest for (_, a), (_, b) in zip(first, other, strict=False))


def _check_known_values(statement: Statement, binding: Binding) -> None:
    family = binding.family
    if family in (MIXTURE, CUSTOM) or family.name not in FAMILIES:
        return
    for key, source in zip(binding.form.keys, binding.sources, strict=True):
        node, label = statement.argument(source), f"the {family.label(key)}"
        for item in node.items if isinstance(node, Vector) else (node,):
            reject_non_number(item, label)
            if isinstance(item, Number) and family.ranks.get(key) != 2:
                check_within(item.value, family.domain(key), label, binding.usage or "correct the value")


def _support(statement: Statement, binding: Binding, nodes: dict[str, Expr]) -> Interval:
    def known(node: object, otherwise: float) -> float:
        return node.value if isinstance(node, Number) else node if isinstance(node, float) else otherwise

    if binding.on:
        return 0.0, math.inf
    family = binding.family
    start, end = (nodes.get(each) if isinstance(each, str) else each for each in family.support)
    least = family.domain(family.support[0])[0] if isinstance(family.support[0], str) else -math.inf
    lowers = [known(start, least), known(nodes.get("low"), -math.inf)]
    uppers = [known(end, math.inf), known(nodes.get("high"), math.inf)]
    for step in statement.steps:
        if step.kind == "fold":
            lowers, uppers = [0.0], [math.inf]
        else:
            lowers.append(known(step.first, -math.inf))
            uppers.append(known(step.second, math.inf))
    return max(lowers), min(uppers)
