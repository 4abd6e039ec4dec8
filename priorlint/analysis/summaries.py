"""The means and sds of data that priors take as arguments, as in `normal(mean(log_y), 2 * sd(log_y))`."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from math import isfinite

from priorlint.errors import PriorError
from priorlint.graph import Apply, Expr, Number, children, names_in
from priorlint.graph.statements import (
    Assignment,
    Declaration,
    Jump,
    Loop,
    Program,
    Statement,
    expressions_of,
    variable_of,
)
from priorlint.workspace.data.values import FEWEST_ROWS

_FUNCTIONS = ("mean", "median", "sd", "variance")  # no output may show a `max(y)` or a `y[1]`
_STEPS = 20_000


def is_summary(node: Expr) -> bool:
    return isinstance(node, Apply) and node.function in _FUNCTIONS and len(children(node)) == 1


class Summaries:
    """They are asked for as the simplified copy has them, and computed on the exact program."""

    def __init__(self, program: Program, data: Mapping[str, Expr]) -> None:
        self._program, self._data = program, data
        self._exact: dict[Expr, list[tuple[Expr, int]]] = defaultdict(list)
        self._values: dict[Expr, Number | None] = {}

    def __bool__(self) -> bool:
        return bool(self._exact)

    def add(self, simplified: Expr, exact: Expr, position: int) -> None:
        self._exact[simplified].append((exact, position))

    def value(self, node: Expr) -> Number | None:
        if not is_summary(node):
            return None
        if node not in self._values:
            found = {self._computed(*each) for each in self._exact.get(node, ())}
            self._values[node] = found.pop() if len(found) == 1 else None
        return self._values[node]

    def _computed(self, node: Expr, position: int) -> Number | None:
        from priorlint.graph.building import constants
        from priorlint.graph.building.graph import Limits

        if (statements := self._behind(node, position)) is None:
            return None
        program = replace(self._program, statements=statements)
        with suppress(PriorError):
            if found := constants(program, self._data, (children(node)[0], node), Limits(steps=_STEPS)):
                rows, value = found
                if rows.size >= FEWEST_ROWS and value.size == 1 and isfinite(value.item()):
                    return Number(value.item())
        return None

    def _behind(self, node: Expr, position: int) -> list[Statement] | None:
        """The statements that make its data, or None if these may differ between the turns of a loop."""
        statements, needed = self._program.statements, set(names_in(node))
        loops = {each.serial: each.index for each in statements[position].context if isinstance(each, Loop)}
        if needed & set(loops.values()):
            return None
        makers: dict[str | None, list[int]] = defaultdict(list)
        for at, each in enumerate(statements):
            if isinstance(each, Assignment | Declaration):
                makers[each.name if isinstance(each, Declaration) else variable_of(each.target)].append(at)
        pending, chosen = list(needed), set()
        while pending:
            for at in makers[pending.pop()]:
                chosen.add(at)
                pending += (new := set(names_in(*expressions_of(statements[at]))) - needed)
                needed |= new
        serials = {each.serial for at in chosen for each in statements[at].context if isinstance(each, Loop)}
        jumps = (each for each in statements if isinstance(each, Jump) and each.kind != "reject")
        left = {each.serial for jump in jumps for each in jump.context if isinstance(each, Loop)}
        if self._program.ordered and serials & (loops.keys() | left):
            return None
        return [statements[at] for at in sorted(chosen) if at < position or not self._program.ordered]
