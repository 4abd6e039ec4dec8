"""What data files are read into, the limits on them, and their errors."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from priorlint.errors import PriorError
from priorlint.immutable import immutable
from priorlint.lazy import Floats, np

FEWEST_ROWS = 5  # the mean of fewer is no statistic, and would show the rows
MAX_VALUES = 50_000_000  # in a table or an array
MAX_COLUMNS = 10_000
MAX_UNPACKED_BYTES = 64 * 2**20  # of a workbook or an R file

# A number in quotes, as CmdStan and jsonlite write those that JSON lacks.
_QUOTED_NUMBER = re.compile(r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf(?:inity)?)|nan?", re.IGNORECASE | re.ASCII)


class Layout(NamedTuple):
    """The arguments of the code's reader. What is left as None is worked out from the file."""

    separator: str | None = None  # " " is any run of white space
    decimal: str | None = None
    skip: int | None = None  # lines above the header
    header: bool = True
    names: tuple[str, ...] = ()  # in place of the header's. With neither, they are V1, V2...
    missing: tuple[str, ...] | None = None  # the only spellings of a missing text, and more of a missing number
    comment: str | None = None
    rows: int | None = None  # the most to read
    sheet: str | int = 0  # of a workbook, counted from 0; or the name of an object in an .RData file
    syntactic_names: bool = False  # as R's `check.names = TRUE`: `body mass` becomes `body.mass`
    types: Literal["", "base", "readr"] = ""  # whose rules tell texts from numbers and flags, if not pandas's


class DataError(PriorError):
    """Data that are there and are faulty. The cause names the file, and the line where there is one."""


class MixedColumnError(DataError):
    """A column has both numbers and text, which is no fault where it only names groups."""


class NoDataError(PriorError):
    """Values that are not known, through nobody's fault."""


class NoColumnError(NoDataError):
    """A table that was read in full lacks the column."""


class MisspeltColumnError(NoColumnError):
    """It has one whose name differs by a typo. Any other name may come from code that is not followed."""


class Values(NamedTuple):
    """Floats, with NaN for a missing one. Text and factors are positions in `levels`, counted from 1."""

    numbers: Floats
    kind: Literal["number", "logical", "text", "factor", "ordered"] = "number"
    levels: tuple[str, ...] = ()  # for text, in the order of their code points
    stands_in: bool = False  # they have the scale of the model's values, but are not those
    numeric: bool = False  # pandas made the levels from numbers, which an array of them holds again

    @property
    def as_array(self) -> Floats:
        if not (self.numeric and self.has_levels):
            return self.numbers
        numbers: Floats = np.array([np.nan, *map(float, self.levels)])[np.nan_to_num(self.numbers).astype(int)]
        return numbers

    @property
    def has_levels(self) -> bool:
        return self.kind not in ("number", "logical")

    def recoded(self, labels: Sequence[str | None], levels: Iterable[str]) -> Values:
        """With each present level called by its label, and these levels. A label that is not among them is missing."""
        positions = {level: position for position, level in enumerate(levels, 1)}
        codes = np.array([np.nan, *(positions.get(label, np.nan) if label is not None else np.nan for label in labels)])
        numbers = codes[np.nan_to_num(self.numbers).astype(int)]
        return self._replace(numbers=numbers, levels=tuple(positions), numeric=False)


# Each column or variable by its name. A faulty one raises DataError only when it is asked for.
Variables = dict[str, Callable[[], Values]]


@immutable
class Scalar:
    """One number among Variables, which can be had without numpy."""

    value: float

    def __call__(self) -> Values:
        return Values(np.array(self.value))


def refuse_size(path: str, count: float) -> None:
    if count > MAX_VALUES:
        raise DataError(f"{path} holds more than the limit of {MAX_VALUES:,} values", "give a sample of its rows")


def array_values(name: str, origin: str, items: Any) -> Values:
    """Of nested lists or of any array. A list of texts gives labels."""
    if type(items).__module__.startswith("pandas") and items.ndim == 1:
        return values_of(items)
    try:
        if isinstance(items, np.ndarray) and np.ma.isMaskedArray(items):  # lists need no import of `np.ma`
            items = np.ma.filled(items.astype(float), np.nan)
        array = np.asarray(items)
        refuse_size(origin, array.size)
        if array.dtype.kind in "cmM":
            raise NoDataError(f"`{name}` in {origin} holds dates or complex numbers", "give it as real numbers")
        if array.dtype.kind in "OU":
            array = np.asarray(items, dtype=object)
            texts = {item for item in array.flat if isinstance(item, str)}
            if array.ndim == 1 and not all(map(_QUOTED_NUMBER.fullmatch, texts)):
                if not all(item is None or item != item or isinstance(item, str) for item in array):
                    raise DataError(f"`{name}` in {origin} mixes text with numbers", "write each number without quotes")
                return values_of(array)
            if texts:
                array = np.vectorize(lambda item: None if str(item).upper() == "NA" else item, [object])(array)
        return Values(array.astype(float), "logical" if array.dtype.kind == "b" else "number")
    except PriorError:
        raise
    except (ValueError, TypeError, OverflowError):
        cause = f"`{name}` in {origin} is not an array of numbers whose rows are all of one length"
        raise DataError(cause, "give every row as many numbers as the first") from None


def values_of(column: Any) -> Values:
    """Of a pandas Series, or of a list that makes one."""
    import pandas as pd

    series = pd.Series(column).infer_objects()
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes = series.cat.codes.to_numpy()
        levels = tuple(map(label_of, series.cat.categories))
        return Values(np.where(codes < 0, np.nan, codes + 1.0), "ordered" if series.cat.ordered else "factor", levels)
    kind = pd.api.types.infer_dtype(series, skipna=True)
    if kind in ("boolean", "integer", "floating", "mixed-integer-float", "decimal", "empty"):
        numbers = series.to_numpy(dtype=float, na_value=np.nan)
        return Values(numbers, "logical" if kind == "boolean" else "number")
    if kind.startswith(("date", "time", "period")):
        raise NoDataError("it holds dates or times, which have no one scale", "give them as numbers, such as days")
    codes, found = pd.factorize(series)
    labels = list(map(label_of, found))
    return Values(np.where(codes < 0, np.nan, codes + 1.0), "text").recoded(labels, sorted(set(labels)))


def label_of(value: object) -> str:
    """A level's name. A number is written as R would: 2.0 is `2`."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)
