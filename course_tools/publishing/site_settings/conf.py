"""Sphinx's settings for the course's website."""

import gc
from typing import Any

from course_tools.publishing.formula_html import with_punctuation_kept
from course_tools.reports.formula_text import with_named_headings

gc.disable()  # Sphinx makes little garbage

extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.autosummary",
    "sphinx.ext.viewcode",
    "sphinx.ext.mathjax",
    "sphinx-mathjax-offline",
    "course_tools.publishing.reference_text",
    "course_tools.publishing.search_index",
]
include_patterns = ["index.md", "library/*.md", "course_lib/data/README.md", "**.ipynb"]

nb_execution_mode = "off"  # the lessons are stored with their outputs
nb_code_prompt_show, nb_code_prompt_hide = "Show the code", "Hide the code"

# Markdown as Jupyter reads it.
myst_enable_extensions = ["dollarmath", "amsmath", "html_image", "strikethrough"]
myst_dmath_double_inline = True
myst_dmath_allow_labels = False
myst_heading_anchors = 4
smartquotes = False
highlight_language = "text"

# MathJax in parts is 400 kB lighter. Without its menu, a formula is no stop for the Tab key.
mathjax3_config = {"loader": {"load": ["input/tex", "output/chtml", "a11y/assistive-mml"]}}

autodoc_default_options = {
    "members": True,
    "undoc-members": True,
    "exclude-members": "kind",
    "inherited-members": "Model,tuple,BaseException",
}
autodoc_member_order = "bysource"
autodoc_typehints = "none"  # they would drown the names, and the source has them
autodoc_preserve_defaults = True
autodoc_use_type_comments = False
autosummary_generate = False
default_role = "code"
add_module_names = False
toc_object_entries_show_parents = "hide"

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "back_to_top_button": False,  # it covers the text on a phone
    "footer_content_items": [],
    "navbar_persistent": [],
    "max_navbar_depth": 1,
    "pygments_light_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-high-contrast-dark",
}
html_sidebars = {"**": ["home-link.html", "search-button-field.html", "sbt-sidebar-nav.html"]}
html_context = {"default_mode": "light"}  # as the figures are
templates_path = ["templates"]
html_static_path = ["static", "../figures"]
html_favicon = "static/favicon.svg"
html_css_files = ["figures.css", "course.css", "small-screens.css", "print.css"]
html_js_files = ["figures.js", "course.js"]
html_copy_source = html_use_index = html_domain_indices = False


def mend_formulas(app: Any, page: str, template: str, context: dict[str, str], doctree: object) -> None:
    context["body"] = with_named_headings(with_punctuation_kept(context.get("body", "")))


def setup(app: Any) -> None:
    app.connect("html-page-context", mend_formulas)
    # sphinx-mathjax-offline overwrites this setting, so it is made afterwards.
    app.connect("config-inited", lambda app, config: setattr(config, "mathjax_path", "mathjax/startup.js"))
