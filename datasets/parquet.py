"""Parquet files. A few kilobytes can stand for gigabytes, so sizes are known before unpacking."""

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from .cells import TEXT
from .table import Hints, Limits, Options, Table, TableError, quoted
from .typed import typed_table


def read_parquet(content: bytes, name: str, options: Options, limits: Limits) -> Table:
    """Read a Parquet file. A column of equally long lists of numbers becomes one column each."""
    file = pa.parquet.ParquetFile(pa.BufferReader(content))
    about, schema = file.metadata, file.schema_arrow
    limits.check(about.num_rows, about.num_columns)
    groups = [about.row_group(index) for index in range(about.num_row_groups)]
    limits.check(size=sum(group.total_byte_size for group in groups))
    # Text is read as a dictionary, which holds a repeated string once.
    texts = [leaf.path for leaf in file.schema if leaf.physical_type == "BYTE_ARRAY"]
    packed = pa.parquet.ParquetFile(pa.BufferReader(content), read_dictionary=texts)
    try:
        cells = _read(packed, limits)
    except (OSError, pa.ArrowNotImplementedError) as error:
        # Delta-encoded text has no dictionary. The columns' metadata would say so beforehand, but
        # Arrow aborts the process if that is damaged.
        if "DictAccumulator" not in str(error):
            raise
        cells = _read(file, limits)
    cells.validate(full=True)
    pandas = schema.pandas_metadata or {}
    categories = {item.name for item in schema if pa.types.is_dictionary(item.type)} | {
        str(item.get("name"))
        for item in pandas.get("columns", [])
        if item.get("pandas_type") == "categorical"
    }
    columns = [
        (item.name, column.cast(TEXT) if _is_text_dictionary(column.type) else column)
        for item, column in zip(schema, cells.columns, strict=True)
    ]
    index = tuple(title for title in pandas.get("index_columns", []) if title in schema.names)
    hints = Hints(index, categories=frozenset(categories))
    return typed_table(name, columns, limits, hints, decimal=options.decimal)


def _read(file: pa.parquet.ParquetFile, limits: Limits) -> pa.Table:
    batches, size = [], 0
    for group in range(file.num_row_groups):
        for batch in file.iter_batches(batch_size=8192, row_groups=[group]):
            batches.append(batch)
            sizes = [_unpacked_size(column) for column in batch.columns]
            if (size := size + sum(sizes)) > limits.size:
                largest = quoted(batch.schema.names[sizes.index(max(sizes))])
                raise TableError(
                    f"The table unpacks to over the limit of {limits.size:,} bytes, most of it in "
                    f"the column {largest}. Save it without that column."
                )
    return pa.Table.from_batches(batches, None if batches else file.schema_arrow)


def _is_text_dictionary(kind: pa.DataType) -> bool:
    return pa.types.is_dictionary(kind) and kind.value_type in (pa.string(), TEXT)


def _unpacked_size(array: pa.Array) -> int:
    if pa.types.is_dictionary(array.type):
        return pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0
    if pa.types.is_struct(array.type):
        return sum(map(_unpacked_size, array.flatten()))
    return _unpacked_size(array.values) if hasattr(array, "values") else array.nbytes
