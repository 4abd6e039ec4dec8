"""The lines that end every check: its verdict and its coverage."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from priorlint.numbers import counted, tally
from priorlint.render.findings.printable import one_line
from priorlint.terms import Severity

if TYPE_CHECKING:
    from priorlint.lint.result import Result

SHOWN_SKIPS = 3


def closing_lines(result: Result, written_baseline: str | None = None) -> list[str]:
    lines = [f"Skipped {path}: {reason}." for path, reason in result.skipped[:SHOWN_SKIPS]]
    if len(result.skipped) > SHOWN_SKIPS:
        lines.append(f"Skipped {len(result.skipped) - SHOWN_SKIPS} more.")
    for entry in result.stale:
        lines.append(f"Stale baseline entry: {entry.rule} for {entry.parameter or 'the model'} in {entry.path}.")
    if result.stale:
        lines.append("Run with --write-baseline to drop stale entries.")
    for path in result.outdated:
        lines.append(
            f"{path} does not say which finding each entry stands for; run with --write-baseline to update it."
        )
    if written_baseline:
        lines.append(f"Recorded {counted(result.summary.baselined, 'finding')} in {written_baseline}.")
    return [*map(one_line, lines), *outcome_lines(result)]


def outcome_lines(result: Result) -> list[str]:
    lines = []
    if result.audits:
        lines += [_verdict(result), _coverage(result)]
    elif not result.faults:
        looked = (
            f"found no model in {counted(len(result.looked_at), 'file')}" if result.looked_at else "no file to read"
        )
        lines.append(f"Nothing to check: {looked}. `priorlint init` starts a spec.")
    if result.faults:
        lines.append(f"{counted(len(result.faults), 'file')} could not be checked.")
    return lines


def _verdict(result: Result) -> str:
    levels, summary = Counter(finding.severity for finding in result.findings), result.summary
    found = ", ".join(counted(levels[level], level) for level in Severity if levels[level])
    quiet = tally({"waived": summary.waived, "in the baseline": summary.baselined})
    return (f"Found {found}" if found else "No findings") + (f" ({quiet})." if quiet else ".")


def _coverage(result: Result) -> str:
    summary = result.summary
    kinds = {
        "hierarchical": summary.hierarchical_unjudged,
        "unresolved": summary.unresolved,
        "invalid": summary.invalid,
    }
    reasons = tally(kinds)
    unjudged = f"{sum(kinds.values())} could not be judged{f' ({reasons})' if reasons else ''}"
    roleless = f"{summary.without_role} {'has' if summary.without_role == 1 else 'have'} no role"
    if summary.without_role:
        roleless += ", which the rules for scales and links need"
    read = f"Read {counted(summary.parameters, 'parameter')} in {counted(summary.files, 'file')}"
    return f"{read}: {unjudged}; {roleless}. {_models_judged(result)}"


def _models_judged(result: Result) -> str:
    summary = result.summary
    ways = {
        "with data": summary.models_with_data,
        "without data": summary.models_without_data,
        "not as a whole": summary.models_not_whole,
    }
    judged = f"Models judged: {tally(ways)}{_sole([audit.obstacle for audit in result.audits])}."
    if uncompared := [audit.uncompared for audit in result.audits if audit.uncompared]:
        judged += f" A conflict with the data could be missed in {len(uncompared)}{_sole(uncompared)}."
    return judged


def _sole(causes: list[str]) -> str:
    """With several causes, the report lists them."""
    cause, *others = set(filter(None, causes)) or {""}
    return f" ({one_line(cause)})" if cause and not others else ""
