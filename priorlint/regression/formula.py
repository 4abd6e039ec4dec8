"""Model formulas in the style of lme4, which every regression package shares."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from priorlint.graph import Apply, Expr, Index, Name, Number, Opaque, Text

MAX_INTERACTIONS = 500  # those of one product beyond this many are left out

Term = tuple[Expr, ...]  # its factors: `a:b` has two

_LOGICAL = ("center", "scale", "raw", "ordered", "intercept", "na.rm")
_FLAGS: dict[Expr, str] = {Number(1): "TRUE", Number(0): "FALSE"}
_BARS = ("|", "||")


class GroupEffects(NamedTuple):
    """`(1 + x | g)`. A nested `g/h` gives one of these for `g` and one for `g:h`."""

    group: str
    intercept: bool
    terms: tuple[Term, ...]
    correlated: bool  # False for `||`
    tie: str  # the `p` of brms's `(1 | p | g)`
    factors: Term  # those whose combinations are the groups
    options: tuple[tuple[str, Expr], ...] = ()  # of brms's `gr(g, by = arm)`
    nested: bool = False  # it comes from `g/h`


class Formula(NamedTuple):
    response: Expr | None
    intercept: bool
    terms: tuple[Term, ...]  # the population-level ones, with `*`, `/` and `^` written out
    groups: tuple[GroupEffects, ...]
    removed: tuple[Term, ...] = ()  # by a minus sign, which matters after a `.`


def read_formula(node: Expr) -> Formula:
    """From R's syntax tree of `y ~ terms`, `~ terms` or just the terms."""
    sides = node.args if isinstance(node, Apply) and node.function == "~" else (node,)
    intercept, terms, groups = True, dict[frozenset[Expr], Term](), list[GroupEffects]()
    removed: list[Term] = []
    for added, part in _summands(sides[-1]):
        if isinstance(part, Number):
            intercept = added == bool(part.value)
        elif isinstance(part, Apply) and part.function in _BARS:
            effects = _group_effects(part)
            groups = groups + effects if added else [group for group in groups if group not in effects]
        else:
            for term in _expanded(part):
                if added:
                    terms.setdefault(frozenset(term), term)
                else:
                    terms.pop(frozenset(term), None)
                    removed.append(term)
    response = sides[0] if len(sides) == 2 else None
    return Formula(response, intercept, tuple(terms.values()), tuple(groups), tuple(removed))


def label(term: Term) -> str:
    """The term's name, as in `x`, `a:b` or `scale(x)`."""
    return ":".join(map(_spelled, term))


def in_order(terms: Iterable[Term]) -> list[Term]:
    """As R's `terms` sorts them: main effects first, and each term's factors as they first appear."""
    terms = list(terms)
    places = {factor: place for place, factor in enumerate(dict.fromkeys(f for term in terms for f in term))}
    return sorted((tuple(sorted(term, key=places.__getitem__)) for term in terms), key=len)


def _summands(root: Expr) -> Iterator[tuple[bool, Expr]]:
    """Each with whether it is added or taken away."""
    pending = [(True, root)]
    while pending:
        added, node = pending.pop()
        match node:
            case Apply("+" | "(", parts):
                pending += [(added, part) for part in reversed(parts)]
            case Apply("-", (*kept, removed)):
                pending += [(not added, removed), *((added, part) for part in kept)]
            case _:
                yield added, node


def _expanded(node: Expr) -> list[Term]:
    match node:
        case Apply("+" | "-" | "("):
            return list(read_formula(node).terms)
        case Apply(":" | "%in%" | "*" | "/" as operator, (first, second)):
            left, right = _expanded(first), _expanded(second)
            if operator == "/":
                return left + _products([tuple(factor for term in left for factor in term)], right)
            return (left + right if operator == "*" else []) + _products(left, right)
        case Apply("^", (base, Number(order))):
            terms = single = _expanded(base)
            for _ in range(1, int(min(order, len(single)))):
                terms = list({frozenset(term): term for term in reversed(terms + _products(terms, single))}.values())
                terms.reverse()
            return terms
    return [(node,)]


def _products(left: list[Term], right: list[Term]) -> list[Term]:
    products = (tuple(dict.fromkeys(first + second)) for first in left for second in right)
    return [term for term, _ in zip(products, range(MAX_INTERACTIONS), strict=False)]


def _group_effects(bar: Apply) -> list[GroupEffects]:
    effects, grouping, tie, correlated = bar.args[0], bar.args[-1], "", bar.function == "|"
    if isinstance(effects, Apply) and effects.function == "|":
        tie, effects = _spelled(effects.args[-1]), effects.args[0]
    keywords: tuple[tuple[str, Expr], ...] = ()
    name = ""
    match grouping:
        case Apply("gr", (group, *_), keywords):
            options = dict(keywords)
            correlated = correlated and options.get("cor") not in (Number(0), Name("F"))
            grouping, tie = group, _spelled(options["id"]).strip("'") if "id" in options else tie
        case Apply("mm", members, keywords):
            keywords, name = (*keywords, ("members", grouping)), "mm" + "".join(map(_spelled, members))
    inner, nested = read_formula(effects), isinstance(grouping, Apply) and grouping.function == "/"
    return [
        GroupEffects(name or label(term), inner.intercept, inner.terms, correlated, tie, term, keywords, nested)
        for term in _expanded(grouping)
    ]


def _printed(value: float) -> str:
    """R writes a number in full unless its exponent form is shorter: 10000, but 1e+05."""
    if math.isinf(value):
        return "Inf" if value > 0 else "-Inf"
    digits, _, exponent = f"{value:.14e}".partition("e")
    short = f"{digits.rstrip('0').rstrip('.')}e{exponent}"
    full = f"{Decimal(short):f}"
    return full if len(full) <= len(short) else short


def _argument(key: str, node: Expr) -> str:
    """The tree has 1 and 0 for TRUE and FALSE."""
    return _FLAGS.get(node, _spelled(node)) if key in _LOGICAL else _spelled(node)


def _spelled(node: Expr) -> str:
    match node:
        case Name(text) | Opaque(text):
            return text
        case Number(value):
            return _printed(value)
        case Text(text):
            return f"'{text}'"
        case Index(base, indices):
            return f"{_spelled(base)}[{', '.join(map(_spelled, indices))}]"
        case Apply("$", (base, Text(member))):
            return f"{_spelled(base)}${member}"
        case Apply(function, args, keywords):
            parts = [*map(_spelled, args), *(f"{key}={_argument(key, value)}" for key, value in keywords)]
            if function == "{":
                return f"{{{''.join(parts)}}}"
            if function[:1].isalpha() or function == "(":
                return f"{function.strip('(')}({', '.join(parts)})"
            return function + parts[0] if len(parts) == 1 else (":" if function == ":" else f" {function} ").join(parts)
    return ""
