"""Posterior draws as samplers save them. Only the wanted columns are read, a block of rows at a time."""

from __future__ import annotations

import csv
import json
import math
import os
import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from priorlint.lazy import Floats, Integers
from priorlint.workspace.data.formats import r_object
from priorlint.workspace.data.values import DataError, NoDataError
from priorlint.workspace.files import LFS_POINTER, load
from priorlint.workspace.kinds import suffix_of

LOG_LIKELIHOOD = "log_lik"
BLOCK = 2_000_000  # values
MOST_CHAINS = 64  # along the first axis of an array whose axes have no names

_BLOCK_CHARACTERS = 2**24
_MOST_AXES = 30  # numpy takes no more than 64
_CHAIN_COLUMNS = (".chain", "chain", "chain__", "Chain")
_BRACKETS, _DOTS = re.compile(r"(.+?)\[(.+)\]"), re.compile(r"(.+?)\.(\d+(?:\.\d+)*)\.?")
_SETTING = re.compile(r"#\s*(\w+)\s*=\s*(\w+)")
_BLANK = re.compile(r"[,;\s]*")
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]?[,;\t])")  # a row may begin with a spreadsheet's #N/A
_CODA_ENTRY = re.compile(r"(\S+)\s+(\d+)\s+(\d+)")
_FROM_R = 'save the draws alone: `write.csv(posterior::as_draws_df(fit), "draws.csv")`'
_FORMATS = "give CmdStan's CSV, a CSV of draws, CODA's index file, netCDF, JSON or .rds"


class Part(ABC):
    """One file or object. `columns` are named as `b[1]` or `b.1`, and `chains` has a label for each row."""

    origin: str
    columns: Sequence[str]
    chains: Integers

    @abstractmethod
    def blocks(self, columns: Sequence[int]) -> Iterator[Floats]:
        """(some rows, these columns)."""


class StoredDraws:
    """The chains of one fit."""

    def __init__(self, parts: Sequence[Part], files: tuple[str, ...] = ()) -> None:
        self._parts, first, self.files = parts, parts[0], files
        self.origin = first.origin + (f" and {len(parts) - 1} more" if len(parts) > 1 else "")
        self.columns = {name: position for position, name in enumerate(first.columns)}
        for part in parts:
            if not len(part.chains):
                raise DataError(f"{part.origin} holds no draws", "let the sampler finish")
            if list(part.columns) != list(first.columns):
                raise DataError(f"{part.origin} and {first.origin} have different columns", "give one fit's chains")
        labels = [np.unique(part.chains, return_inverse=True)[1] for part in parts]
        starts = np.cumsum([0, *(each.max() + 1 for each in labels)])
        self.chains: Integers = np.concatenate([each + start for each, start in zip(labels, starts, strict=False)])

    def blocks(self, columns: Sequence[int]) -> Iterator[Floats]:
        return (block for part in self._parts for block in part.blocks(columns))

    def variable(self, name: str) -> Integers | None:
        """The column of each of its elements, with -1 for one that was not saved."""
        if name in self.columns:
            return np.array(self.columns[name])
        if not (elements := self._arrays.get(name)) or len({len(index) for index in elements}) > 1:
            return None
        places = [_places(axis) for axis in zip(*elements, strict=True)]
        shape = [max(axis) + 1 for axis in places]
        if len(shape) > _MOST_AXES or math.prod(shape) > 100 * len(elements) + BLOCK:
            return None
        found = np.full(shape, -1)
        found[tuple(places)] = list(elements.values())
        return found

    @cached_property
    def _arrays(self) -> dict[str, dict[tuple[str, ...], int]]:
        arrays: dict[str, dict[tuple[str, ...], int]] = defaultdict(dict)
        for name, position in self.columns.items():
            if match := _BRACKETS.fullmatch(name):
                arrays[match[1]][tuple(map(str.strip, match[2].split(",")))] = position
            elif match := _DOTS.fullmatch(name):
                arrays[match[1]][tuple(match[2].split("."))] = position
        return arrays


