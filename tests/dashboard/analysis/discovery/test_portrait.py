import numpy as np
import pytest

from volumelab.dashboard.analysis.discovery.columns import Columns
from volumelab.dashboard.analysis.discovery.portrait import portray
from volumelab.dashboard.exports.portrait import portrait_html

from .scenes import cells, scene_of

HIDDEN = np.arange(120, 180)


def test_a_group_is_told_by_its_words_its_numbers_and_its_make_up():
    table = cells()
    portrait = portray(Columns(scene_of(table)), HIDDEN, np.array([150, 151]))
    assert portrait.headline == "spiky"
    assert portrait.examples[:2].tolist() == [150, 151] and set(portrait.examples) <= set(HIDDEN)
    gene, feature = portrait.other_traits[0], portrait.traits[0].feature
    assert (gene.feature.name, feature.name, feature.separation) == ("CD79B", "c", 1)
    assert gene.feature.inside == pytest.approx(table["CD79B"][HIDDEN].mean())
    assert (gene.inside.sum(), gene.outside.sum()) == (60, 120)
    assert [item.column for item in portrait.make_up] == ["year"]
    assert portrait.make_up[0].parts == [("2009", 1, 0)]


def test_a_gene_is_named_before_a_principal_component():
    table = (
        cells().drop(columns=["note", "noise"]).rename(columns={"a": "PC1", "b": "PC2", "c": "PC3"})
    )
    portrait = portray(Columns(scene_of(table, features=["PC1", "PC2", "PC3"])), HIDDEN)
    assert portrait.headline == "high CD79B"


@pytest.mark.parametrize("rows", [[7], range(179), range(180)])
def test_any_number_of_rows_is_drawn_with_users_text_as_text(rows):
    table = cells().rename(columns={"noise": '"><b>x'}).assign(empty=np.nan, same=1.5)
    columns = Columns(scene_of(table))
    page = portrait_html(columns, portray(columns, np.array(rows)))
    assert "&lt;img src=x" in page and "<img" not in page and "<b>" not in page
    assert "nan" not in page
