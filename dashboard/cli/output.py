"""Where a command's results go."""

from pathlib import Path


def check_output(output: Path | None, source: Path | None) -> None:
    """Find out before the work, and not after it, that the results have nowhere to go."""
    if output is None:
        return
    if output.is_dir() or not output.parent.is_dir():
        raise ValueError(f"{output} is not a file in an existing folder.")
    if output.suffix.lower() in (".xlsx", ".parquet", ".npz", ".json", ".tsv"):
        raise ValueError(f"The results are CSV, so name the output {output.with_suffix('.csv')}.")
    if source and output.is_file() and source.exists() and output.samefile(source):
        raise ValueError(f"{output} is the input. Name another file for the results.")
