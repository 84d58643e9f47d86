"""Reading a user's file, whatever its format."""

import io
import zipfile
import zlib
from collections.abc import Callable
from pathlib import PurePath
from tokenize import TokenError

import pyarrow as pa
from python_calamine import CalamineError

from .arrays import read_npz, read_parquet
from .delimited import read_delimited
from .table import Limits, Options, Table, TableError
from .workbook import read_workbook

Reader = Callable[[bytes, str, Options, Limits], Table]

READERS: dict[str, Reader] = {
    "csv": read_delimited,
    "tsv": read_delimited,
    "txt": read_delimited,
    "xlsx": read_workbook,
    "parquet": read_parquet,
    "npz": read_npz,
}

# What the libraries raise for a damaged file.
_DAMAGE = (
    *(ValueError, OSError, EOFError, MemoryError, RuntimeError, SyntaxError, TokenError),
    *(zipfile.BadZipFile, zlib.error, pa.ArrowException, CalamineError),
)


def read_table(
    content: bytes, name: str, options: Options | None = None, limits: Limits | None = None
) -> Table:
    """Read a file's content in the format that its name gives; by default as delimited text.

    Raises
    ------
    TableError
        If the file is damaged, empty or too large.
    """
    options, limits = options or Options(), limits or Limits()
    limits.check(size=len(content))
    if not content:
        raise TableError("The file is empty.")
    suffix = PurePath(name).suffix.lower().lstrip(".")
    reader = READERS.get(suffix, read_delimited)
    if reader is read_delimited and b"\0\0\0" in content[:4096]:
        raise TableError(
            f"The file is not text. Save it as one of {', '.join(READERS)}, with that ending."
        )
    try:
        if reader in (read_workbook, read_npz):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                limits.check(size=sum(member.file_size for member in archive.infolist()))
        table = reader(content, name, options, limits)
    except TableError:
        raise
    except _DAMAGE as error:
        cause = " ".join(str(error).split())[:160].rstrip(".")
        raise TableError(f"The file cannot be read as {suffix or 'CSV'}: {cause}.") from error
    if not len(table.rows):
        raise TableError("The table has no rows of data.")
    limits.check(len(table.rows), len(table.names))
    return table
