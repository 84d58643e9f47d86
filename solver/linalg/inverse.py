"""The whole inverse of a sparse positive definite matrix."""

from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

#: Smaller or more blocks would be mostly overhead, and larger ones mostly zeros.
_BLOCK, _MOST_BLOCKS = 40, 15


def inverse(A: sparse.csr_array, diagonal: np.ndarray) -> np.ndarray:
    """Return (A + diag(diagonal))⁻¹ as a dense array, for an A that is zero on its diagonal.

    Blocks of rows are eliminated in turn, and the inverse is then built from the last block up.
    Neither pass multiplies beyond the farthest column that the rows so far reach, so a band of
    width w takes m²w steps. Sorted points on a surface give a narrow band.
    """
    m, G = A.shape[0], A.toarray()
    np.fill_diagonal(G, diagonal)
    steps = []
    for start, stop in pairwise([*range(0, m, max(_BLOCK, m // _MOST_BLOCKS)), m]):
        reach = max(stop, A.indices[: A.indptr[stop]].max(initial=0) + 1)
        own, rest = slice(start, stop), slice(stop, reach)
        root = lapack.dtrtri(lapack.dpotrf(G[own, own], lower=True)[0], lower=True)[0]
        half = root @ G[own, rest]
        G[rest, rest] -= half.T @ half
        steps.append((own, rest, root.T @ root, -root.T @ half))
    for own, rest, block, shares in reversed(steps):
        later = slice(own.stop, m)
        G[own, later] = rows = shares @ G[rest, later]
        G[later, own] = rows.T
        G[own, own] = block + G[own, rest] @ shares.T
    return G
