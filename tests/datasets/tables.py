"""One small table, and the ways in which people save it."""

import io

import numpy as np
import openpyxl
import pandas as pd

from volumelab.datasets.columns import guess_columns
from volumelab.datasets.features import read_features
from volumelab.datasets.labels import read_classes
from volumelab.datasets.reading import read_table
from volumelab.datasets.table import Options

POINTS = (np.random.default_rng(0).normal(size=(30, 3)) * [1, 10, 3000]).round(2)
LABELS = ["café", "", "b, c", *[""] * 27]
HEADER = ["id", "x", "y", "z", "label"]
ROWS = [[f"{row:03d}", *POINTS[row].tolist(), LABELS[row]] for row in range(30)]


def as_csv(rows=(HEADER, *ROWS), separator=",", number=str):
    cells = [[number(cell) if isinstance(cell, float) else cell for cell in row] for row in rows]
    return "".join(
        separator.join(f'"{cell}"' if separator in cell else cell for cell in row) + "\n"
        for row in cells
    )


def as_xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def as_parquet(frame=None):
    return saved((pd.DataFrame(ROWS, columns=HEADER) if frame is None else frame).to_parquet)


def as_npz(**arrays):
    return saved(lambda file: np.savez_compressed(file, **arrays))


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def read(content, name="table.csv", **options):
    content = content.encode() if isinstance(content, str) else content
    return read_table(content, name, Options(**options))


def understood(content, name="table.csv", **options):
    """Return the features and each row's label, with every column guessed."""
    table = read(content, name, **options)
    columns = guess_columns(table)
    columns.check()
    points = read_features(table, columns.features).values
    labels = read_classes(table, columns.labels[0], 24)
    return points, [(*labels.names, "")[value] for value in labels.values]


def assert_clean(content, name="table.csv", **options):
    points, labels = understood(content, name, **options)
    np.testing.assert_array_equal(points, POINTS)
    assert labels == LABELS
