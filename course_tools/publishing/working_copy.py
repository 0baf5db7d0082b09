"""`course init`: a copy of the whole course to teach from."""

import filecmp
import shutil
from pathlib import Path

from course_tools.errors import CourseError
from course_tools.publishing.contents import whole_course
from course_tools.publishing.destination import is_vacant, require_folder


def write_working_copy(folder: Path) -> int:
    """Returns the number of files. Writes all or none; a copy that was interrupted can be run again."""
    require_folder(folder)
    files = whole_course()
    missing = {name for name in files if is_vacant(folder, name)}
    for name, source in files.items():
        target = folder / name
        if name not in missing and not (target.is_file() and filecmp.cmp(source, target, shallow=False)):
            raise CourseError(
                f"{target} would overwrite something, so nothing was written. Choose a new or empty folder."
            )
    for name in missing:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(files[name], folder / name)
    return len(files)
