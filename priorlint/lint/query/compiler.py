"""From a query's text to a closure."""

from __future__ import annotations

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

from priorlint.errors import PriorError, did_you_mean
from priorlint.graph import Number
from priorlint.graph.operations import ELEMENTWISE
from priorlint.graph.parsing import (
    COMPARISONS,
    MAX_DEPTH,
    OPERATORS,
    as_python,
    parse_python,
    real_number,
    shortened,
    too_deep,
)
from priorlint.lint.query import logic, measures
from priorlint.lint.query.measures import MEASURES, WORTHS, measuring
from priorlint.lint.query.values import VIEWS, Evaluator, Unanswered

_NUMERIC = ("abs", "sqrt", "log", "exp")
_FUNCTIONS = ("P", "finite", "known", *MEASURES, *WORTHS, *_NUMERIC)
_CONSTANTS = {"inf": math.inf, "true": True, "false": False}
_EVENT_FORMS = "write P(sd < 0.5), P(sd > 2) or P(0.5 < sd < 2)"


class Term(NamedTuple):
    """A quantity in a query, such as `mean(sd)`, whose value explains the query's answer."""

    text: str
    evaluate: Evaluator
    exists: Evaluator | None = None


class Query(NamedTuple):
    text: str
    evaluate: Evaluator
    holds: Evaluator  # True where `evaluate` is. It is quicker, since it does not tell false from unknown
    names: frozenset[str]  # the facts that it reads
    terms: tuple[Term, ...]
    digits: int  # the most significant figures in any number that `==` rounds to


def compile_query(text: str, *, rounding: bool = False, constants: Mapping[str, float] | None = None) -> Query:
    """With `rounding`, as in an `expect`, `==` against a written number holds when the value rounds to it."""
    return _compile(text, rounding, tuple((constants or {}).items()))


@lru_cache(maxsize=4096)
def _compile(text: str, rounding: bool, constants: tuple[tuple[str, float], ...]) -> Query:
    code = as_python(text)
    if re.search(r"(?<![<>=!])=(?!=)", re.sub(r"\"[^\"]*\"|'[^']*'", "", code)):
        raise PriorError(f"`{shortened(text)}` has a single `=`", "compare with `==`, and give arguments by position")
    if re.search(r"\d ?%", code):
        raise PriorError(f"`{shortened(text)}` has a percentage", "write a probability as a fraction: 0.05 for 5%")
    compiler = _Compiler(code, rounding, {**_CONSTANTS, **dict(constants)})
    evaluate = compiler.value(parse_python(code, text))
    holds = compiler.holds.get(evaluate, evaluate)
    return Query(text, evaluate, holds, frozenset(compiler.names), tuple(compiler.terms.values()), compiler.digits)


