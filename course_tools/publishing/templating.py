"""The texts in templates/, filled in."""

from jinja2 import Environment, PackageLoader, StrictUndefined

TEMPLATES = Environment(
    loader=PackageLoader("course_tools.publishing"),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def render(name: str, **facts: object) -> str:
    return TEMPLATES.get_template(f"{name.lstrip('.')}.jinja").render(facts)
