"""Reading a user's file, whatever its format."""

import io
import lzma
import zipfile
import zlib
from importlib import import_module
from pathlib import PurePath
from tokenize import TokenError

import pyarrow as pa
from python_calamine import CalamineError

from .formats import COMPRESSIONS, format_of
from .table import Limits, Options, Table, TableError
from .vectors import with_vectors

#: For each format, its module and its function, which are loaded only for such a file.
_READERS = {
    "text": ("delimited", "read_delimited"),
    "workbook": ("workbook", "read_workbook"),
    "Parquet": ("parquet", "read_parquet"),
    "NPZ": ("arrays", "read_npz"),
    "ARFF": ("learning_formats", "read_arff"),
    "LIBSVM": ("learning_formats", "read_libsvm"),
    "AnnData": ("annotated", "read_h5ad"),
}

# What the libraries raise for a damaged file.
_DAMAGE = (
    *(ValueError, OSError, EOFError, MemoryError, RuntimeError, SyntaxError, OverflowError),
    *(TokenError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, pa.ArrowException, CalamineError),
)


def endings(name: str) -> tuple[str, str]:
    """Return the ending of a file's format, and that of its compression. Either may be empty."""
    *_, inner, outer = "", "", *PurePath(name).name.lower().split(".")[1:]
    return (inner, outer) if outer in COMPRESSIONS else (outer, "")


def read_table(
    content: bytes, name: str, options: Options | None = None, limits: Limits | None = None
) -> Table:
    """Read a file's content in the format that its name gives; by default as delimited text.

    Raises
    ------
    TableError
        If the file is damaged, empty, too large or in another format.
    """
    options, limits = options or Options(), limits or Limits()
    ending, compression = endings(name)
    attempt = compression
    try:
        limits.check(size=len(content))
        if compression:
            content = _unpacked(content, compression, limits)
        if not content:
            raise TableError("The file is empty.")
        found = format_of(content, ending, options.encoding)
        attempt = {"text": "CSV", "workbook": ending}.get(found, found)
        if found in ("workbook", "NPZ") and ending != "xls":
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                limits.check(size=sum(member.file_size for member in archive.infolist()))
        module, function = _READERS[found]
        reader = getattr(import_module(f".{module}", __package__), function)
        table = with_vectors(reader(content, name, options, limits), limits)
    except TableError:
        raise
    except _DAMAGE as error:
        cause = " ".join(str(error).split())[:160].rstrip(".")
        raise TableError(f"The file cannot be read as {attempt}: {cause}.") from error
    if not len(table.rows):
        raise TableError("The table has no rows of data.")
    limits.check(len(table.rows), len(table.names))
    return table


def _unpacked(content: bytes, compression: str, limits: Limits) -> bytes:
    unpacked = io.BytesIO()
    with import_module(COMPRESSIONS[compression]).open(io.BytesIO(content)) as file:
        while unpacked.write(file.read(2**24)):
            limits.check(size=unpacked.tell())
    return unpacked.getvalue()
