"""The formats besides CSV, and those that are not read."""

import bz2
import gzip
import io
import lzma
import pickle
import sys

import anndata
import h5py
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest
from PIL import Image
from scipy import sparse
from sklearn.datasets import dump_svmlight_file

from volumelab.datasets.columns import guess_columns
from volumelab.datasets.features import read_features
from volumelab.datasets.reading import read_table
from volumelab.datasets.table import Limits, TableError

from .tables import (
    LABELS,
    POINTS,
    as_csv,
    as_parquet,
    as_xlsx,
    assert_clean,
    read,
    saved,
    understood,
)

CSV = as_csv().encode()
ARFF = """% A comment, with a comma
@RELATION pets
@attribute id string
@attribute day date "yyyy-MM-dd"
@attribute x numeric
@attribute 'the y' REAL
@attribute z numeric
@attribute site {1,2}
@attribute pet {café,'b, c'}
@data
""" + "".join(
    f"r{row},2020-01-02,{x},{y},{z},{1 + row % 2},{repr(label) if label else '?'}\n"
    for row, ((x, y, z), label) in enumerate(zip(POINTS.tolist(), LABELS, strict=True))
)


def parquet_of(columns, **options):
    return saved(lambda file: pa.parquet.write_table(pa.table(columns), file, **options))