def _places(axis: Sequence[str]) -> list[int]:
    """Numbers count from 1, or from 0 if that is among them. Labels are taken in their order."""
    if all(label.isdecimal() and len(label) < 20 for label in axis):
        first = int("0" not in axis)
        return [int(label) - first for label in axis]
    order = {label: place for place, label in enumerate(dict.fromkeys(axis))}
    return [order[label] for label in axis]


def draws_in_files(paths: Sequence[str]) -> StoredDraws:
    """Raises DataError with the cause. CODA's chains may be listed beside their index, or left out."""
    coda = {path: _coda_chains(path) for path in paths if _is_coda_index(path)}
    chains = {os.path.realpath(chain) for own in coda.values() for chain in own}
    parts: list[Part] = []
    for path in {os.path.realpath(path): path for path in paths}.values():
        if os.path.realpath(path) not in chains:
            with _reading(path):
                parts += [_Coda(path, chain) for chain in coda[path]] if path in coda else _parts_in(path)
    return StoredDraws(parts, (*paths, *(chain for own in coda.values() for chain in own)))


def draws_in_memory(held: Any) -> StoredDraws:
    """Of a data frame, a mapping from names to arrays, a list of those with one for each chain, or what ArviZ holds."""
    return StoredDraws(_parts_of(held, "`posterior`"))


