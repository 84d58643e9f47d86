"""What a class, a group or a selection is, told by comparing its rows with the rest."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer

from ....solver.description import Feature, describe
from .columns import Columns

#: Numbers and words are compared on this many rows of each side, which puts δ within about 0.03.
_SAMPLE = 1_500
_BINS, _TRAITS, _WORDS, _PARTS, _EXAMPLES = 24, 5, 8, 4, 20
#: A smaller separation is not worth a mention.
_SLIGHT = 0.1


@dataclass(frozen=True, eq=False)
class Trait:
    """A column of numbers, with the histograms of the rows and of the rest between two ends."""

    feature: Feature
    ends: tuple[float, float]
    inside: NDArray[np.intp]
    outside: NDArray[np.intp]


@dataclass(frozen=True)
class MakeUp:
    """A column of categories: the rows' largest, each with its share of them and of the rest."""

    column: str
    parts: list[tuple[str, float, float]]
    #: From 0, for the same mixture as the rest, to 1, for no category in common.
    difference: float


@dataclass(frozen=True, eq=False)
class Portrait:
    """``examples`` are rows: first typical ones, then others at random.

    ``traits`` are of features, and ``other_traits`` of the columns that the solver did not see.
    """

    examples: NDArray[np.intp]
    words: list[Feature]
    other_traits: list[Trait]
    traits: list[Trait]
    make_up: list[MakeUp]

    @property
    def opaque(self) -> bool:
        """Whether the features are the numbered parts of an embedding, with more to go by."""
        numbered = all(str(trait.feature.name)[-1:].isdigit() for trait in self.traits)
        return numbered and bool(self.words or self.other_traits)

    @property
    def leading(self) -> list[Feature]:
        """The columns of numbers that tell the most."""
        traits = self.other_traits + ([] if self.opaque else self.traits)
        return sorted((trait.feature for trait in traits), key=lambda item: -abs(item.separation))

    @property
    def headline(self) -> str:
        """The gist in a few words, such as "high CD79B, MS4A1 · low LYZ"."""
        if self.words:
            return ", ".join(str(word.name) for word in self.words[:4])
        sides: dict[str, list[str]] = {}
        for item in self.leading[:3]:
            sides.setdefault("high" if item.separation > 0 else "low", []).append(str(item.name))
        return " · ".join(f"{side} {', '.join(names)}" for side, names in sides.items())


def portray(
    columns: Columns, rows: NDArray[np.integer], typical: NDArray[np.integer] | None = None
) -> Portrait:
    """Describe these rows. Without ``typical``, those nearest to their middle stand for them."""
    random, chosen = np.random.default_rng(0), np.zeros(len(columns.scene.points), dtype=bool)
    chosen[rows] = True
    ours, theirs = (random.permutation(np.flatnonzero(on))[:_SAMPLE] for on in (chosen, ~chosen))
    if typical is None:
        typical = _central(columns.scene.points, ours)
    examples = np.array(list(dict.fromkeys([*typical[: _EXAMPLES // 2], *ours[:_EXAMPLES]])))
    if not len(theirs):
        return Portrait(examples[:_EXAMPLES], [], [], [], [])
    both, size = np.concatenate([ours, theirs]), len(ours)
    mixtures = (_make_up(columns, name, chosen) for name in columns.named("category"))
    return Portrait(
        examples[:_EXAMPLES],
        _words(columns, both, size),
        _traits(columns, columns.named("number"), both, size),
        _traits(columns, [] if columns.image_shape else list(columns.features), both, size),
        sorted((item for item in mixtures if item.difference), key=lambda item: -item.difference),
    )


def _central(points: NDArray[np.float64], rows: NDArray[np.intp]) -> NDArray[np.intp]:
    """Order rows by how far from the middle their features rank, whatever the units."""
    ranks = points[rows].argsort(axis=0, kind="stable").argsort(axis=0)
    return rows[np.abs(ranks - len(rows) / 2).sum(axis=1).argsort()]


def _traits(columns: Columns, names: list[str], rows: NDArray[np.intp], size: int) -> list[Trait]:
    if not names:
        return []
    values = np.array([columns.numbers(name, rows) for name in names])
    traits = []
    for found in describe(values.T, np.arange(size), _TRAITS):
        if abs(found.separation) < _SLIGHT:
            break
        index = int(str(found.name))
        sides = [side[~np.isnan(side)] for side in np.split(values[index], [size])]
        # The ends leave out each side's outliers, which the last bins then hold.
        reach = np.concatenate([np.quantile(side, [0.01, 0.99]) for side in sides])
        low, high = float(reach.min()), float(reach.max())
        bins = (((side - low) / (high - low or 1) * _BINS).clip(0, _BINS - 1) for side in sides)
        inside, outside = (np.bincount(side.astype(int), minlength=_BINS) for side in bins)
        feature = Feature(names[index], found.separation, found.inside, found.outside)
        traits.append(Trait(feature, (low, high), inside, outside))
    return traits


def _words(columns: Columns, rows: NDArray[np.intp], size: int) -> list[Feature]:
    """Return the words that these rows use more than the rest, with their shares of both."""
    parts = [columns.texts(name, rows).to_pylist() for name in columns.named("words")]
    texts = [" ".join(cell[:2000] for cell in cells) for cells in zip(*parts, strict=True)]
    counter = CountVectorizer(binary=True, stop_words="english")
    if not any(map(counter.build_analyzer(), texts[:size])):
        return []
    counter.set_params(max_features=500).fit(texts[:size])
    words = counter.get_feature_names_out()
    return [
        Feature(words[found.name], found.separation, found.inside, found.outside)
        for found in describe(counter.transform(texts), np.arange(size), None)
        if found.separation >= _SLIGHT / 2
    ][:_WORDS]


def _make_up(columns: Columns, name: str, chosen: NDArray[np.bool_]) -> MakeUp:
    codes, names = columns.categories(name)
    inside, outside = (
        np.bincount(codes[side], minlength=len(names)) / side.sum() for side in (chosen, ~chosen)
    )
    largest = [
        code for code in np.argsort(-inside, kind="stable")[:_PARTS] if inside[code] >= _SLIGHT / 2
    ]
    parts = [(names[code], float(inside[code]), float(outside[code])) for code in largest]
    return MakeUp(name, parts, float(np.abs(inside - outside).sum() / 2))
