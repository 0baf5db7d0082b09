"""`course site`: a static website that needs nothing from outside itself."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from course_tools.errors import CourseError
from course_tools.files import digest_of, read_files, write_files
from course_tools.model.course import Course
from course_tools.publishing.choice import choose
from course_tools.publishing.contents import site_package
from course_tools.publishing.destination import SITE_RECORD, read_record, require_apart, update_folder
from course_tools.publishing.drawing_cache import library_digest
from course_tools.publishing.frames import lesson_figures, stills
from course_tools.publishing.homework_figures import add_given_figures
from course_tools.publishing.reference import reference_pages
from course_tools.publishing.released import ReleasedMaterial, released_material
from course_tools.publishing.site_downloads import site_downloads
from course_tools.publishing.site_pages import make_readable, place_figures
from course_tools.publishing.templating import render
from course_tools.working_folder import NOT_CODE
from course_update.notebooks import digest
from course_update.record import Record

STAMP = ".built-from"  # the digest of all that went into the site
HERE = Path(__file__).parent
BUILDERS = ("sphinx", "myst-nb", "myst-parser", "sphinx-book-theme", "pydata-sphinx-theme", "pygments")
# Sphinx's own notes and search, source maps, and the parts of MathJax that no page loads.
UNUSED = (
    *(".*", "searchindex.js", "searchtools.js", "*.map", "locales"),
    *("mml-*.js", "tex-*.js", "node-main.js", "sre", "sre.js", "svg", "svg.js", "mml", "ui"),
)


def write_site(
    course: Course, folder: Path, through: str | None, lessons_through: str | None, draw: bool = True
) -> tuple[list[str], str]:
    """Returns the lines to show, and Sphinx's warnings. Without `draw`, no notebook is run."""
    require_apart(folder, course.root)
    for package in ("myst_nb", "sphinx_book_theme", "sphinx-mathjax-offline", "tinycss2"):
        site_package(package)
    record = read_record(folder / SITE_RECORD)
    choice = choose(course, record, through, lessons_through)
    material = released_material(course, choice)
    pages, assets = _pages_and_assets(course.root, material, draw)
    stamp, warnings = _stamp(pages | {f"/{name}": content for name, content in assets.items()}), ""
    if not (files := _as_last_built(folder, record, stamp)):
        files, warnings = _run_sphinx(pages, material.plan.title)
        # Without .nojekyll, GitHub Pages drops the folders whose names start with an underscore.
        files |= assets | {".nojekyll": b"", STAMP: b"" if warnings else stamp}
    changes = update_folder(folder / SITE_RECORD, record, files, choice.all_lessons)
    return [f"The site starts at {folder / 'index.html'}.", *choice.describe(), *changes.describe()], warnings


def _pages_and_assets(
    root: Path, material: ReleasedMaterial, draw: bool
) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """What Sphinx reads, and what goes into the site as it is."""
    downloads, library = site_downloads(root, material), library_digest(root)
    notebooks = {name: material.notebook(name) for name in material.lessons + material.homework}
    figures = lesson_figures(root, {name: notebooks[name] for name in material.lessons}, draw)

    def draw_homework(name: str) -> None:
        add_given_figures(name, notebooks[name], material.files, library, draw)
        figures[name] = stills(notebooks[name])

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(draw_homework, material.homework))
    texts = reference_pages(material.files)
    texts["index.md"] = render("index.md", material=material, downloads=downloads)
    assets = dict(downloads.files)
    for name, notebook in notebooks.items():
        assets |= place_figures(name, notebook, figures[name])
        make_readable(material, name, notebook, downloads.links(name))
        texts[name] = nbformat.writes(notebook)
    return material.files | {name: text.encode() for name, text in texts.items()}, assets


def _stamp(sources: dict[str, bytes]) -> bytes:
    tools = [digest_of(read_files(HERE.parent, NOT_CODE)), *map(version, BUILDERS)]
    return digest_of(sources | {"//": " ".join(tools).encode()}).encode()


def _as_last_built(folder: Path, record: Record, stamp: bytes) -> dict[str, bytes]:
    """The site's files, if they were built from the same sources and are all as they were."""
    if record.files.get(STAMP) != digest(stamp):
        return {}
    files = {name: (folder / name).read_bytes() for name in record.files if (folder / name).is_file()}
    return files if {name: digest(content) for name, content in files.items()} == record.files else {}


def _run_sphinx(sources: dict[str, bytes], title: str) -> tuple[dict[str, bytes], str]:
    """The built files, and Sphinx's warnings about the pages."""
    from course_tools.publishing.site_styles import without_unused_styles  # it needs tinycss2

    with TemporaryDirectory(prefix="course-site-") as scratch:
        pages, built = Path(scratch, "pages").resolve(), Path(scratch, "html")
        write_files(pages, sources)
        options = [
            "--quiet",
            "--no-color",
            "--conf-dir",
            str(HERE / "site_settings"),
            "--doctree-dir",
            f"{scratch}/doctrees",
            *(f"--define={setting}={title}" for setting in ("project", "html_title")),
        ]
        command = [sys.executable, "-P", "-m", "sphinx", *options, str(pages), str(built)]
        sphinx = subprocess.run(command, capture_output=True, text=True, errors="replace")
        warnings = sphinx.stderr.replace(str(pages), ".")
        if sphinx.returncode:
            raise CourseError(f"Sphinx could not build the site, so it stays as it was:\n{warnings}")
        files = read_files(built, UNUSED)
    return without_unused_styles(files), warnings
