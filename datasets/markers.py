"""What a cell of a label column means: which class it spells, or that the row is unlabelled."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from .cells import MISSING, unguarded

_UNLABELLED = re.compile(
    r"-0*1|_+|tbd|to ?do|unk|blank|n/d|no[ _-]?(label|class)|(un|not?|non)[ _-]?"
    r"(known|labell?ed|assigned|classified|annotated|defined|determined|available|specified)"
)
#: Sodium and a treatment, among others. Python's own "None" is no class.
_NAMES = {"Na", "none"}
_DECIMAL = re.compile(r"[-+]?\d+[.,]\d*([eE][-+]?\d\d?)?|[-+]1(e[-+]?0+)?")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))


@dataclass(frozen=True)
class Markers:
    """The user's word on which values mean that a row has no label."""

    #: Besides the usual ones.
    unlabelled: tuple[str, ...] = ()
    #: Classes, whatever they look like.
    classes: tuple[str, ...] = ()

    def hides(self, text: str) -> bool:
        """Return whether a cell with this text leaves its row unlabelled."""
        key = class_key(text)
        if key and key in map(class_key, self.classes):
            return False
        if key in map(class_key, self.unlabelled):
            return True
        word = key.lower().strip("()[]<>?")
        return text not in _NAMES and (word in MISSING or bool(_UNLABELLED.fullmatch(word)))


def class_name(text: str) -> str:
    """Return the name as it looks: with plain spaces, composed accents, no quotes or exponent."""
    # Quotes are left by ``1.5, "cat"``, where the space keeps them from being CSV's own.
    text = re.sub(r"""^(["'])([^"']*)\1$""", r"\2", text)
    name = " ".join(unicodedata.normalize("NFC", unguarded(text)).translate(_INVISIBLE).split())
    return _whole(name) if "e" in name.lower() else name


def class_key(text: str) -> str:
    """Return what the spellings of one class share.

    Whole numbers go by value, since pandas writes 3 as 3.0 beside a blank. Letter case counts only
    in short names, such as a and A or the genotypes Aa and AA.
    """
    name = _whole(re.sub("^[−–](?=[0-9])", "-", class_name(text)))
    return name.casefold() if len(name) > 2 else name


def _whole(name: str) -> str:
    if _DECIMAL.fullmatch(name) and (value := Decimal(name.replace(",", "."))) == int(value):
        return str(int(value))
    return name
