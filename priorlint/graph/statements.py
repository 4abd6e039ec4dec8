"""The statements that every language is lowered to. A program means exactly what its source does, or says `Opaque`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from enum import StrEnum
from typing import Literal

from priorlint.graph import Apply, Expr, Index, Name, Number, Opaque, walk
from priorlint.graph.operations import TRUNCATED
from priorlint.immutable import immutable
from priorlint.terms import Link, Quantity
from priorlint.workspace.source import Span

UNBOUNDED: tuple[Expr, Expr] = (Number(-math.inf), Number(math.inf))


@immutable
class Loop:
    """Statements that follow each other are in one loop if their Loops have the same `serial`."""

    index: str
    first: Expr
    last: Expr  # Opaque where it is not known, as for a `while`
    serial: int = field(default=0, compare=False)
    condition: Expr | None = None  # of a `while`


@immutable
class Branch:
    """One arm of an `if`. Two statements in different arms of the same `choice` never both run."""

    choice: int
    taken: bool
    condition: Expr


Context = tuple[Loop | Branch, ...]
UNNAMED = "an item"  # the variable of a value that the code stores without a name, which is never listed


class Kind(StrEnum):
    DATA = "data"  # given from outside; a spec's `data` may hold its value
    PARAMETER = "parameter"
    DERIVED = "derived"  # gets its value from assignments


@immutable
class Declaration:
    name: str
    kind: Kind
    span: Span
    written: str = ""
    bounds: tuple[Expr, Expr] = UNBOUNDED
    shape: tuple[Expr, ...] = ()  # empty for a scalar
    structure: str | None = None  # a constraint that ties elements together: simplex, ordered, cov_matrix...
    integer: bool = False
    context: Context = ()


@immutable
class Assignment:
    """`target = value`. A link on the left, as in `logit(p) <- eta`, is lowered to its inverse on the right."""

    target: Expr  # a Name, or an Index of one
    value: Expr
    span: Span
    context: Context = ()
    generated: bool = False  # computed after the fit, as in generated quantities: a use, but no part of the model
    default_argument: bool = False  # the default value of a function's argument


@immutable
class Outcome:
    """What a distribution that is no prior family (Bernoulli, Poisson, a GLM form) says of its predictor."""

    mean: Expr
    link: Link | None = None  # set when `mean` is already on that link's scale, as in bernoulli_logit
    probability: bool = False  # the mean is a probability


@immutable
class Draw:
    """`target ~ call`, with the call under the dialect's own name and keywords, and truncation wrapped around it."""

    target: Expr
    call: Apply
    span: Span  # of the call
    written: str
    context: Context = ()
    observed: bool | None = None  # None leaves it to the declarations (Stan) or to the graph (BUGS)
    outcome: Outcome | None = None
    discrete: bool = False
    name: str | None = None  # what users call it, where the target had to be renamed
    scalar: bool | None = None  # whether it has one element, where no declaration says
    spread: tuple[Expr, Quantity] | None = None  # for a distribution that dialects/ has no row for
    smooths: bool = False  # the distribution itself centres each element on its neighbours
    censored: bool = False  # the data may say only that an element lies beyond a limit

    # What a declaration would say, in a language that has none. With no shape it takes that of its arguments.
    shape: Expr | None = None  # the list of all its sizes
    batch: Expr | None = None  # sizes to broadcast with, less those of one variate, as plates give them
    bounds: tuple[Expr, Expr] = UNBOUNDED  # unlike a truncation they leave the density as it is
    structure: str | None = None
    data: Expr | None = None  # the observed values, where the target is only a name for them

    dialect: str | None = None  # in place of the program's. Empty for a spec's named forms
    quantity: Quantity | None = None  # what the target is, for a call such as `pc_sd` that is about another quantity

    def with_each(self, change: Callable[[Expr], Expr]) -> Draw:
        """The same draw, with its target and each argument changed."""
        return replace(
            self,
            target=change(self.target),
            call=self.call.with_each(change),
            outcome=self.outcome and replace(self.outcome, mean=change(self.outcome.mean)),
            spread=self.spread and (change(self.spread[0]), self.spread[1]),
            shape=self.shape and change(self.shape),
            batch=self.batch and change(self.batch),
            bounds=self.bounds if self.bounds is UNBOUNDED else (change(self.bounds[0]), change(self.bounds[1])),
            data=self.data and change(self.data),
        )


