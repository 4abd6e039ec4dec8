"""The report's opening: the verdict, the problems, what was not judged, and the contents."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import PurePath

from priorlint.families.text import series
from priorlint.lint.grouping import FindingGroup, group_findings
from priorlint.model import Fault, Finding
from priorlint.numbers import counted
from priorlint.render.findings.concise import worst_first
from priorlint.render.report.layout import Aside, Badge, Code, Jump, Message, Phrase, joined, sentence
from priorlint.render.report.outline import MOST_NAMED, MOST_PRIORS, Outline, Use, linked
from priorlint.render.report.record import Chapter, Entry, Record, gravity, serious
from priorlint.render.report.silences import Silences
from priorlint.terms import Severity, Status

_MOST_PLACES, _MOST_CAUSES = 2, 4
_LONGEST_CODE = 110
_UNJUDGED = {
    Status.INVALID: "Invalid or ambiguous",
    Status.UNRESOLVED: "Not fully known from the code",
    Status.HIERARCHICAL: "Hierarchical, and so set by other parameters",
    Status.RESOLVED: "Fixed, custom or without a distribution to judge",
}


def levels(findings: Iterable[Finding]) -> dict[Severity, str]:
    """Such as "2 errors", worst first."""
    counts = Counter(finding.severity for finding in findings)
    return {level: counted(counts[level], level) for level in Severity if counts[level]}


def verdict(record: Record) -> tuple[str, str]:
    """The worst level, and a sentence."""
    summary = record.result.summary
    if worst := levels(serious(record.findings)):
        found = series(worst.values())
        return next(iter(worst)), f"{found} {'needs' if found in ('1 error', '1 warning') else 'need'} attention."
    if not summary.parameters:
        return "note", "No priors were found, so nothing was checked."
    gaps = {"prior": sum(not entry.judged for entry in record.entries), "model": len(record.unread)}
    if missed := [counted(count, noun) for noun, count in gaps.items() if count]:
        return "note", f"No errors or warnings, but {series(missed)} could not be judged."
    return "clean", "No errors or warnings" + (", apart from those silenced." if record.result.silenced else ".")


def coverage(record: Record, quiet: Silences) -> Phrase:
    summary = record.result.summary
    judged = sum(entry.judged for entry in record.entries)
    notes = sum(finding.severity is Severity.NOTE for finding in record.findings)
    text = f"{counted(summary.parameters, 'parameter')} read from {counted(summary.files, 'file')}; {judged:,} judged"
    text += f", with {counted(notes, 'note')}. " if notes else ". "
    if summary.without_role:
        verb = "has" if summary.without_role == 1 else "have"
        text += f"{summary.without_role:,} {verb} no known role, which the checks for scales and links need. "
    return text, Jump(f"Silenced: {quiet.ways}." if quiet.ways else "Nothing was silenced.", "silenced")


def problems(outline: Outline) -> list[Phrase]:
    """The errors and warnings, each said once, worst first."""
    places: dict[object, list[tuple[Chapter, Use | None]]] = defaultdict(list)
    for chapter, uses in outline.uses.items():
        for use in uses:
            for finding in use.entry.findings:
                places[finding.as_shown].append((chapter, use))
        for finding in chapter.findings:
            places[finding.as_shown].append((chapter, None))

    def line(group: FindingGroup) -> Phrase:
        first, count = group.first, len(group.findings)
        found = [place for finding in group.findings for place in places[finding.as_shown]]
        chapter, use = found[0]
        subject = outline.mention([use]) if use else linked(chapter.place, outline.anchors.get(chapter))
        where = f"Line {first.line}" if first.path == chapter.path else f"{first.path}, line {first.line}"
        code = _code(first, chapter, use, outline.record)
        models = len({chapter for chapter, _ in found})
        spread = (f"{count:,} times" if count > 1 else "Once") + f" in {counted(models, 'model')}" * outline.several
        files = {finding.path: finding.line for finding in reversed(group.findings) if finding.path != first.path}
        others = [f"{PurePath(path).name}:{line}" for path, line in sorted(files.items())[:_MOST_PLACES]]
        others += [counted(len(files) - _MOST_PLACES, "other file")] * (len(files) > _MOST_PLACES)
        return (
            (Badge(first.severity, first.severity), " ", subject, ": ", sentence(first.message)),
            Aside((where, (": ", Code(code)) if code else "", " · ", first.rule)),
            Aside(spread + (f", also in {series(others)}" if others else "")) if count > 1 or models > 1 else "",
        )

    # These lines give no help and no prior, so findings that differ only in those would read the same.
    groups = group_findings(finding._replace(prior="", help="") for finding in serious(outline.record.findings))
    shown = groups if outline.full else groups[:MOST_PRIORS]
    rest = len(groups) - len(shown)
    return [*map(line, shown), *[Message(f"and {rest:,} more, which `--full` gives")] * bool(rest)]


def _code(finding: Finding, chapter: Chapter, use: Use | None, record: Record) -> str:
    """The finding's line without its comment or, of a long line, the part that is meant. Never a line of data."""
    span, lines = finding.span, record.lines(finding.path)
    is_code = use or finding.path in map(record.path, chapter.model.own_paths)
    if not is_code or span[1:5] == (1, 1, 1, 1) or span.line > len(lines):
        return ""
    line = lines[span.line - 1]
    end = span.end_column - 1 if span.end_line == span.line else span.column - 1
    line = line[:end] + re.split(r"#|//|/\*", line[end:], maxsplit=1)[0]
    whole = " ".join(re.sub(r"/\*.*?\*/", "", line).split())
    if len(whole) > _LONGEST_CODE or span.cell:
        whole = line[span.column - 1 : end if span.end_line == span.line else None].strip()
    return whole[:_LONGEST_CODE] + "…" * (len(whole) > _LONGEST_CODE)


