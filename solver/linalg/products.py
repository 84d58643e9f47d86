"""Products with matrices that are held as a few long rows."""

from typing import Any

import numpy as np
from scipy import sparse

from ..core.memo import Report
from ..core.threads import even_runs, in_parallel

#: A sparse product takes at most this many columns at a time, which keeps them in the cache.
_COLUMNS = 12
#: Fewer values are not worth a thread of their own.
_PIECE = 2**17
#: Products with this few rows, of this length, are up to three times as quick one row at a time.
_FEW_ROWS, _LONG_ROW = 6, 5000


def column_runs(count: int, length: int) -> list[slice]:
    """Cut columns of this length into the runs that are worked on together, each by one thread."""
    return even_runs(count, min(_COLUMNS, max(-(-count // 2), 1 + _PIECE // length)))


def multiply(Q: Any, rows: np.ndarray) -> np.ndarray:
    """Return ``rows @ Q`` for a symmetric Q."""
    if not sparse.issparse(Q):
        return rows @ Q
    if _few_and_long(rows):
        return np.array([Q @ row for row in rows])
    if rows.shape[1] <= _LONG_ROW:
        return np.ascontiguousarray((Q @ rows.T).T)
    product = np.empty(rows.shape)

    def work(at: slice, report: Report) -> None:
        product[at] = (Q @ rows[at].T).T

    in_parallel(work, column_runs(*rows.shape))
    return product


def products(rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Return ``rows @ others.T``."""
    if _few_and_long(rows):
        return np.array([others @ row for row in rows])
    return (others @ rows.T).T


def _few_and_long(rows: np.ndarray) -> bool:
    return 0 < len(rows) <= _FEW_ROWS and rows.shape[1] > _LONG_ROW
