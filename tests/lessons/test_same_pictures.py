import base64
import io

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from PIL import Image

from course_tools.authoring.stored_outputs import keep_same_pictures


def lesson(grey, width=4, alt="A dot."):
    picture, file = Image.new("L", (width, 4), 255), io.BytesIO()
    picture.putpixel((1, 1), grey)
    picture.save(file, "png")
    png = base64.b64encode(file.getvalue()).decode()
    data = {"image/png": png, "text/html": f'<img alt="{alt}" src="data:image/png;base64,{png}">'}
    return new_notebook(cells=[new_code_cell(id="figure", outputs=[new_output("display_data", data)])])


@pytest.mark.parametrize(
    ("drawn", "stored"),
    [
        (lesson(112), lesson(100)),
        (lesson(112, alt="A grey dot."), lesson(100, alt="A grey dot.")),
        (lesson(200), lesson(200)),
        (lesson(100, width=5), lesson(100, width=5)),
    ],
)
def test_a_figure_is_replaced_only_if_it_looks_different(drawn, stored):
    keep_same_pictures(drawn, lesson(100))
    assert drawn == stored