def notes(record: Record) -> list[Phrase]:
    counts = Counter(finding.rule for finding in record.findings if finding.severity is Severity.NOTE)
    return [
        (Badge(counted(count, "note"), "note"), " ", Code(rule), " ", Message(record.result.rules[rule].summary))
        for rule, count in counts.most_common()
    ]


def unjudged(outline: Outline) -> list[Phrase]:
    """A line for each kind, with its count and its causes."""
    kinds: dict[Status, list[Use]] = defaultdict(list)
    for use in outline.every_use:
        if not use.entry.judged:
            kinds[use.entry.facts.parameter.status].append(use)
    lines: list[Phrase] = []
    if unread := outline.record.unread:
        named = joined([linked(each.place, outline.anchors.get(each)) for each in unread[:MOST_NAMED]])
        lines.append(
            (f"{counted(len(unread), 'model')} that could not be read: ", named, "…" * (len(unread) > MOST_NAMED))
        )
    for status, reason in _UNJUDGED.items():
        if uses := kinds[status]:
            count = outline.count(uses, "prior")
            named = (outline.mention(uses), f" ({count})") if len(uses) <= MOST_NAMED else count
            causes = _commonest(_cause(entry) for use in uses for entry in use.entries if status is Status.UNRESOLVED)
            lines.append((f"{reason}: ", named, Aside(causes) if causes else ""))
    chapters = outline.record.chapters
    for gap, reasons in (
        ("Not judged as a whole", [each.obstacle for each in chapters if each.obstacle]),
        ("A conflict with the data could be missed", [each.uncompared for each in chapters if each.uncompared]),
    ):
        if reasons:
            count = counted(len(reasons), "model") if outline.several else "the model"
            lines.append((f"{gap}: {count}", Aside(_commonest(reasons))))
    return lines


def _cause(entry: Entry) -> str:
    complaints = entry.facts.parameter.complaints
    values = next((each.values for each in complaints if each.fault is Fault.UNRESOLVED_VALUE), {})
    opening = "the code does not give" if values.get("data") else "it depends on"
    return f"{opening} {values['unknown']}" if "unknown" in values else str(values.get("cause", "no prior was read"))


def _commonest(causes: Iterable[str]) -> Phrase:
    """With their counts. Two that differ only in names and places are one."""
    alike: dict[str, list[str]] = defaultdict(list)
    for text in causes:
        alike[re.sub(r"`[^`]*`(, `[^`]*`)*| \(.*:\d+\)", "", text)].append(text)
    ranked = sorted(alike.values(), key=len, reverse=True)
    said: list[Phrase] = [
        (Message(texts[0]), f" ({len(texts):,}{' like this' * (len(set(texts)) > 1)})" * (len(texts) > 1))
        for texts in ranked[:_MOST_CAUSES]
    ]
    rest = sum(map(len, ranked[_MOST_CAUSES:]))
    return joined([*said, *[f"other causes ({rest:,})"] * bool(rest)], "; ")


def contents(outline: Outline) -> list[Phrase]:
    """Each model with its findings. A large report has those with an error or a warning, worst first."""
    chapters = outline.record.chapters
    if outline.large:
        troubled = [chapter for chapter in chapters if serious(chapter.every_finding)]
        chapters = sorted(troubled, key=lambda chapter: gravity(chapter.every_finding))

    def line(chapter: Chapter) -> Phrase:
        found: list[Phrase] = [Badge(text, level) for level, text in levels(chapter.every_finding).items()]
        if missed := sum(not entry.judged for entry in chapter.entries):
            found.append(Badge(f"{missed:,} not judged", "note"))
        lines: dict[str, dict[str, None]] = defaultdict(dict)
        for finding in worst_first(serious(chapter.every_finding)):
            lines[finding.rule][str(finding.line)] = None
        rules = [f"{rule} (line{'s' * (len(at) > 1)} {', '.join(at)})" for rule, at in lines.items()]
        heading = linked(chapter.heading, outline.anchors.get(chapter))
        return (
            heading,
            " ",
            joined(found or [Badge("no findings", "clean")], " "),
            Aside("; ".join(rules)) if rules else "",
        )

    rest = len(outline.record.chapters) - len(chapters)
    others = (f"{counted(rest, 'model')} with no error or warning, among the ", Jump("inputs", "inputs"))
    return [*map(line, chapters), *[others] * bool(rest)] if outline.several else []
