"""The import dialog on the tables that people really have."""

import io
from dataclasses import replace

import pandas as pd
from PIL import Image
from playwright.sync_api import expect

from volumelab.dashboard.scene.importing import example_scene

from ..dashboard.scene.test_loading import PENGUINS
from .test_data import choose, edit, open_dialog


def upload(dialog, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    dialog.locator("input[type=file]").set_input_files(file)


def unfold(stage, dialog, title):
    """Open a section fully. The end of its animation can scroll the dialog, which closes lists."""
    section = dialog.locator("details", has_text=title)
    section.get_by_text(title).click()
    stage.page.wait_for_function(
        "node => node.open && !node.style.height && !node.getAnimations().length",
        arg=section.element_handle(),
    )
    section.get_by_role("combobox").last.scroll_into_view_if_needed()
    # Scroll events are sent with the next frame.
    section.evaluate("() => new Promise(go => requestAnimationFrame(() => setTimeout(go)))")


def test_penguins_and_choices_that_outlast_a_reading_option(stage):
    penguins = pd.read_csv(PENGUINS)
    given = (penguins.index % 10 == 0) & (penguins["species"] != "Gentoo")
    penguins["species"] = penguins["species"].where(given, "Unknown")
    dialog = open_dialog(stage)
    upload(dialog, "penguins.csv", penguins.to_csv(index=False).encode())
    expect(dialog).to_contain_text("342 rows · 4 features · 23 labelled · 2 known")
    expect(dialog.get_by_role("checkbox", name="Standardise")).to_be_checked()

    dialog.get_by_text("Fill in missing values", exact=True).click()
    expect(dialog).to_contain_text("344 rows")
    choose(stage, "Features", "island")
    expect(dialog).to_contain_text("7 features")
    dialog.get_by_text("Your data").first.click()
    choose(stage, "Means unlabelled", "Adelie")
    expect(dialog).to_contain_text("1 known")
    dialog.get_by_text("Your data").first.click()
    unfold(stage, dialog, "How the file is read")
    choose(stage, "Separator", "Semicolon")
    expect(dialog.get_by_role("alert")).to_be_visible()
    choose(stage, "Separator", "Comma")
    expect(dialog).to_contain_text("344 rows · 7 features · 7 labelled · 1 known")
    scene = edit(stage, stage.button("Import").click).scene()
    assert (scene.points.shape, len(scene.source.one_hot)) == ((344, 7), 3)


def test_a_picture_is_named_and_takes_the_place_of_the_last_file(stage):
    dialog = open_dialog(stage)
    upload(dialog, "penguins.csv", PENGUINS.read_bytes())
    stage.page.set_viewport_size({"width": 1280, "height": 600})
    expect(stage.button("Import")).to_be_in_viewport(ratio=1)
    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "png")
    upload(dialog, "photo.png", picture.getvalue())
    expect(dialog.get_by_role("alert")).to_contain_text("is a picture")
    expect(stage.button("Import")).to_have_count(0)


def test_standardising_forgets_a_width_in_the_old_units(visit):
    iris = example_scene("iris")
    stage = visit().open(replace(iris, settings=iris.settings.model_copy(update={"sigma": 3.0})))
    open_dialog(stage, "Current data").get_by_text("Standardise", exact=True).click()
    settings = edit(stage, stage.button("Apply").click).scene().settings
    assert (settings.standardise, settings.sigma) == (True, None)


def test_a_control_whose_script_arrives_late_still_shows_the_guess(stage):
    held = []
    stage.page.route("**/Multiselect.*.js", lambda route: held.append(route))
    dialog = open_dialog(stage)
    upload(dialog, "pets.csv", b"x,y,label\n1,2,cat\n1.5,2,\n5,6,dog\n5.5,7,\n")
    dialog.get_by_role("spinbutton", name="Unknown classes").fill("1")
    stage.page.keyboard.press("Enter")
    expect(dialog).to_contain_text("1 unknown")
    held[0].continue_()
    expect(dialog.get_by_role("combobox", name="Labels")).to_be_visible()
    assert edit(stage, stage.button("Import").click).number("labelled") == 2
