"""Which format a file is in, and a name for one that is not read."""

import codecs
import re

import filetype

from .table import TableError

#: The format of each ending that is read.
FORMATS = {
    **dict.fromkeys(["csv", "tsv", "txt"], "text"),
    **dict.fromkeys(["xlsx", "xlsm", "xlsb", "xls", "ods"], "workbook"),
    **dict.fromkeys(["libsvm", "svm", "svmlight"], "LIBSVM"),
    **{"parquet": "Parquet", "npz": "NPZ", "arff": "ARFF", "h5ad": "AnnData"},
}
#: Endings that may follow those.
COMPRESSIONS = {"gz": "gzip", "bz2": "bz2", "xz": "lzma"}

_NOT_READ = {
    "a picture": "png jpg jpeg gif webp bmp tif tiff svg heic",
    "a PDF document": "pdf",
    "a document": "doc docx odt rtf ppt pptx pages",
    "an archive": "zip tar tgz 7z rar zst",
    "JSON": "json jsonl ndjson ipynb",
    "HTML or XML": "html htm xml",
    "an R data file": "rds rda rdata",
    "a MATLAB file": "mat",
    "an SPSS, Stata or SAS file": "sav dta sas7bdat xpt",
    "a pickle": "pkl pickle joblib pt pth",
    "HDF5": "h5 hdf5 hdf loom nc",
    "an Arrow file": "feather arrow",
    "a single NumPy array": "npy",
    "a database": "db sqlite mdb accdb",
    "a Numbers sheet": "numbers",
    "a Matrix Market file": "mtx",
    "a flow cytometry file": "fcs",
}
_KINDS = {ending: kind for kind, endings in _NOT_READ.items() for ending in endings.split()}
# These have no ending that people keep to, or are saved under a spreadsheet's.
_OPENINGS = {
    "libsvm": re.compile(rb"(#.*\n)*[-+\d.,]+([ \t]+(qid|\d+):[-+\d.eE]+)+\s*(#|\n|$)"),
    "arff": re.compile(rb"(?i)(%.*\n|\s)*@relation\s"),
    "json": re.compile(rb'\s*(\[\s*)?\{\s*"|\s*\[\s*\['),
    "html": re.compile(rb"(?i)\s*<(!doctype|html|table|\?xml)"),
    "pdf": re.compile(rb"%PDF-"),
    "parquet": re.compile(rb"PAR1\x15"),
}


def format_of(content: bytes, ending: str, encoding: str | None) -> str:
    """Return the format that the ending gives; by default, delimited text.

    Raises
    ------
    TableError
        If the ending or the content is that of something else.
    """
    head = content[:4096].removeprefix(codecs.BOM_UTF8)
    opening = next((key for key, pattern in _OPENINGS.items() if pattern.match(head)), None)
    found = FORMATS.get(ending, "text")
    if ending not in _KINDS and opening in FORMATS and found == "text":
        return FORMATS[str(opening)]
    kind = _KINDS.get(ending) or _KINDS.get(opening or "")
    if kind is None and found == "text" and _is_binary(head, encoding):
        actual = filetype.guess_extension(content[:8192])
        if actual in (*FORMATS, *COMPRESSIONS):
            raise TableError(f"The file is not text, but .{actual}. Give it that ending.")
        kind = _KINDS.get(actual) or (f"a .{actual} file" if actual else "in a binary format")
        kind = f"not text, but {kind}"
    if kind is None and found == "workbook" and not _is_binary(head, None):
        raise TableError("The file is text, and not a workbook. Give it the ending .csv.")
    if kind is not None:
        raise TableError(
            f"The file is {kind}, which Volume Lab does not read. Give it a table: CSV, a "
            "workbook, Parquet, NPZ, ARFF, LIBSVM or AnnData."
        )
    return found


def _is_binary(head: bytes, encoding: str | None) -> bool:
    if encoding or head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    if re.match(rb"\0?([ -~\t\r\n]\0){8}", head):
        raise TableError("The text looks like UTF-16 without its mark. Name it (--encoding).")
    return b"\0\0\0" in head or bool(re.search(rb"[\0-\x08\x0e-\x19]", head[:32]))
