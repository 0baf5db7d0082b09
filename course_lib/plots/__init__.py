"""The course's figures. Importing this package sets the style; each plot draws on the Axes it is given."""

# Each module lists what it offers in its own __all__.
# ruff: noqa: F403
from .backprop import *
from .classes import *
from .filters import *
from .fits import *
from .images import *
from .interactive import *
from .lifting import *
from .losses import *
from .networks import *
from .optimisation import *
from .output import *
from .penalties import *
from .probabilities import *
from .refresher import *
from .scores import *
from .splits import *
from .style import *
from .units import *