class _Compiler:
    def __init__(self, code: str, rounding: bool, constants: Mapping[str, float]) -> None:
        self.code = code.encode()
        self.rounding = rounding
        self.constants = constants
        self.names: set[str] = set()
        self.terms: dict[str, Term] = {}
        self.holds: dict[Evaluator, Evaluator] = {}  # for each `and` and `or`, its quicker form
        self.digits = 0
        self.depth = 0

    def text(self, node: ast.expr) -> str:
        return self.code[node.col_offset : node.end_col_offset].decode().replace("**", "^")

    def value(self, node: ast.expr) -> Evaluator:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise too_deep()
        evaluate = self._value(node)
        self.depth -= 1
        return evaluate

    def _value(self, node: ast.expr) -> Evaluator:
        if view := _view(node):
            raise PriorError(
                f"`{view}` is a distribution, not a number", f"ask something of it: median({view}) or P({view} < 0.5)"
            )
        match node:
            case ast.Constant(str() | bool() as constant):
                return lambda scope: constant
            case ast.Constant(int() | float() as literal):
                if not isinstance(number := real_number(literal), Number):
                    raise PriorError(number.reason)
                return _constant(number.value)
            case ast.Name(name) if name in self.constants:
                return _constant(self.constants[name])
            case ast.Name(name):
                self.names.add(name)
                return self._term(node, operator.itemgetter(name))
            case ast.BoolOp(connective, operands):
                return self._connective([self.value(item) for item in operands], isinstance(connective, ast.Or))
            case ast.UnaryOp(ast.Not(), operand):
                return logic.negation(self.value(operand))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return logic.unary(operator.neg if isinstance(sign, ast.USub) else operator.pos, self.value(operand))
            case ast.BinOp(left, kind, right) if type(kind) in OPERATORS:
                symbol = OPERATORS[type(kind)]
                return logic.binary(ELEMENTWISE[symbol], symbol, self.value(left), self.value(right))
            case ast.Compare():
                return self._chain(node)
            case ast.Call(ast.Name(function), arguments, []):
                return self._call(node, function, arguments)
        raise PriorError(
            f"`{shortened(self.text(node))}` is not part of the query language",
            "use comparisons, arithmetic and functions such as P, median and mean",
        )

    def _connective(self, operands: list[Evaluator], decisive: bool) -> Evaluator:
        evaluate, quicker = logic.connective(operands, decisive), [self.holds.get(each, each) for each in operands]
        self.holds[evaluate] = logic.some(quicker) if decisive else logic.every(quicker)
        return evaluate

    def _term(self, node: ast.expr, evaluate: Evaluator, exists: Evaluator | None = None) -> Evaluator:
        self.terms[self.text(node)] = Term(self.text(node), evaluate, exists)
        return evaluate

    def _chain(self, node: ast.Compare) -> Evaluator:
        compiled: dict[ast.expr, Evaluator] = {}  # the middle of `a < b < c` is compiled once

        def side(operand: ast.expr) -> Evaluator:
            return compiled.get(operand) or compiled.setdefault(operand, self.value(operand))

        sides = pairwise([node.left, *node.comparators])
        links = [self._comparison(a, kind, b, side) for kind, (a, b) in zip(node.ops, sides, strict=True)]
        return links[0] if len(links) == 1 else logic.connective(links, False)

    def _comparison(
        self, left: ast.expr, kind: ast.cmpop, right: ast.expr, side: Callable[[ast.expr], Evaluator]
    ) -> Evaluator:
        if isinstance(kind, ast.In | ast.NotIn) and isinstance(right, ast.Tuple | ast.List | ast.Set):
            if texts := _texts(right.elts):
                member = logic.among(side(left), texts)
            else:
                options = [logic.binary(operator.eq, "==", side(left), side(item)) for item in right.elts]
                member = logic.connective(options, True)
            return member if isinstance(kind, ast.In) else logic.negation(member)
        if isinstance(kind, ast.Eq) and not self.rounding and (texts := _texts([right])):
            return logic.among(side(left), texts)
        if type(kind) not in COMPARISONS:
            raise PriorError(
                "this comparison is not known", 'use <, <=, >, >=, ==, != or a list: link in ["log", "logit"]'
            )
        symbol = COMPARISONS[type(kind)]
        if self.rounding and symbol in ("==", "!="):
            for measured, written in ((left, right), (right, left)):
                if (unit := self._last_place(written)) is not None:
                    equal = logic.binary(_rounding_to(unit), symbol, side(measured), side(written))
                    return equal if symbol == "==" else logic.negation(equal)
        compare = (logic.plain if symbol in ("==", "!=") else logic.ordering)(ELEMENTWISE[symbol])
        return logic.binary(compare, symbol, side(left), side(right))

    def _last_place(self, node: ast.expr) -> float | None:
        """The value of a written number's last digit. None for 0 and for anything but a number."""
        match = re.fullmatch(r"[-+]? ?(\d*)\.?(\d*)(?:[eE]([-+]?\d{1,3}))?", self.text(node).replace("_", ""))
        if not match or not (figures := (match[1] + match[2]).lstrip("0")):
            return None
        self.digits = max(self.digits, len(figures))
        return float(f"1e{int(match[3] or 0) - len(match[2])}")

    def _call(self, node: ast.expr, function: str, arguments: list[ast.expr]) -> Evaluator:
        if function in WORTHS:
            return self._worth(node, function, arguments)
        if function in MEASURES:
            return self._measure(node, function, arguments)
        if function not in _FUNCTIONS:
            aliases = {"sd": "std", "variance": "var", "p": "P", "Pr": "P", "prob": "P", "E": "mean"}
            choices = f"the functions are {', '.join(_FUNCTIONS)}"
            hint = did_you_mean(aliases.get(function, function), _FUNCTIONS, choices)
            raise PriorError(f"there is no function `{function}`", hint)
        if len(arguments) != 1:
            raise PriorError(f"`{function}` takes one argument, not {len(arguments)}", _EVENT_FORMS * (function == "P"))
        (argument,) = arguments
        if function == "P":
            return self._term(node, self._probability(argument))
        if function == "known":
            subject = operator.itemgetter(view) if (view := _view(argument)) else self.value(argument)
            return lambda scope: type(subject(scope)) is not Unanswered
        operand = self.value(argument)
        if function == "finite":
            term = self.terms.get(self.text(argument))
            return (term and term.exists) or logic.unary(math.isfinite, operand)
        return logic.unary(ELEMENTWISE[function], operand)

    def _measure(self, node: ast.expr, function: str, arguments: list[ast.expr]) -> Evaluator:
        measure = MEASURES[function]
        if len(arguments) != measure.arity:
            raise PriorError(f"`{shortened(self.text(node))}` has the wrong arguments", f"write {measure.usage}")
        if not (view := _view(arguments[0])):
            raise self._no_view(arguments[0])
        values = [self.value(argument) for argument in arguments[1:]]
        exists = measure.exists and measuring(measure.exists, view, values, bool)
        return self._term(node, measuring(measure.compute, view, values), exists)

    def _worth(self, node: ast.expr, function: str, arguments: list[ast.expr]) -> Evaluator:
        if len(arguments) not in (1, 2):
            usage = f"write {function}(x), or {function}(x, 10) for normal observations with sd 10"
            raise PriorError(f"`{shortened(self.text(node))}` has the wrong arguments", usage)
        if not (view := _view(arguments[0])):
            raise self._no_view(arguments[0])
        return self._term(node, measures.worth(function, view, [self.value(each) for each in arguments[1:]]))

    def _probability(self, event: ast.expr) -> Evaluator:
        if not isinstance(event, ast.Compare):
            raise PriorError(f"`{shortened(self.text(event))}` is not a range of values", _EVENT_FORMS)
        sides = [event.left, *event.comparators]
        closed = [isinstance(kind, ast.LtE | ast.GtE) for kind in event.ops]
        if all(isinstance(kind, ast.Gt | ast.GtE) for kind in event.ops):
            sides.reverse()
            closed.reverse()
        elif not all(isinstance(kind, ast.Lt | ast.LtE) for kind in event.ops):
            fix = f"{_EVENT_FORMS}, and P(3 <= x <= 3) for one value of a count"
            raise PriorError(f"`{shortened(self.text(event))}` is not a range of values", fix)
        compute: Callable[..., float]
        match [_view(side) for side in sides]:
            case [str(view), None]:
                compute = measures.below
            case [None, str(view)]:
                compute = measures.above
            case [None, str(view), None]:
                compute = measures.between
            case [None, None] | [None, None, None]:
                raise self._no_view(sides[1] if len(sides) == 3 else event.left)
            case _:
                raise PriorError(f"`{shortened(self.text(event))}` is not a range of one view", _EVENT_FORMS)
        return measuring(partial(compute, closed=closed), view, [self.value(side) for side in sides if not _view(side)])

    def _no_view(self, node: ast.expr) -> PriorError:
        text = shortened(self.text(node))
        choices = f"use x (the parameter as written), {', '.join(VIEWS[1:])}, or the log or exp of one"
        return PriorError(f"`{text}` is not a view of the prior", did_you_mean(text.lower(), VIEWS, choices))


def _view(node: ast.expr, depth: int = 0) -> str | None:
    match node:
        case ast.Name(name) if name in VIEWS:
            return name
        case ast.Call(ast.Name("log" | "exp" as function), [argument], []) if depth < 4:
            inner = _view(argument, depth + 1)
            return inner and f"{function}({inner})"
    return None


def _texts(nodes: list[ast.expr]) -> frozenset[str] | None:
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    return frozenset(texts) if len(texts) == len(nodes) else None


def _constant(value: Any) -> Evaluator:
    return lambda scope: value


def _rounding_to(unit: float) -> Callable[[float, float], bool]:
    return lambda value, written: logic.rounds_to(value, written, unit)
