"""AnnData's .h5ad files, through the anndata package of the ``h5ad`` extra."""

import io
import warnings
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils.sparsefuncs import mean_variance_axis

from .frames import frame_columns
from .table import Hints, Limits, Options, Table, TableError, listed, quoted, unique_names
from .typed import typed_table

#: Genes that are no features only describe groups, so the most variable are enough.
_MOST_GENES, _MOST_GENE_CELLS = 1_500, 10_000_000


def read_h5ad(content: bytes, name: str, options: Options, limits: Limits) -> Table:
    """Read ``obs``, one representation as the features, a UMAP or t-SNE, and the genes."""
    data = _load(content, limits)
    matrices: dict[str, Any] = {"X": data.X, **data.layers, **data.obsm}
    matrices = {key: value for key, value in matrices.items() if key and value is not None}
    if not matrices:
        raise TableError("The file holds no matrix: neither X, nor layers, nor obsm.")
    chosen = options.representation or ("X_pca" if "X_pca" in matrices else "X")
    if chosen not in matrices:
        raise TableError(
            f"The file has no representation {quoted(chosen)}. Choose one of "
            f"{listed(list(matrices))} (--representation)."
        )
    remedy = "Compute principal components, or choose another representation (--representation)."
    replace(limits, remedy=remedy).check(*matrices[chosen].shape[:2])
    columns, index = frame_columns(data.obs)
    pictures = [key for key in ("X_umap", "X_tsne") if key in data.obsm][:1]
    embedded = chosen in data.obsm
    arrays = {key: _dense(data.obsm[key]) for key in (*pictures, *[chosen] * embedded)}
    expression: Any = matrices.get("X" if embedded else chosen)
    genes = np.arange(data.n_vars)
    if embedded:
        used = len(columns) + sum(array.shape[1] for array in arrays.values())
        room = min(limits.columns, limits.cells // max(data.n_obs, 1)) - used
        count = min(room, _MOST_GENES, _MOST_GENE_CELLS // max(data.n_obs, 1))
        genes = genes[:0] if expression is None else _most_variable(expression, max(count, 0))
    titles = unique_names(map(str, data.var_names[genes]), [*dict(columns), *arrays])
    values: Any = _dense(expression[:, genes]).T if titles else []
    columns += [*arrays.items(), *zip(titles, values, strict=True)]
    note = f"Of {listed(list(matrices))}, the features are {quoted(chosen)} (--representation)."
    hints = Hints(index, vectors={} if embedded else {chosen: tuple(titles)})
    table = typed_table(name, columns, limits, hints, [note] * (len(matrices) > 1))
    features = table.hints.vectors.get(chosen, ())
    attached = tuple(dict.fromkeys([*features, *titles]))
    return replace(table, hints=replace(table.hints, features=features, attached=attached))


def _load(content: bytes, limits: Limits) -> Any:
    try:
        import anndata
        import h5py
    except ImportError as error:
        raise TableError(
            'Reading AnnData files needs an extra. Run: pip install "volumelab[h5ad]"'
        ) from error
    sizes: list[float] = []

    def measure(path: str, link: Any) -> None:
        item = None if isinstance(link, h5py.ExternalLink) else file[path]
        dataset = isinstance(item, h5py.Dataset)
        if item is None or (dataset and (item.external or item.is_virtual)):
            sizes.append(np.inf)
        elif dataset:
            sizes.append((item.size or 0) * item.dtype.itemsize)

    with h5py.File(io.BytesIO(content)) as file:
        file.visititems_links(measure)
    if np.inf in sizes:
        raise TableError("The file refers to other files. Save it whole, with write_h5ad.")
    limits.check(size=int(sum(sizes)))
    with warnings.catch_warnings(action="ignore"):
        try:
            return anndata.read_h5ad(io.BytesIO(content))
        except MemoryError:
            raise
        except Exception as error:  # anndata has no class for a file that it cannot read.
            raise ValueError(str(error)) from error


def _dense(matrix: Any) -> np.ndarray:
    return matrix.toarray() if sparse.issparse(matrix) else np.asarray(matrix)


def _most_variable(matrix: Any, count: int) -> np.ndarray:
    spread = mean_variance_axis(matrix, 0)[1] if sparse.issparse(matrix) else matrix.var(axis=0)
    return np.argsort(-spread, kind="stable")[:count]
