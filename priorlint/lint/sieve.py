"""Sets aside the rules that cannot fire for a kind of parameter, as those about scales cannot for a slope."""

from operator import attrgetter
from typing import Any

from priorlint.lint.facts import Facts
from priorlint.lint.rule import Rule

_TRAITS = (
    *("status", "family", "dialect", "role", "quantity", "link", "in_code", "default", "centred"),
    *("holds_intercept", "trial_baseline", "local_scale", "is_df"),
)
_SETTLED = (*_TRAITS, "is_scale", "between_groups")  # the facts that the traits decide
_kind_of = attrgetter(*_TRAITS)


class Sieve:
    def __init__(self, rules: list[Rule]) -> None:
        self._rules = rules
        self._seen: set[object] = set()
        self._kinds: dict[object, tuple[dict[str, Any], list[Rule]]] = {}

    def rules_for(self, facts: Facts) -> list[Rule]:
        """It fills in the facts that it knows. Sifting pays only for a kind that comes again."""
        if (kind := _kind_of(facts.parameter)) not in self._kinds:
            if kind not in self._seen:
                self._seen.add(kind)
                return self._rules
            settled = {name: facts[name] for name in _SETTLED}
            self._kinds[kind] = settled, [rule for rule in self._rules if rule.each or _may_hold(rule, settled)]
        settled, rules = self._kinds[kind]
        facts.update(settled)
        return rules


def _may_hold(rule: Rule, settled: dict[str, Any]) -> bool:
    try:
        return rule.condition.holds(settled) is True
    except KeyError:  # it needs a fact that differs within the kind
        return True
