"""Finding the header among the first rows of a CSV file or a worksheet."""

import re
from collections.abc import Sequence

import numpy as np

from .cells import ANY_NUMBER, MISSING
from .table import TableError

Rows = Sequence[Sequence[str]]

#: How many rows may hold the titles, the header and the first row of data.
TOP_ROWS = 60

_COLUMN_WORDS = {"id", "label", "class", "truth", "name"}
_OUT_OF_RANGE = re.compile(r"[<>≤≥]|[-+]?inf(inity)?$", re.IGNORECASE)


def is_number(cell: str) -> bool:
    return bool(re.match(ANY_NUMBER, cell.strip()))


def is_word(cell: str) -> bool:
    """Return whether a cell holds something that is neither a number nor a missing value."""
    return cell.strip().lower() not in MISSING and not is_number(cell)


def numbers_in(row: Sequence[str]) -> list[str]:
    """Return the cells of a row that are numbers."""
    return [cell.strip() for cell in row if is_number(cell)]


def find_start(top: Rows, header_row: int | None) -> tuple[int, bool]:
    """Return the index of the table's first row in ``top``, and whether it names the columns.

    Features are numbers, so the data begin with the first row that has two. The header is the
    fullest row of names above it.
    """
    if header_row:
        if header_row > len(top):
            raise TableError(f"The header cannot be row {header_row}: there is no such row.")
        return header_row - 1, True
    filled: dict[int, int] = {}
    headers: list[int] = []
    data: list[int] = []
    for index, row in enumerate(top):
        if sum(bool(cell.strip()) for cell in row) < 2:
            continue
        numbers = numbers_in(row)
        filled[index] = sum(cell.strip().lower() not in MISSING for cell in row)
        if header_row is None and _could_be_names(row, numbers, top[index + 1 :]):
            # A blank corner stands over the row names, and counts as a name.
            filled[index] += not row[0].strip() and not headers
            headers.append(index)
        elif numbers:
            data.append(index)
            if len(numbers) > 1:
                break
    header = max(headers, key=filled.__getitem__, default=None)
    # With no more than half as many cells as the data, the fullest row is only a title.
    if header is not None and (not data or 2 * filled[header] > filled[data[-1]]):
        return header, True
    return (data[0], False) if data else (0, header_row is None)


def count_unit_rows(below: Rows) -> int:
    """Return how many rows under the header have words over most numbers, and no number."""
    start = next((index for index, row in enumerate(below[:4]) if len(numbers_in(row)) > 1), 0)
    numeric = [index for index, cell in enumerate(below[start]) if is_number(cell)] if start else []
    count = 0
    for index, row in enumerate(below[:start]):
        words = sum(is_word(row[place]) for place in numeric)
        readings = any(_OUT_OF_RANGE.match(row[place].strip()) for place in numeric)
        if numbers_in(row) or readings or (not words and any(map(str.strip, row))):
            break
        count = index + 1 if words else count
    return count


def _could_be_names(row: Sequence[str], numbers: list[str], below: Rows) -> bool:
    """Columns are named by numbers too: years, wavelengths, or 0, 1, 2, … from pandas."""
    if not numbers:
        return any(map(is_word, row))
    counting = len(numbers) > 1 and numbers == [str(index) for index in range(len(numbers))]
    if counting and len(numbers) < 5:
        counting = not all(cell.isdigit() for other in below[:3] for cell in numbers_in(other))
    words = _COLUMN_WORDS.intersection(cell.strip().lower() for cell in row)
    return bool(words) or counting or _is_scale(row, below)


def _is_scale(row: Sequence[str], below: Rows) -> bool:
    """Return whether a row's numbers run along a scale that the rows below it do not share."""
    places = [index for index, cell in enumerate(row) if is_number(cell)]
    scale = _values(row, places)
    steps = np.diff(scale)
    if not ((steps > 0).all() or (steps < 0).all()) or len(scale) < (2 if scale.min() > 99 else 4):
        return False
    data = np.array([_values(other, places) for other in below]).reshape(-1, len(places))
    data = data[np.isfinite(data).all(axis=1)]
    if not len(data):
        return False
    years = 1800 <= scale.min() <= scale.max() <= 2200 and not (scale % 1).any()
    even = (len(steps) > 2 or (years and abs(steps[0]) <= 10)) and _is_even(steps)
    alike = sum(np.allclose(np.diff(other), steps, rtol=0.05) for other in data)
    if even and 2 * alike < len(data):
        # Four small whole numbers, such as 1 2 3 4, are evenly spaced by chance.
        return bool(len(steps) > 3 or scale.max() > 99 or (data % 1).any() > (scale % 1).any())
    gaps = np.maximum(data.min(axis=0) - scale, scale - data.max(axis=0))
    return bool((gaps > np.maximum(np.ptp(data, axis=0), 0.5 * np.abs(scale))).all())


def _is_even(steps: np.ndarray) -> bool:
    return bool(np.allclose(steps, np.median(steps), rtol=0.05, atol=0))


def _values(row: Sequence[str], places: list[int]) -> np.ndarray:
    cells = (row[place].strip().replace(",", ".") if place < len(row) else "" for place in places)
    plain = re.compile(r"[-+]?\d*\.?\d+([eE][-+]?\d\d?)?")
    return np.array([float(cell) if plain.fullmatch(cell) else np.nan for cell in cells])
