"""Arguments that several commands take."""

from typing import Annotated

import typer

AnyHomework = Annotated[str | None, typer.Argument(help="The homework's folder name. Default: all.")]
OneHomework = Annotated[str, typer.Argument(help="The homework's folder name.")]
