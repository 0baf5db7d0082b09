"""The commands that write the course out for others."""

import typer

app = typer.Typer()
