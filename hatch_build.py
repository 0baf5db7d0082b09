"""Packs the course into wheels and source archives, for `course init` to write out again."""

import sys
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackCourse(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":  # it reads the checkout, and leaves no solutions in site-packages
            return
        sys.path.insert(0, self.root)
        from course_tools.publishing.contents import MATERIAL, PACKED, files_of

        prefix = f"{PACKED}/" if self.target_name == "wheel" else ""
        for name, path in files_of(Path(self.root), MATERIAL).items():
            build_data["force_include"][str(path)] = prefix + name
