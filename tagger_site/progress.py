from collections.abc import Callable
from typing import TypeAlias

# Tells whoever waits how much of the work is done, from 0 to 1, and what stage it is in.
Report: TypeAlias = Callable[[float, str], None]
