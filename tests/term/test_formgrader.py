"""Marking in Formgrader, in a real browser."""

import base64
import io
import json

import nbformat
from courses import code, notebook, text, worked
from PIL import Image
from playwright.sync_api import expect
from term.lms_files import table, zipped

ESSAY = """It becomes one of the two ends, as $a<b$.

<script>window.acted = "script"</script>
<img src="nowhere" onerror="window.acted = 'image'">

[inline](javascript:window.acted='link') <a href="javascript:window.acted='tag'">tag</a> [reference][1]

[1]: javascript:window.acted='reference'
"""
DISPLAYS = """from IPython.display import HTML, SVG, Javascript, Markdown, display
display(HTML("<script>window.acted = 'html'</script>"), Javascript("window.acted = 'javascript'"))
display(Markdown("<img src=x onerror=\\"window.acted = 'markdown'\\">"))
display(SVG("<svg xmlns='http://www.w3.org/2000/svg' onload=\\"window.acted = 'svg'\\"/>"))
print("<script>window.acted = 'print'</script>", 6 * 7, "displayed")
"""
NAME = """Sim ""><img src=x onerror=window.acted='name'>"""


def test_a_mark_reaches_feedback_and_export_and_nothing_of_the_student_s_acts(term, page, start_jupyterlab):
    stored = code("pass")
    stored.outputs = [
        nbformat.v4.new_output("display_data", {"text/html": "<script>acted = 'stored'</script>"})
    ]
    wide = io.BytesIO()
    Image.new("RGB", (4000, 10)).save(wide, "png")
    pasted = (
        f"![wide](data:image/png;base64,{base64.b64encode(wide.getvalue()).decode()}) `m<high` H<sub>2</sub>"
    )
    cells = [text(pasted), text(ESSAY), *worked(essay=ESSAY), code(DISPLAYS), stored]
    term.enrol(f'id,name\ns1,"{NAME}"\n')
    term.course(
        "grade", "hw", "--from", term.save("in.zip", zipped({"s1.ipynb": json.dumps(notebook(cells))}))
    )
    with term.gradebook() as gradebook:
        submission = gradebook.find_submission_notebook("hw", "hw", "s1").id
    lab = start_jupyterlab(term.root)
    page.route(lambda url: not url.startswith(lab.address), lambda route: route.abort())
    page.request.get(lab.url("lab"))  # signs in
    page.goto(f"{lab.address}formgrader/submissions/{submission}/")
    expect(page.locator("body")).to_contain_text("42 displayed")
    expect(page.locator("body")).to_contain_text("It becomes one of the two ends")
    expect(page.locator("#double_test")).to_have_attribute("placeholder", "2")
    assert 300 < page.locator("img[alt=wide]").bounding_box()["width"] < 1280
    assert page.locator("p:has(sub) code").inner_text() == "m<high"

    for field, value, kind in [("#essay", "3.5", "grade"), ("#essay-comment", "Say which end.", "comment")]:
        with page.expect_response(
            lambda r, kind=kind: f"/api/{kind}/" in r.url and r.request.method == "PUT"
        ):
            page.fill(field, value)
            page.locator(field).blur()
    assert page.evaluate("window.acted") is None
    assert page.locator("a[href*='acted'], [onerror], [onload*='acted']").count() == 0
    assert table(term.course("export", "hw"))[1][:3] == ["s1", "graded", "8.5"]
    assert "Say which end." in term.feedback("s1")

    term.submit("s1", worked(essay="I have no idea."), "s1.ipynb")
    term.course("grade", "hw")
    with page.expect_response(lambda r: "/api/grade/" in r.url and r.request.method == "PUT") as saving:
        page.fill("#essay", "4")  # in the tab that still shows the earlier answer
        page.locator("#essay").blur()
    assert (saving.value.status, term.grades()["s1"]["status"]) == (404, "needs_review")