@contextmanager
def _reading(path: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise DataError(f"{path} is not text in UTF-8", _FORMATS) from None
    except OSError as error:
        raise DataError(f"cannot read {path}: {error.strerror or 'it is damaged or cut short'}") from None


def _parts_in(path: str) -> list[Part]:
    if os.path.exists(path) and not os.path.isfile(path):
        raise DataError(f"{path} is not an ordinary file", _FORMATS)
    with open(path, "rb") as file:
        if file.read(len(LFS_POINTER)) == LFS_POINTER:
            raise DataError(f"{path} is a Git LFS pointer", "fetch the file with `git lfs pull`")
    match suffix_of(path):
        case ".nc" | ".nc4" | ".netcdf" | ".h5":
            return [_NetCdf(path)]
        case ".rds":
            try:
                return _parts_of(r_object(load(path)), path)
            except (DataError, NoDataError) as error:
                raise DataError(error.cause, error.fix if "pip install" in error.fix else _FROM_R) from None
        case ".json":
            try:
                held = json.loads(load(path).text)
            except (ValueError, RecursionError):
                raise DataError(f"{path} is not valid JSON, or is cut short") from None
            return _parts_of(held, path)
    return [_Table(path)]


class _Table(Part):
    """CSV. CmdStan's and RStan's have their settings in comments, and may begin with the warm-up."""

    def __init__(self, path: str) -> None:
        self.origin, self.columns = path, []
        settings: dict[str, str] = {}
        rows, adapted, last = 0, None, ""
        with open(path, encoding="utf-8-sig") as file:
            for number, last in enumerate(file, 1):
                if _COMMENT.match(last):
                    adapted = rows if "Adaptation terminated" in last else adapted
                    settings |= {match[1]: match[2]} if (match := _SETTING.match(last)) else {}
                elif _is_blank(last):
                    continue
                elif not self.columns:
                    self._read_header(last)
                elif (count := self._width(last)) == len(self.columns):
                    rows += 1
                else:
                    fault = "is cut short" if count < len(self.columns) else "is no table of draws"
                    raise DataError(f"{path} {fault}: line {number} has {count} of {len(self.columns)} values")
        if (method := settings.get("method", "sample")) not in ("sample", "sampling"):
            raise DataError(f"{path} is the output of the method `{method}`", "give the draws of `sample`")
        self._skipped, promised = _counts(settings, adapted)
        self.chains = np.zeros(max(rows - self._skipped, 0), int)
        if len(self.chains) < promised or (promised and not last.endswith("\n") and not last.startswith("#")):
            cause = f"{path} is cut short: it has {len(self.chains):,} of the {promised:,} draws that its header names"
            raise DataError(cause, "let the sampler finish")
        if rows and (name := next((each for each in _CHAIN_COLUMNS if each in self.columns), None)):
            self.chains = np.concatenate(list(self._blocks([self.columns.index(name)], str)))[:, 0]

    def _read_header(self, line: str) -> None:
        outside_indices = re.sub(r"\[.*?\]", "", line)
        self._separator = next((each for each in "\t,;" if each in outside_indices), ",")
        if _is_number(re.split(r"[,;\s]", line)[0]):
            raise DataError(f"{self.origin} has no line of names", _FORMATS)
        # The commas in a bare `L[2,1]` divide nothing.
        line = re.sub(r"\[[\d, ]+\]", lambda match: match[0].replace(",", "\x1f"), line)
        self.columns = [name.strip().replace("\x1f", ",") for name in self._cells(line)]
        if len(self.columns) > 2 and self.columns[0] and not any(self.columns[1:]):
            raise DataError(f"{self.origin} begins with a title", "delete the lines above the parameters' names")

    def _cells(self, line: str) -> list[str]:
        try:
            cells = next(csv.reader([line], delimiter=self._separator))
        except csv.Error:
            raise DataError(f"{self.origin} is no table of draws", _FORMATS) from None
        if "\n" in cells[-1]:  # numpy would join the next row to this one
            raise DataError(f"a quotation mark in {self.origin} has no partner on its line", "write plain numbers")
        return cells

    def _width(self, line: str) -> int:
        return len(self._cells(line)) if '"' in line else line.count(self._separator) + 1

    def blocks(self, columns: Sequence[int]) -> Iterator[Floats]:
        return self._blocks(columns, float)

    def _blocks(self, columns: Sequence[int], kind: type) -> Iterator[Floats]:
        with _reading(self.origin), open(self.origin, encoding="utf-8-sig") as file:
            filled = (line for line in file if not (_COMMENT.match(line) or _is_blank(line)))
            rows: Iterator[str] = islice(filled, self._skipped + 1, None)
            if self._separator == ";":  # as `write.csv2` writes it, with decimal commas
                rows = (line.replace(",", ".") for line in rows)
            for first in rows:
                lines = [first, *islice(rows, _BLOCK_CHARACTERS // max(len(first), 8 * len(self.columns)))]
                try:
                    yield np.loadtxt(lines, kind, None, self._separator, usecols=columns, ndmin=2, quotechar='"')
                except ValueError:
                    yield np.array([[self._number(row, at) for at in columns] for row in map(self._cells, lines)])

    def _number(self, row: list[str], column: int) -> float:
        if (cell := row[column].strip()) in ("", "NA"):
            return math.nan
        if not _is_number(cell):
            raise DataError(
                f"`{self.columns[column]}` in {self.origin} has text among its draws", "write plain numbers"
            )
        return float(cell)


def _counts(settings: Mapping[str, str], adapted: int | None) -> tuple[int, int]:
    """The rows of warm-up, and the draws that follow them."""
    known = {key: int(value) for key, value in settings.items() if value.isdecimal()}
    thin, warm_up = known.get("thin") or 1, known.get("num_warmup", known.get("warmup", 0))
    saved = settings.get("save_warmup") in ("1", "true") and settings.get("algorithm") != "fixed_param"
    kept = known.get("num_samples", known.get("iter", warm_up) - warm_up)
    return saved * math.ceil(warm_up / thin) if adapted is None else adapted, kept // thin


def _is_blank(line: str) -> bool:
    """A spreadsheet writes an empty row as its separators."""
    return bool(_BLANK.fullmatch(line))


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def _is_coda_index(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with _reading(path), open(path, encoding="utf-8-sig", errors="replace") as file:
        return bool(_CODA_ENTRY.fullmatch(file.readline(1000).strip()))


def _coda_chains(index: str) -> list[str]:
    """CODAindex.txt has CODAchain1.txt, codaIndex.txt has coda1.txt, and jags.ind has jags.out or jags1.out."""
    folder, name = os.path.split(index)
    stem, suffix = os.path.splitext(name)
    before, _, after = stem.lower().rpartition("index") if "index" in stem.lower() else (stem, "", "")
    ending = ".out" if suffix.lower() == ".ind" else suffix
    pattern = rf"{re.escape(before)}(?:chain)?\d*{re.escape(after + ending)}"
    found = sorted(each for each in os.listdir(folder or ".") if each != name and re.fullmatch(pattern, each, re.I))
    if not found:
        raise DataError(f"{index} is a CODA index with no chains beside it", "keep CODAchain1.txt and so on with it")
    return [os.path.join(folder, each) for each in found]


class _Coda(Part):
    """One chain: all the draws of a column, each after its iteration's number, and then those of the next."""

    def __init__(self, index: str, path: str) -> None:
        self.origin = path
        lines = filter(None, map(str.strip, load(index).lines))
        entries = [match for line in lines if (match := _CODA_ENTRY.fullmatch(line))]
        self.columns, self._ranges = [each[1] for each in entries], [(int(each[2]), int(each[3])) for each in entries]
        if not entries:
            raise DataError(f"{index} is not text in UTF-8", _FORMATS)
        # A node that was monitored late has only the last iterations.
        count = min(last - first + 1 for first, last in self._ranges)
        with _reading(path), open(path, "rb") as file:
            lines_there = sum(chunk.count(b"\n") for chunk in iter(lambda: file.read(2**20), b""))
        if lines_there + 1 < (promised := max(last for _, last in self._ranges)):
            raise DataError(f"{path} is cut short: it has {lines_there:,} of the {promised:,} lines that {index} names")
        self.chains = np.zeros(max(count, 0), int)

    def blocks(self, columns: Sequence[int]) -> Iterator[Floats]:
        count, read = len(self.chains), 0
        values = np.empty((count, len(columns)))
        with _reading(self.origin), open(self.origin, encoding="utf-8-sig") as file:
            for last, place in sorted((self._ranges[column][1], place) for place, column in enumerate(columns)):
                try:
                    lines = islice(file, last - count - read, last - read)
                    values[:, place] = [float(line.split()[1].replace("NA", "nan")) for line in lines]
                except (ValueError, IndexError):
                    raise DataError(f"{self.origin} is cut short or damaged before line {last + 1:,}") from None
                read = last
        yield values


class _Array(NamedTuple):
    name: str
    values: Any  # (chains, draws, *shape), in memory or in a file


class _Arrays(Part):
    def __init__(self, origin: str, arrays: Sequence[_Array], chains: Integers | None = None) -> None:
        if not any(math.prod(each.values.shape[2:]) for each in arrays):
            raise DataError(f"{origin} holds no draws", _FORMATS)
        self.origin, self._arrays = origin, arrays
        self._count, self._length = arrays[0].values.shape[:2]
        if any(tuple(each.values.shape[:2]) != (self._count, self._length) for each in arrays):
            raise DataError(f"the variables in {origin} have different numbers of draws", "give the draws alone")
        self.chains = np.repeat(np.arange(self._count), self._length) if chains is None else chains
        self.columns = [
            name + (f"[{','.join(str(at + 1) for at in index)}]" if index else "")
            for name, values in arrays
            for index in np.ndindex(tuple(values.shape[2:]))
        ]
        self._starts = np.cumsum([0, *(math.prod(each.values.shape[2:]) for each in arrays)])

    def blocks(self, columns: Sequence[int]) -> Iterator[Floats]:
        wanted = np.array(columns)
        owners = np.searchsorted(self._starts, wanted, "right") - 1
        step = max(BLOCK // int(np.diff(self._starts)[np.unique(owners)].sum()), 1)
        for chain in range(self._count):
            for start in range(0, self._length, step):
                block = np.empty((min(step, self._length - start), len(wanted)))
                for owner in np.unique(owners):
                    values = np.asarray(self._arrays[owner].values[chain, start : start + len(block)], float)
                    own = owners == owner
                    block[:, own] = values.reshape(len(block), -1)[:, wanted[own] - self._starts[owner]]
                yield block


class _NetCdf(_Arrays):
    def __init__(self, path: str) -> None:
        with self._opened(path) as arrays:
            super().__init__(path, arrays)

    def blocks(self, columns: Sequence[int]) -> Iterator[Floats]:
        with self._opened(self.origin) as self._arrays:
            yield from super().blocks(columns)

    @staticmethod
    @contextmanager
    def _opened(path: str) -> Iterator[Sequence[_Array]]:
        try:
            import h5netcdf
        except ImportError:
            raise DataError(f"reading {path} takes an extra", "run `pip install 'priorlint[netcdf]'`") from None
        with _reading(path), h5netcdf.File(path, "r", phony_dims="sort") as file:

            def arrays(group: Any) -> list[_Array]:
                drawn = (each for each in group.variables.items() if each[1].dimensions[:2] == ("chain", "draw"))
                return [_Array(name, values) for name, values in drawn if np.dtype(values.dtype).kind in "biuf"]

            groups = file.groups
            likelihoods = arrays(groups["log_likelihood"]) if "log_likelihood" in groups else []
            yield _with_likelihood(arrays(groups.get("posterior", file)), likelihoods)


def _with_likelihood(arrays: list[_Array], likelihoods: list[_Array]) -> list[_Array]:
    """ArviZ keeps each outcome's log likelihood apart. They become `log_lik`, `log_lik#2` and so on."""
    if not arrays or any(each.name == LOG_LIKELIHOOD for each in arrays):
        return arrays
    alike = (each.values for each in likelihoods if each.values.shape[:2] == arrays[0].values.shape[:2])
    return arrays + [_Array(LOG_LIKELIHOOD + f"#{n}" * (n > 1), values) for n, values in enumerate(alike, 1)]


def _parts_of(held: Any, origin: str) -> list[Part]:
    if isinstance(held, list | tuple) and held:
        return [part for chain in held for part in _parts_of(chain, origin)]
    if hasattr(held, "dims") and not hasattr(held, "data_vars"):
        return [_Arrays(origin, _labelled(held, origin))]
    if hasattr(held, "data_vars") or (hasattr(held, "posterior") and not hasattr(held, "columns")):
        likelihoods = _dataset(held.log_likelihood) if hasattr(held, "log_likelihood") else []
        return [_Arrays(origin, _with_likelihood(_dataset(getattr(held, "posterior", held)), likelihoods))]
    if not (isinstance(held, Mapping) or hasattr(held, "columns")):
        raise DataError(
            f"{origin} holds no draws", "give a table of draws, as `as_draws_df(fit)` makes, or arrays by name"
        )
    if (
        isinstance(held, Mapping)
        and held
        and all(hasattr(each, "keys") or hasattr(each, "dims") for each in held.values())
    ):
        nested = [each for each in held.values() if isinstance(each, Mapping) or getattr(each, "ndim", 0) == 2]
        if len(nested) == len(held) and not any("chain" in getattr(each, "dims", ()) for each in nested):
            return _parts_of(held.get("posterior", nested), origin)
    named = {str(name): _numbers(held[name]) for name in getattr(held, "columns", held)}
    label = next((name for name in _CHAIN_COLUMNS if name in named), None)
    arrays = {name: values for name, values in named.items() if values is not None and values.ndim}
    starts = {values.shape[:2] for values in arrays.values()}
    if len(starts) == 1 and len(start := starts.pop()) == 2 and start[0] <= min(MOST_CHAINS, start[1] - 1):
        return [_Arrays(origin, [_Array(*each) for each in arrays.items()])]
    chains = None if label is None else np.asarray(held[label]).astype(str)
    return [_Arrays(origin, [_Array(name, values[None]) for name, values in arrays.items()], chains)]


def _numbers(values: Any) -> Floats | None:
    try:
        return np.asarray(values, float)
    except (ValueError, TypeError, OverflowError):
        return None


def _dataset(group: Any) -> list[_Array]:
    """Of xarray's, whose chains and draws may have been stacked as `sample`."""
    arrays = []
    for name, each in group.data_vars.items():
        if axes := [axis for axis in ("chain", "draw", "sample") if axis in each.dims]:
            values = each.transpose(*axes, ...).values
            if values.dtype.kind in "biuf":
                arrays.append(_Array(str(name), values if len(axes) == 2 else values[None]))
    return arrays


def _labelled(array: Any, origin: str) -> list[_Array]:
    """R's draws by variables, or draws by chains by variables."""
    if array.ndim not in (2, 3) or array.dims[-1] not in array.coords or array.dtype.kind not in "biuf":
        raise DataError(f"{origin} holds an array that is not one of draws", "save `as_draws_df(fit)`")
    values = array.values[None] if array.ndim == 2 else array.values.swapaxes(0, 1)
    return [_Array(str(name), values[..., at]) for at, name in enumerate(array.coords[array.dims[-1]].values)]
