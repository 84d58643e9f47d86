import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from volumelab.dashboard.analysis import palette
from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.exports.interactive import regions_html
from volumelab.dashboard.exports.sheet import sheet
from volumelab.dashboard.exports.slides import regions_image
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import generated_scene
from volumelab.dashboard.scene.importing import example_scene

NAMES = ["<img src=x onerror=alert(1)>", "_$\\broken{$", "</script>\x01%{x}"]
SCENE = generated_scene("touching", 90, unknown=1)
RESULTS = solve(replace(SCENE, classes=tuple(replace(c, name=NAMES[c.id]) for c in SCENE.classes)))
PANELS = ["MAVR", "BAVR", "LGC", "PVM"]


def rgb(class_id):
    return list(bytes.fromhex(palette.colour(class_id)[1:]))


def test_each_point_is_drawn_once_on_a_region_of_its_class():
    content = sheet(RESULTS, PANELS)
    window = content.window
    columns, rows = ((SCENE.points - [window.left, window.top]) / window.cell * [1, -1]).T
    for name, panel in zip(PANELS, content.panels, strict=True):
        outcome = RESULTS.outcomes[name]
        assert (panel.title, panel.note) == (name, f"error {outcome.error:.1%}")
        assert sorted(np.concatenate([group.rows for group in panel.groups])) == list(range(90))
        under = panel.image[rows.astype(int), columns.astype(int), :3]
        assert under.tolist() == [rgb(class_id) for class_id in outcome.predicted]


def test_the_png_is_a_slide_with_each_class_in_its_place():
    image = np.asarray(Image.open(io.BytesIO(regions_image(RESULTS, ["MAVR"], "png"))))
    assert image.shape[:2] == (1440, 2560)
    (a_y, a_x), (_, b_x), (c_y, _) = (
        np.median(np.argwhere((image[..., :3] == rgb(class_id)).all(axis=2)), axis=0)
        for class_id in range(3)
    )
    assert a_x < 1280 < b_x and c_y < a_y


def test_the_svg_is_whole_in_itself_and_keeps_names_as_text():
    root = ElementTree.fromstring(regions_image(RESULTS, PANELS, "svg"))
    texts = {node.text for node in root.iter("{http://www.w3.org/2000/svg}text")}
    assert {*PANELS, *NAMES[:2], "</script> %{x}"} <= texts
    links = [value for node in root.iter() for key, value in node.items() if key.endswith("href")]
    assert links and all(link.startswith(("#", "data:")) for link in links)


def test_the_html_holds_its_own_plotly_and_escapes_names():
    page = regions_html(RESULTS, PANELS).decode()
    assert len(page) > 1_000_000 and "<script src" not in page and page.count("</script>") <= 3
    call = page.rpartition("Plotly.newPlot(")[2]
    traces, _ = json.JSONDecoder().raw_decode(call, call.index("["))
    assert [trace["name"] for trace in traces if "name" in trace] == [
        "&lt;img src=x onerror=alert(1)&gt;",
        "_$\\broken{$",
        "&lt;/script&gt; %{x}",
    ]


def test_a_multi_label_scene_gets_a_panel_for_each_label():
    scene = apply_edit(generated_scene("corners", 80), {"op": "multilabel", "on": True})
    results = solve(scene)
    content = sheet(results, ["MAVR"])
    assert [panel.title for panel in content.panels] == ["A", "B", "C", "D"]
    for has, panel in zip(results.outcomes["MAVR"].predicted.T, content.panels, strict=True):
        assert set(panel.groups[0].rows) <= set(np.flatnonzero(has))
        assert sum(len(group.rows) for group in panel.groups) == 80


def test_a_projected_scene_says_what_its_shading_means():
    assert "Solved in 4 dimensions" in sheet(solve(example_scene("iris")), ["MAVR"]).caption


@pytest.mark.parametrize("points", [np.zeros((90, 2)), SCENE.points * [1, 0] + 1e6])
def test_points_with_no_area_can_be_drawn(points):
    results = solve(replace(SCENE, points=points), ["MAVR"])
    assert ElementTree.fromstring(regions_image(results, ["MAVR"], "svg")).tag.endswith("svg")


def test_the_legend_keeps_classes_whose_names_begin_alike():
    classes = tuple(replace(c, name=f"{'memory T cell, ' * 3}type {c.id}") for c in SCENE.classes)
    legend = sheet(solve(replace(SCENE, classes=classes), ["MAVR"]), ["MAVR"]).legend
    assert [group.name[-6:] for group in legend] == ["type 0", "type 1", "type 2"]


def test_seeds_are_stars_in_the_panel_that_has_them():
    mavr, lgc = sheet(RESULTS, ["MAVR", "LGC"]).panels
    [star] = [group for group in mavr.groups + lgc.groups if group.seed]
    assert star.rows.tolist() == RESULTS.outcomes["MAVR"].model.seeds_.tolist()
    call = regions_html(RESULTS, ["MAVR"]).decode().rpartition("Plotly.newPlot(")[2]
    traces, _ = json.JSONDecoder().raw_decode(call, call.index("["))
    assert [trace["marker"].get("symbol") for trace in traces].count("star") == 1
    assert b"Stars are their seeds" in regions_image(RESULTS, ["MAVR"], "svg")
