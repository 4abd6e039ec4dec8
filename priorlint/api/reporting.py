"""`write_report`: check, then write the audit."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from priorlint.api.checking import Paths, check
from priorlint.api.result import Result
from priorlint.errors import UsageError
from priorlint.render.report.destination import check_destination, figures_in, folder_beside, signed
from priorlint.render.report.documents import WRITERS, Options
from priorlint.render.report.record import Progress, Record
from priorlint.render.report.rendering import own_templates
from priorlint.workspace.files import write_whole
from priorlint.workspace.revisions import commit_of


def write_report(
    paths: Paths,
    output: str | os.PathLike[str],
    *,
    data: Any = None,
    embed: bool = False,
    template: str | os.PathLike[str] | None = None,
    commit: bool = False,
    full: bool = False,
    force: bool = False,
    tracked: bool = False,
    select: Iterable[str] | None = None,
    ignore: Iterable[str] = (),
    baseline: str | os.PathLike[str] | None = None,
    progress: Progress = iter,
) -> Result:
    """Writes the audit of `paths` in the format that the suffix of `output` names, and returns what the check found.

    The file is written whole or not at all, and left alone if it would not change. It replaces only a report,
    unless `force` is given. Raises UsageError.
    """
    target = Path(output)
    suffix = target.suffix.lower()
    if suffix not in WRITERS:
        raise UsageError(f"cannot tell the format of {target}; end its name with one of {', '.join(WRITERS)}")
    templates = None if template is None else Path(template)
    styles = own_templates(templates, suffix) if templates else []
    result = check(paths, data=data, select=select, ignore=ignore, baseline=baseline, tracked=tracked)
    _refuse_inputs(target, [*(file.path for file in result.inputs), *result.looked_at, *styles])
    check_destination(target, force=force)

    record = Record(result, full=full, progress=progress)
    if commit:
        # Draws are seldom committed, so only their hash vouches for them.
        record.commit = commit_of(record.root, sorted({record.path(file.path) for file in result.inputs}))
    folder = folder_beside(target) if suffix == ".md" else None
    document = WRITERS[suffix](record, Options(templates, folder.name if folder and not embed else None, progress))
    content = signed(document.text, suffix).encode(errors="backslashreplace")
    if folder is None:
        write_whole(target, content)
    else:
        with figures_in(folder, document.figures, force=force):
            write_whole(target, content)
    return result


def _refuse_inputs(target: Path, inputs: Iterable[str | Path]) -> None:
    for path in inputs if os.path.exists(target) else ():
        if Path(path).exists() and target.samefile(path):
            raise UsageError(f"the report would overwrite {path}, which is one of its inputs; choose another name")
