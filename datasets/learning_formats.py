"""Weka's ARFF and the LIBSVM format, both parsed by scikit-learn."""

import io
import re

import pyarrow as pa

from .cells import TEXT
from .delimited import as_utf8
from .table import Hints, Limits, Options, Table, TableError
from .typed import typed_table

# The parser knows no dates, and to us a date is text.
_DATE = re.compile(r"""(?im)^(@attribute\s+(?:'[^']*'|"[^"]*"|\S+)\s+)date\b[^\r\n]*""")


def read_arff(content: bytes, name: str, options: Options, limits: Limits) -> Table:
    """Read dense or sparse ARFF. The last attribute holds the classes, if it is nominal."""
    # SciPy's own parser reads neither text attributes nor sparse rows.
    from sklearn.externals import _arff

    text = _DATE.sub(r"\1string", _lines(content, options).decode())
    rows = []
    try:
        file = _arff.loads(text, return_type=_arff.DENSE_GEN)
        for row in file["data"]:
            rows.append(row)
            limits.check(len(rows), len(row))
    except _arff.ArffException as error:
        raise ValueError(error.message.replace(" at line %d", "").replace("%%", "%")) from error
    if not rows:
        raise TableError("The table has no rows of data.")
    kinds = dict(file["attributes"])
    nominal = [title for title, kind in kinds.items() if isinstance(kind, list)]
    columns = [
        (title, pa.array(cells, TEXT if title in nominal or kind == "STRING" else pa.float64()))
        for (title, kind), cells in zip(kinds.items(), zip(*rows, strict=True), strict=True)
    ]
    last = columns[-1][0]
    named = "class" in map(str.lower, kinds)
    label = last if last in nominal and not named else None
    return typed_table(name, columns, limits, Hints(label=label, categories=frozenset(nominal)))


def read_libsvm(content: bytes, name: str, options: Options, limits: Limits) -> Table:
    """Read rows such as ``1 3:0.5 7:2``, as the columns ``label``, ``X_0``, ``X_1``, …."""
    from sklearn.datasets import load_svmlight_file

    X, lists = load_svmlight_file(io.BytesIO(_lines(content, options)), multilabel=True)
    limits.check(*X.shape)
    labels = pa.array(["|".join(f"{value:.15g}" for value in row) for row in lists], TEXT)
    return typed_table(name, [("label", labels), ("X", X.toarray())], limits, Hints(label="label"))


def _lines(content: bytes, options: Options) -> bytes:
    return b"\n".join(as_utf8(content, options.encoding)[0].splitlines())
