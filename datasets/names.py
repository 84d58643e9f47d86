"""What columns' names suggest. Each pattern matches a name's `words` in full."""

import re
from collections import defaultdict
from functools import lru_cache

from .table import Table

#: So many numbered columns are an embedding or an image, whatever their name.
LONG_VECTOR = 32

_ROW = "row|sample|subject|patient|case|record|item|obs|line|cell"
_CLASS = "type|category|species|diagnosis|annotation|intent|variety|cultivar|outcome|topic|tags?"

#: Never a measurement, even where it repeats.
ID = re.compile(
    rf"(.* )?(id|uuid|guid)|id .*|unnamed \d+|index level \d+|ids|idx|barcode|file ?(name)?"
    rf"|({_ROW}) ?(id|idx|index|no|nr|num|number|names?)"
)
#: An id if it tells the rows apart.
MAYBE_ID = re.compile(rf"index|key|name|#|no|nr|number|{_ROW}")
#: From the surest to the least sure.
LABELS = (
    re.compile(r"labels?|class(es)?|target|y|y train|(class|label) (id|name|label)"),
    re.compile(rf"{_CLASS}|cell ?types?|.* (labels?|annotations?)"),
    re.compile(rf".* (class(es)?|cell ?types?|{_CLASS})|group|cluster"),
)
TRUTH = re.compile(r"(ground ?)?truth|gt|(true|actual|gold)( (label|class|y|species))?|y true")
ONE_OF_MANY = re.compile(r"(label|class|tag|has) .+|y \d+")
RESULT = re.compile(r"(predicted|confidence|novelty|given label|suspect label)( \d+)?|score .+")
REMARKS = re.compile(r"(.* )?(notes?|comments?|remarks?|description|memo|text|reason)")
#: When, where or with what a row was recorded, or how it was grouped before.
BATCH = re.compile(
    r"(?!age |.*\bper )(.* )?(year|month|date|timestamp|season|batch|plate|lane|site|fold|split"
    r"|replicate|donor|cohort|session|clusters?|leiden|louvain)( (no|nr|num|number|code))?"
    r"|yr|day|week|quarter|run|rep|lab|wave|sample|subject|patient|participant"
    r"|(leiden|louvain|.* snn) .*"
)
DATE = re.compile(r"(.* )?(date|timestamp)")
#: An axis of a picture: the method, and the axis's number or letter.
DISPLAY = re.compile(r"(?:x )?(umap|t ?sne|phate|pacmap|trimap|densmap) ?(\d|[xyz])")
#: The stem of numbered columns that share one unit by construction.
EMBEDDING = re.compile(
    r"(.* )?(pca?|principal component|component|emb|embed|embeddings?|latent|dim|vec|vector|pixels?"
    r"|px|pix|umap|t ?sne|lsi|harmony|scvi)"
)
#: Brackets may also hold a place or a share, as in "x[3]" and "PC1 (45%)".
_UNIT = re.compile(
    r".*[(\[](?![\d.,]+ ?%?[)\]])(.{1,12})[)\]]"
    r"|.*[ _.](mm|cm|km|m|um|nm|mg|kg|g|lbs?|ml|ms|sec|hz|pct|usd|eur|years)"
)


@lru_cache(2**14)
def words(name: str) -> str:
    """Return a name's words, in lower case and joined by single spaces."""
    return " ".join(re.findall(r"[^\W_]+|#", re.sub(r"([a-z])([A-Z])", r"\1 \2", name))).lower()


def stem(name: str) -> str | None:
    """Return the words before the number of a numbered column, such as ``pixel_3_7``."""
    text = words(name)
    bare = text.rstrip("0123456789 ")
    return None if bare == text else bare


def unit(name: str) -> str | None:
    """Return the unit that a name ends with, as in ``mass (kg)`` or ``mass_kg``."""
    match = _UNIT.fullmatch(name.lower())
    return match and (match[1] or match[2])


def series(table: Table) -> dict[str, tuple[str, ...]]:
    """Return the vectors of a table, and by stem its runs of eight or more numbered columns."""
    spread = {name for members in table.hints.vectors.values() for name in members}
    numbered = defaultdict(list)
    for name in table.names:
        # "column" is our own name for what a file leaves unnamed.
        if name not in spread and (start := stem(name)) not in (None, "column"):
            numbered[str(start)].append(name)
    runs = {start: tuple(members) for start, members in numbered.items() if len(members) >= 8}
    return runs | dict(table.hints.vectors)
