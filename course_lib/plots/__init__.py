"""The course's figures. Importing this package sets the style; each plot draws on the Axes it is given."""

# Each module lists what it offers in its own __all__.
# ruff: noqa: F403
from .classes import *
from .fits import *
from .images import *
from .interactive import *
from .losses import *
from .networks import *
from .output import *
from .scores import *
from .style import *
