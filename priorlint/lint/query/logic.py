"""Arithmetic and comparisons that pass an unknown on, and SQL's three-valued logic."""

import math
from collections.abc import Callable
from itertools import product
from typing import Any

from priorlint.lint.query.values import TOO_CLOSE, Evaluator, Scope, Unanswered, Value
from priorlint.numbers import Estimate

_ROUNDING = 1e-14
_UNDEFINED = Unanswered("a value in it is undefined")


def connective(operands: list[Evaluator], decisive: bool) -> Evaluator:
    """`or` when `decisive` is True, `and` when it is False."""

    def evaluate(scope: Scope) -> Value:
        result: Value = not decisive
        for operand in operands:
            value = operand(scope)
            if value is decisive:
                return bool(value)
            if type(value) is not bool and type(result) is bool:
                result = value if type(value) is Unanswered else not_a_condition(value)
        return result

    return evaluate


def every(operands: list[Evaluator]) -> Evaluator:
    def evaluate(scope: Scope) -> Value:
        for operand in operands:  # noqa: SIM110, a generator here costs a tenth of a large run
            if operand(scope) is not True:
                return False
        return True

    return evaluate


def some(operands: list[Evaluator]) -> Evaluator:
    def evaluate(scope: Scope) -> Value:
        for operand in operands:  # noqa: SIM110
            if operand(scope) is True:
                return True
        return False

    return evaluate


def among(subject: Evaluator, texts: frozenset[str]) -> Evaluator:
    """`role in ["intercept", "coefficient"]` or `role == "intercept"`, with which most rules begin."""

    def evaluate(scope: Scope) -> Value:
        value = subject(scope)
        if type(value) is Unanswered:
            return value
        return value in texts if value == value else _UNDEFINED

    return evaluate


def not_a_condition(value: Value) -> Unanswered:
    return Unanswered(f"`{value}` is neither true nor false")


def negation(operand: Evaluator) -> Evaluator:
    def evaluate(scope: Scope) -> Value:
        value = operand(scope)
        return not value if type(value) is bool else value if type(value) is Unanswered else not_a_condition(value)

    return evaluate


def unary(function: Callable[[Any], Value], operand: Evaluator) -> Evaluator:
    def evaluate(scope: Scope) -> Value:
        value = operand(scope)
        if type(value) is Unanswered:
            return value
        try:
            return _uncertain(function, value) if type(value) is Estimate else function(value)
        except (ArithmeticError, TypeError, ValueError):
            return Unanswered(f"{function.__name__}({value}) is not a real number")

    return evaluate


def binary(function: Callable[[Any, Any], Value], symbol: str, left: Evaluator, right: Evaluator) -> Evaluator:
    def evaluate(scope: Scope) -> Value:
        a = left(scope)
        if type(a) is Unanswered:
            return a
        b = right(scope)
        if type(b) is Unanswered:
            return b
        if a != a or b != b:
            return _UNDEFINED
        try:
            return _uncertain(function, a, b) if type(a) is Estimate or type(b) is Estimate else function(a, b)
        except (ArithmeticError, TypeError, ValueError):
            return Unanswered(f"{a} {symbol} {b} has no answer")

    return evaluate


def _uncertain(function: Callable[..., Value], *operands: Any) -> Value:
    """A comparison of simulated figures has an answer only if three standard errors would not change it."""
    result = function(*operands)
    ranges = (
        (each - 3 * each.error, each + 3 * each.error) if type(each) is Estimate else (each,) for each in operands
    )
    try:
        corners: list[Any] = [function(*corner) for corner in product(*ranges)]
    except (ArithmeticError, ValueError):
        return TOO_CLOSE
    if isinstance(result, float):
        return Estimate(result, max(abs(corner - result) for corner in corners) / 3 if math.isfinite(result) else 0.0)
    return result if all(corner == result for corner in corners) else TOO_CLOSE


def ordering(compare: Callable[[Any, Any], Value]) -> Callable[[Any, Any], Value]:
    """Numbers that differ only by rounding are tied, so a prior that is set exactly at a limit does not pass it."""
    return lambda a, b: bool(compare(a, a if math.isclose(a, b, rel_tol=_ROUNDING) else b))


def plain(compare: Callable[[Any, Any], Value]) -> Callable[[Any, Any], bool]:
    """A comparison of numpy's floats gives numpy's own truth, which is not `True`."""
    return lambda a, b: bool(compare(a, b))


def rounds_to(value: float, written: float, unit: float) -> bool:
    """Whether `value`, given to the nearest `unit`, is `written`. A tie may round either way."""
    return bool(abs(value - written) <= unit / 2 + 4 * math.ulp(written))
