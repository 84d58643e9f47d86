"""axe-core finds nothing serious in our own markup, and every control has a line of help."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from volumelab.dashboard.scene.gallery import generated_scene

MENUS = ("Data sets", "Show", "Settings", "Help", "In words", "Edit A", "Suggested point 1")
WITHOUT_HELP = """stage => [...stage.querySelectorAll('button, input, select')]
    .filter(control => control.checkVisibility() && !control.closest('[title]'))
    .map(control => control.outerHTML)"""


def serious_findings(stage):
    report = Axe().run(stage.settle().page, context="[data-testid=stage]").response
    assert report["passes"]
    return [
        (finding["id"], node["html"], node["failureSummary"])
        for finding in report["violations"]
        if finding["impact"] in ("serious", "critical")
        for node in finding["nodes"]
    ]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_stage_and_its_menus(visit, theme):
    stage = visit(color_scheme=theme).open(generated_scene("blobs", unknown=1))
    stage.button("Suggest points").click()
    stage.traces()
    for name in MENUS:
        stage.button(name).click()
        assert serious_findings(stage) == [], name
        assert stage.root.evaluate(WITHOUT_HELP) == [], name
        stage.page.keyboard.press("Escape")
    stage.button("Draw").click()
    assert serious_findings(stage) == []
