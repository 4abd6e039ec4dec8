"""Runs the rules on the models of one file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from priorlint.lint.facts import LISTS, Facts, Item, facts_of
from priorlint.lint.facts.joint import WholeModel
from priorlint.lint.facts.registry import Blame
from priorlint.lint.query import Scope, Unanswered
from priorlint.lint.query.values import TOO_CLOSE
from priorlint.lint.rule import Rule
from priorlint.lint.rulebook import Rulebook
from priorlint.lint.sieve import Sieve
from priorlint.lint.waivers import WaiverTracker, faults_in_entry
from priorlint.lint.wording import worded
from priorlint.model import Audit, Fault, Finding, Judged, Model, Parameter, Silenced
from priorlint.terms import Role, Status
from priorlint.workspace.source import Span

DRAWS_FOR_RULES = (500, 8_000)

_FAULTS = frozenset(Fault)
_ABOUT_DERIVED = _FAULTS | {"failed_expectations", "plausible_ranges"}
_ABSENT = Unanswered("this item has no such value")


class _Hit(NamedTuple):
    rule: Rule
    scope: Scope
    item: Item


class _ItemScope(dict[str, Any]):
    """An item's values in front of its parameter's facts."""

    def __init__(self, item: Item, names: Iterable[str], facts: Facts) -> None:
        super().__init__(dict.fromkeys(names, _ABSENT))
        self.update((name, value) for name, value in item.values.items() if value not in (None, ""))
        self.facts = facts

    def __missing__(self, name: str) -> Any:
        return self.facts[name]


def judge(models: Sequence[Model], rulebook: Rulebook) -> list[Audit]:
    """Models of one file are judged together, since one comment can stand at a prior that they share."""
    waivers_seen = WaiverTracker()
    if any(found.fault is Fault.UNREADABLE_MODEL for model in models for found in model.complaints):
        waivers_seen.excuse(waiver for model in models for waiver in model.waivers)
    judges = [_Judge(model, rulebook, waivers_seen) for model in models]
    for each in judges:
        each.judge_parameters()
    return [each.audit() for each in judges]


class _Judge:
    def __init__(self, model: Model, rulebook: Rulebook, waivers_seen: WaiverTracker) -> None:
        self.model = model
        self.rulebook = rulebook
        self.waivers_seen = waivers_seen
        self.whole = WholeModel(model)
        self.rules = rulebook.in_force(model.own_paths)
        self.about_whole = [rule for rule in self.rules if rule.each and LISTS[rule.each].whole]
        self.about_one = [rule for rule in self.rules if not (rule.each and LISTS[rule.each].whole)]
        self.decided: dict[str, None] = {}
        self.fired: dict[Span, list[Rule]] = {}  # by the place of the prior
        # Most parameters have no complaint, and so nothing for the rules that go through complaints.
        self.sieve = Sieve([rule for rule in self.about_one if rule.each not in _FAULTS])
        self.findings: list[Finding] = []
        self.silenced: list[Silenced] = []
        # Complaints about no single parameter go through the rules as those of a nameless one.
        self.nameless = Parameter(
            "", Span(model.path), complaints=model.complaints, waivers=model.waivers, status=Status.INVALID
        )

    def judge_parameters(self) -> None:
        self._record(self.nameless, self._findings(Facts(self.nameless, self.model)))
        for _, group in groupby(facts_of(self.model, self.whole), lambda facts: _written_once(facts.parameter)):
            elements = [(facts.parameter, self._findings(facts)) for facts in group]
            first = elements[0][0]
            self._record(first, _merged(elements) if first.element_of else elements[0][1])
            if first.alternatives:
                self._record(first, self._in_alternatives(first))
        for derived in self.derived:
            self._record(derived, self._findings(Facts(derived, self.model, (), self.whole), _ABOUT_DERIVED))
        if self.model.parameters:
            self._judge_together()
        if faults := self.whole.data_faults:
            misfitted = self.nameless._replace(complaints=faults)
            self._record(misfitted, self._findings(Facts(misfitted, self.model), {Fault.DATA_ERROR}))

    @cached_property
    def derived(self) -> list[Parameter]:
        return list(map(self.whole.as_parameter, self.model.derived))

    def _judge_together(self) -> None:
        """A finding about the whole model goes to the prior most to blame, unless a cause of it has its own."""
        found: dict[tuple[str, Span], tuple[_Hit, Parameter, list[Span]]] = {}
        for rule in self.about_whole:
            for hit in self._whole_hits(rule):
                blame = hit.item.blame() if hit.item.blame else Blame(None, (), {})
                parameter = blame.parameter or self.nameless
                span = blame.parameter.span if blame.parameter else hit.item.span
                item = Item(span, {**hit.item.values, **blame.values}, blame.related)
                scope = _ItemScope(item, LISTS[rule.each or ""].values, Facts(parameter, self.model))
                places = [hit.item.span, *(cause.span for cause in blame.causes)]
                found.setdefault((rule.id, span), (_Hit(rule, scope, item), parameter, places))
                self.fired.setdefault(hit.item.span, []).append(rule)
        for hit, parameter, places in found.values():
            others = (other for place in places for other in self.fired.get(place, ()))
            if any(_supersedes(other, hit.rule) for other in others):
                self.waivers_seen.excuse(waiver for waiver in parameter.waivers if waiver.rule == hit.rule.id)
            else:
                self._record(
                    parameter,
                    [worded(*hit, parameter._replace(name=parameter.element_of or parameter.name), self.model)],
                )

    def _whole_hits(self, rule: Rule) -> list[_Hit]:
        """A figure near its threshold is simulated again, with more draws."""
        listed, hits = LISTS[rule.each or ""], list[_Hit]()
        for draws in DRAWS_FOR_RULES:
            facts = Facts(self.nameless, self.model, (), self.whole, draws)
            scopes = [(_ItemScope(item, listed.values, facts), item) for item in listed.compute(facts)]
            verdicts = [rule.condition.evaluate(scope) for scope, _ in scopes]
            hits += [_Hit(rule, *each) for each, verdict in zip(scopes, verdicts, strict=True) if verdict is True]
            if any(isinstance(verdict, bool) for verdict in verdicts):
                self.decided[rule.id] = None
            if TOO_CLOSE not in verdicts:
                break
        return hits

    def audit(self) -> Audit:
        judged, obstacle = self.whole.coverage
        if judged is Judged.NOT_AS_A_WHOLE:
            untold = {rule.id for rule in self.about_whole}
            self.waivers_seen.excuse(
                each for one in self.model.parameters for each in one.waivers if each.rule in untold
            )
        for parameter in (self.nameless, *self.model.parameters, *self.derived):
            if parameter.waivers and (unused := tuple(self.waivers_seen.take_unused(parameter.waivers, self.rules))):
                plain = parameter._replace(name=parameter.element_of or parameter.name, complaints=unused)
                hits = [hit for hit in self._hits(Facts(plain, self.model)) if hit.rule.each == Fault.UNUSED_WAIVER]
                self._record(plain, [worded(*hit, plain, self.model) for hit in hits])
        findings, silenced, decided = tuple(self.findings), tuple(self.silenced), tuple(self.decided)
        uncompared = self.whole.uncompared if judged is Judged.WITH_DATA else ""
        return Audit(self.model, findings, silenced, judged, obstacle, decided, uncompared)

    def _findings(self, facts: Facts, lists: Collection[str] | None = None) -> list[Finding]:
        parameter = facts.parameter
        if (parameter.waivers or parameter.expectations) and (faults := [*faults_in_entry(parameter, self.rulebook)]):
            broken = parameter._replace(complaints=(*parameter.complaints, *faults), expectations=())
            facts = Facts(broken, self.model)
        hits = self._hits(facts, lists)
        if not hits and not parameter.waivers:
            return []
        self.fired.setdefault(parameter.span, []).extend(hit.rule for hit in hits)
        blocking = [hit for hit in hits if self.rulebook.blocks(hit.rule)] if parameter is not self.nameless else []
        if parameter.waivers:
            untold = parameter is not self.nameless and parameter.status in (Status.INVALID, Status.UNRESOLVED)
            fired = {hit.rule.id for hit in hits}
            self.waivers_seen.excuse(
                waiver for waiver in parameter.waivers if blocking or untold or waiver.rule in fired
            )
        return [worded(*hit, parameter, self.model) for hit in _unsuperseded(blocking or hits)]

    def _hits(self, facts: Facts, lists: Collection[str] | None = None) -> list[_Hit]:
        rules = self.about_one if facts.parameter.complaints else self.sieve.rules_for(facts)
        if facts.parameter.status is Status.INVALID:  # it has no facts to speak of, only what its reader said
            rules = [rule for rule in rules if rule.each in _FAULTS]
        if lists:
            rules = [rule for rule in rules if rule.each in lists]
        hits = []
        for rule in rules:
            if rule.each:
                listed = LISTS[rule.each]
                for item in listed.compute(facts):
                    if rule.condition.holds(scope := _ItemScope(item, listed.values, facts)) is True:
                        hits.append(_Hit(rule, scope, item))
            elif rule.condition.holds(facts) is True:
                hits.append(_Hit(rule, facts, Item(facts.parameter.span, {})))
        return hits

    def _in_alternatives(self, parameter: Parameter) -> Iterator[Finding]:
        for _, elements in groupby(parameter.alternatives, _written_once):
            alternative = next(elements)
            # A scale's alternative is a scale too, so it has to say what its prior is on.
            unmarked = parameter.quantity and not (alternative.role and alternative.role.is_scale)
            role = Role.RESIDUAL_SCALE if unmarked else alternative.role
            hits = self._hits(Facts(alternative._replace(role=role), self.model))
            for hit in _unsuperseded([hit for hit in hits if self.rulebook.blocks(hit.rule)]):
                finding = worded(*hit, alternative, self.model)
                message = f"{finding.message} (in the alternative `{alternative.element_of or alternative.name}`)"
                yield finding._replace(parameter=parameter.element_of or parameter.name, message=message)

    def _record(self, parameter: Parameter, findings: Iterable[Finding]) -> None:
        for finding in findings:
            if waiver := self.waivers_seen.waiver_for(finding, parameter, self.rulebook):
                self.silenced.append(Silenced(finding, "waiver", waiver.reason))
            else:
                self.findings.append(finding)


def _written_once(parameter: Parameter) -> object:
    """The same for the elements of one written prior."""
    return (parameter.element_of, parameter.span, parameter.entry) if parameter.element_of else id(parameter)


def _supersedes(one: Rule, other: Rule) -> bool:
    """Two rules that name each other both stand."""
    return any(map(other.answers_to, one.supersedes)) and not any(map(one.answers_to, other.supersedes))


def _unsuperseded(hits: list[_Hit]) -> list[_Hit]:
    if len(hits) < 2:
        return hits
    rules = {hit.rule.id: hit.rule for hit in hits}.values()

    quiet = {b.id for a in rules for b in rules if _supersedes(a, b)}
    return [hit for hit in hits if hit.rule.id not in quiet]


def _merged(elements: list[tuple[Parameter, list[Finding]]]) -> list[Finding]:
    """A finding that is the same for every element is reported once, under the plain name."""
    plain = elements[0][0].element_of or ""
    counts = Counter(key for _, findings in elements for key in {(f.rule, f.span, f.message) for f in findings})
    merged = []
    for position, (_, findings) in enumerate(elements):
        for finding in findings:
            if counts[finding.rule, finding.span, finding.message] < len(elements):
                merged.append(finding)
            elif position == 0:
                priors = dict.fromkeys(found[0].prior for _, found in elements)
                merged.append(finding._replace(parameter=plain, prior="; ".join(priors)))
    return merged
