"""A lesson as a student meets it: in JupyterLab, in a browser."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

LESSON = Path(__file__).parents[2] / "notebooks" / "02_knn.ipynb"


def test_a_still_becomes_a_figure_that_follows_its_slider(page, start_jupyterlab, tmp_path):
    shutil.copy(LESSON, tmp_path)
    page.goto(start_jupyterlab(tmp_path).url(f"lab/tree/{LESSON.name}"))
    figure = page.get_by_alt_text("Decision regions for penguins")
    expect(figure).to_be_visible()  # the still, before anything has run

    page.get_by_text("| Idle").wait_for()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_role("menu").get_by_text("Run All Cells", exact=True).click()
    sliders = page.locator(".widget-slider .noUi-handle")
    expect(sliders).to_have_count(2)  # the second is in the last cell

    first = figure.get_attribute("src")
    sliders.first.press("ArrowRight")
    expect(figure).not_to_have_attribute("src", first)
    sliders.first.press("ArrowLeft")
    expect(figure).to_have_attribute("src", first)