TENSORS = pa.FixedShapeTensorArray.from_numpy_ndarray(POINTS)
FILES = {
    "a.csv.gz": gzip.compress(CSV),
    "a.gz": gzip.compress(CSV),
    "a.tsv.bz2": bz2.compress(as_csv(separator="\t").encode()),
    "a.1.csv.xz": lzma.compress(CSV),
    "a.data": CSV,
    "a.arff": ARFF,
    "arff.txt": ARFF.replace("\n", "\r\n"),
    "a.arff.gz": gzip.compress(ARFF.encode()),
    "tensor.parquet": parquet_of({"v": TENSORS, "label": LABELS}),
    "delta.parquet": parquet_of(
        {"v": POINTS.tolist(), "label": LABELS},
        use_dictionary=False,
        column_encoding={"label": "DELTA_BYTE_ARRAY"},
        row_group_size=7,
    ),
    "parquet with no ending": as_parquet(),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_what_the_clean_csv_gives(name):
    assert_clean(FILES[name], name)


@pytest.mark.parametrize("name", ["a.libsvm", "a.txt", "a1a"])
def test_libsvm(name):
    X, y = np.where(POINTS > 0, POINTS, 0) + np.eye(30, 3), [1, 2, *[-1] * 28]
    points, labels = understood(
        saved(lambda f: dump_svmlight_file(X, y, f, zero_based=False)), name
    )
    np.testing.assert_allclose(points, X)
    assert labels == ["1", "2", *[""] * 28]


def test_sparse_arff():
    text = "@relation r\n@attribute a real\n@attribute b real\n@attribute c {u,v}\n@data\n"
    points, labels = understood(text + "{0 1.5,2 v}\n{1 2,2 ?}\n{}\n", "a.arff")
    assert (points.tolist(), labels) == ([[1.5, 0], [0, 2], [0, 0]], ["v", "", "u"])


def test_a_parquet_column_of_images_keeps_their_shape():
    images = np.arange(60.0).reshape(5, 3, 4)
    for column in pa.FixedShapeTensorArray.from_numpy_ndarray(images), pa.array(images.tolist()):
        table = read(parquet_of({"image": column}), "a.parquet")
        assert table.hints.image_shape == (3, 4)
        np.testing.assert_array_equal(
            read_features(table, table.names).values, images.reshape(5, 12)
        )


@pytest.mark.parametrize("nested", [False, True])
def test_one_long_string_repeated_is_refused_before_it_is_unpacked(nested):
    text = pa.DictionaryArray.from_arrays(np.zeros(8192, np.int32), ["a" * 10**6])
    column = pa.ListArray.from_arrays(np.arange(8193), text) if nested else text
    content = parquet_of({"text": column}, store_schema=False, compression="zstd")
    before = pa.default_memory_pool().max_memory()
    with pytest.raises(TableError, match=r'unpacks to over the limit.*"text"'):
        read(content, "a.parquet")
    assert pa.default_memory_pool().max_memory() < before + 10**8


def test_the_unpacked_size_of_a_compressed_file_is_limited():
    with pytest.raises(TableError, match="100,000 bytes"):
        read_table(gzip.compress(b"1,2\n" * 10**5), "a.csv.gz", limits=Limits(size=100_000))


def picture(kind):
    return saved(lambda file: Image.new("RGB", (9, 9)).save(file, kind))


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (picture("png"), "a.png", "is a picture"),
        (picture("jpeg"), "a.csv", "a picture"),
        (picture("pdf"), "a.csv", "PDF"),
        (b'[{"x": 1, "y": 2}]', "pasted.csv", "JSON"),
        (b'{"x": 1}\n{"x": 2}', "a.jsonl", "JSON"),
        (b"<html><table><tr><td>1", "a.xls", "HTML"),
        (pickle.dumps(POINTS), "a.pkl", "pickle"),
        (gzip.compress(b"X\n\0\0\0\3"), "a.rds", "R data"),
        (gzip.compress(CSV), "a.csv", r"not text, but \.gz"),
        (np.random.default_rng(0).bytes(999), "a.bin", "binary format"),
        (gzip.compress(CSV)[:-30], "a.csv.gz", "cannot be read as gz"),
        (as_xlsx(data=[])[:200], "a.ods", "cannot be read as ods"),
        (ARFF.replace(",?\n", ",dog\n"), "a.arff", "ARFF.*dog"),
        (b"1 1:2\n2 x:y\n", "a.libsvm", "LIBSVM"),
        (CSV, "a.h5ad", "cannot be read as AnnData"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named_and_not_blamed_on_quotes_or_encodings(content, name, cause):
    with pytest.raises(TableError, match=cause) as caught:
        read(content, name)
    assert "quote" not in str(caught.value) and "encoding" not in str(caught.value)


@pytest.mark.parametrize("header", ["BMI,age", "MZ,RT", "ID3,x", "{a},b"])
def test_text_that_begins_like_another_format_is_text(header):
    assert read(f"{header}\n1,2\n3,4\n").names == header.split(",")


GENES = np.random.default_rng(0).poisson([1, 50, 5, 20], size=(30, 4)).astype(np.float32)


@pytest.fixture
def cells(tmp_path):
    def names(values):
        return pd.Index(values, dtype=object)

    kinds = pd.Categorical([label or None for label in LABELS], names(["café", "b, c"]))
    obs = {"n_counts": GENES.sum(axis=1), "cell_type": kinds, "batch": pd.Categorical([1, 2] * 15)}
    with pd.option_context("future.infer_string", False):
        anndata.AnnData(
            sparse.csr_matrix(GENES),
            pd.DataFrame(obs, index=names([f"cell{row}" for row in range(30)])),
            pd.DataFrame(index=names(["CD4", "LYZ", "CD8A", "NKG7"])),
            obsm={"X_pca": POINTS, "X_umap": POINTS[:, :2] * 2},
        ).write_h5ad(tmp_path / "cells.h5ad")
    return (tmp_path / "cells.h5ad").read_bytes()


def test_anndata_gives_its_components_its_umap_and_its_genes(cells):
    assert_clean(cells, "a.h5ad")
    table = read(cells, "a.h5ad")
    columns = guess_columns(table)
    assert table.cells[columns.id][3].as_py() == "cell3"
    np.testing.assert_array_equal(read_features(table, columns.display).values, POINTS[:, :2] * 2)
    assert table.cells["LYZ"].to_pylist() == GENES[:, 1].tolist()
    np.testing.assert_array_equal(understood(cells, "a.h5ad", representation="X")[0], GENES)
    with pytest.raises(TableError, match='Choose one of "X", "X_pca"'):
        read(cells, "a.h5ad", representation="X_scvi")


def test_only_the_most_variable_genes_that_fit_are_kept(cells):
    assert read_table(cells, "a.h5ad", limits=Limits(columns=11)).names[-2:] == ["LYZ", "NKG7"]


def test_anndata_reads_no_other_file(cells, tmp_path):
    (tmp_path / "other").write_bytes(b"12345678")
    content = io.BytesIO(cells)
    with h5py.File(content, "r+") as file:
        file.create_dataset("uns/other", (8,), "u1", external=[(tmp_path / "other", 0, 8)])
    with pytest.raises(TableError, match="other files"):
        read(content.getvalue(), "a.h5ad")


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "anndata", None)
    with pytest.raises(TableError, match=r"volumelab\[h5ad\]"):
        read(b"\x89HDF", "a.h5ad")
