"""What a reader of the website takes away to run: a notebook that fetches the rest, or the whole handout."""

import posixpath
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from course_tools.files import read_files, zipped
from course_tools.publishing.colab import clone_address, colab_folder, lone_notebooks
from course_tools.publishing.destination import update_folder
from course_tools.publishing.handout import handout_files
from course_tools.publishing.released import ReleasedMaterial
from course_update.record import RECORD, Record

HANDOUT = "handout.zip"


@dataclass(frozen=True)
class Downloads:
    files: dict[str, bytes]
    address: str  # the handout's, if a browser can open it
    colab: str

    def links(self, page: str) -> dict[str, str]:
        """The ways to run the notebook that lies at `page`, each with its words."""
        if not self.address:
            return {"Download the course": posixpath.relpath(HANDOUT, posixpath.dirname(page) or ".")}
        colab = {"Open in Colab": self.colab + quote(page)} if self.colab else {}
        return colab | {"Download the notebook": quote(posixpath.basename(page)), "The handout": self.address}


def site_downloads(root: Path, material: ReleasedMaterial) -> Downloads:
    address = clone_address(material.plan)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "course")
        if address.startswith(("https://", "http://")):
            files = lone_notebooks(material, address)
            return Downloads(files, address.removesuffix(".git"), colab_folder(address, folder))
        # With its record, so that `python -m course_update` can take a later zip.
        files = handout_files(root, material, folder)
        update_folder(folder / RECORD, Record(address=address), files, material.choice.all_lessons)
        return Downloads({HANDOUT: zipped(read_files(Path(scratch), ()))}, "", "")
