"""Running notebooks for their pictures, once: the results stay in the user's cache folder."""

import ast
import sys
from collections.abc import Callable, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs
from filelock import FileLock

from course_tools.files import digest_of, read_files

DRAWING_CODE = ("frame_drawing.py", "large_labels.py")


def drawn_once(name: str, causes: Mapping[str, bytes], draw: Callable[[Path], None] | None) -> Path | None:
    """The folder that `draw` filled for these causes, now or earlier. Without `draw` there may be none.

    It appears whole or not at all, and two commands at once draw it once.
    """
    folder = platformdirs.user_cache_path("intro-ml-course", appauthor=False) / "frames" / digest_of(causes)
    if draw and not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")), TemporaryDirectory(dir=folder.parent) as scratch:
            if not folder.exists():
                if sys.stderr.isatty():
                    sys.stderr.write(f"Drawing the figures of {name}. They are kept for next time.\n")
                (drawn := Path(scratch, "drawn")).mkdir()
                draw(drawn)
                drawn.rename(folder)
    return folder if folder.exists() else None


def library_digest(root: Path) -> bytes:
    """Of the code and data that draw the figures."""
    files = read_files(root, ["*.md", "*.pyc"], ["course_lib"])
    files |= {name: Path(__file__).with_name(name).read_bytes() for name in DRAWING_CODE}
    files |= {name: _without_prose(content) for name, content in files.items() if name.endswith(".py")}
    return digest_of(files | {"matplotlib": version("matplotlib").encode()}).encode()


@cache
def _without_prose(source: bytes) -> bytes:
    """A better comment or docstring should not cost minutes of drawing."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
    return ast.dump(tree).encode()
