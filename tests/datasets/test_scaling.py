import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.decomposition import PCA

from volumelab.datasets.features import read_features
from volumelab.datasets.frames import frame_table
from volumelab.datasets.scaling import choose_scaling

RANDOM = np.random.default_rng(0)
WINE, DIGITS = datasets.load_wine(as_frame=True).data, datasets.load_digits().data
COMPONENTS = PCA(6).fit_transform(WINE.to_numpy())
NOISE = RANDOM.normal(size=(178, 384))


@pytest.mark.parametrize(
    ("standardise", "frame"),
    [
        (True, WINE),
        (True, WINE.to_numpy()),
        (True, datasets.load_breast_cancer().data),
        (True, {"n_genes": NOISE[:, 0] * 900, "n_umi": NOISE[:, 1] * 2e3, "PC1": NOISE[:, 2]}),
        (True, {"height_cm": NOISE[:, 0] * 10, "weight (kg)": NOISE[:, 1] * 15}),
        (True, {"x": NOISE[:, 0] * 1000, "y": NOISE[:, 1]}),
        (False, {"x": NOISE[:, 0] * 6, "y": NOISE[:, 1]}),
        (False, datasets.load_iris(as_frame=True).data),
        (False, {"v[0]": NOISE[:, 0] * 3, "v[1]": NOISE[:, 1]}),
        (False, {"PC1 (61.5%)": NOISE[:, 0] * 3, "PC2 (7%)": NOISE[:, 1]}),
        (False, DIGITS),
        (False, COMPONENTS),
        (False, pd.DataFrame(COMPONENTS[:50]).add_prefix("PC")),
        (False, NOISE * [20, *[1] * 383]),
    ],
)
def test_only_columns_in_unlike_units_are_standardised(standardise, frame):
    table = frame_table(pd.DataFrame(frame))
    chosen, note = choose_scaling(table, read_features(table, table.names))
    assert chosen == standardise == ("are standardised" in note)