@immutable
class Use:
    """Any other statement, kept for the names that it reads."""

    value: Expr
    span: Span
    context: Context = ()
    adds_density: bool = False  # `target +=`, `jacobian +=`, a Potential, a factor: the sum of `value` is added
    may_draw: bool = False  # it may be a prior even if it reads data, as a function with draws in it may


@immutable
class Jump:
    kind: Literal["break", "continue", "return", "reject"]
    span: Span
    context: Context = ()
    value: Expr | None = None


Statement = Declaration | Assignment | Draw | Use | Jump


@immutable
class Function:
    """A user's own. It sees only its arguments, and an Apply of its key in `Program.functions` calls it."""

    arguments: tuple[str, ...]
    statements: tuple[Statement, ...]


@immutable
class Program:
    path: str
    name: str
    language: str
    dialect: str
    statements: Sequence[Statement]
    ordered: bool = True  # statements run from top to bottom; False in BUGS, where they only declare a graph
    draws_add: bool = False  # Stan: a draw adds a term to the density, and declarations define the parameters
    complete: bool = True  # every use of every name is among the statements, so an unused parameter is provable
    unread: frozenset[str] = frozenset()  # otherwise, the draws that are known to have no other use
    unread_values: tuple[tuple[str, Span], ...] = ()  # and the arguments and constants that nothing reads
    spans: tuple[Span, ...] = ()  # of whole statements as written, which may begin lines above their call
    functions: Mapping[str, Function] = field(default_factory=dict, compare=False)
    only_priors: bool = False  # for a package, which puts each to its usual use
    fitted: bool = True  # False where the parameters only receive the draws of another fit
    in_code: bool = True  # False for a spec, whose calls may also take the named forms


def variable_of(target: Expr) -> str | None:
    """The name that a target is, or is an element of."""
    while isinstance(target, Index):
        target = target.base
    return target.name if isinstance(target, Name) else None


def expressions_of(statement: Statement, *, target: bool = True) -> Iterator[Expr]:
    """All that it holds, and what decides whether it runs. Without its target, it keeps that one's indices."""
    for each in statement.context:
        yield from filter(
            None, (each.first, each.last, each.condition) if isinstance(each, Loop) else (each.condition,)
        )
    if isinstance(statement, Declaration):
        yield from (*statement.shape, *statement.bounds)
    elif isinstance(statement, Draw):
        yield from filter(None, (statement.call, statement.shape, statement.batch, statement.data, *statement.bounds))
    elif statement.value:
        yield statement.value
    if not isinstance(statement, Declaration | Use | Jump):
        left = statement.target
        while not target and isinstance(left, Index):
            yield from left.indices
            left = left.base
        if target or not isinstance(left, Name):
            yield left


def are_exclusive(first: Context, second: Context) -> bool:
    """Whether they stand in different arms of one `if`, or of two with the same condition."""
    return any(
        one.taken != other.taken and (one.choice == other.choice or _is_same_test(one.condition, other.condition))
        for one in first
        if isinstance(one, Branch)
        for other in second
        if isinstance(other, Branch)
    )


def _is_same_test(one: Expr, other: Expr) -> bool:
    return one == other and not any(isinstance(node, Opaque | Index) for node in walk(one))


def as_written(name: str) -> str:
    """A variable that is given a new value becomes `name#2`, so that each name has one meaning."""
    return name.partition("#")[0]


def untruncated(call: Apply) -> Apply:
    inner = call.args[0] if call.function == TRUNCATED and call.args else call
    return inner if isinstance(inner, Apply) else call
