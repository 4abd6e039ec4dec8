"""Sets aside the rules that cannot fire for a kind of parameter, as those about scales cannot for a slope."""

from operator import attrgetter
from typing import Any

from priorlint.lint.facts import Facts
from priorlint.lint.query.logic import given
from priorlint.lint.query.values import Evaluator
from priorlint.lint.rule import Rule

_TRAITS = (
    *("status", "family", "dialect", "role", "quantity", "link", "in_code", "default", "centred"),
    *("holds_intercept", "trial_baseline", "local_scale", "is_df"),
)
_SETTLED = (*_TRAITS, "is_scale", "between_groups")  # the facts that the traits decide
_kind_of = attrgetter(*_TRAITS)

Tests = list[tuple[Rule, Evaluator]]  # each rule, with what is still to be asked of its condition


def whole_tests(rules: list[Rule]) -> Tests:
    return [(rule, rule.condition.holds) for rule in rules]


class Sieve:
    def __init__(self, rules: list[Rule]) -> None:
        self._tests = whole_tests(rules)
        self._seen: set[object] = set()
        self._kinds: dict[object, tuple[dict[str, Any], Tests]] = {}

    def tests_for(self, facts: Facts) -> Tests:
        """It fills in the facts that it knows. Sifting pays only for a kind that comes again."""
        if (kind := _kind_of(facts.parameter)) not in self._kinds:
            if kind not in self._seen:
                self._seen.add(kind)
                return self._tests
            settled = {name: facts[name] for name in (*_SETTLED, *(() if facts["is_scale"] else ("sd",)))}
            left = ((rule, test, test if rule.each else given(test, settled)) for rule, test in self._tests)
            self._kinds[kind] = settled, [(rule, test if rest is True else rest) for rule, test, rest in left if rest]
        settled, tests = self._kinds[kind]
        facts.update(settled)
        return tests
