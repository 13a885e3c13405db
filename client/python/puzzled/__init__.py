"""Write a puzzle's rules for puzzled, and call its solvers.

`plugin` marks a class of rules. `connect` gives a client of a daemon.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from puzzled._dice import Dice
from puzzled._errors import (
    BadInput,
    Error,
    LimitReached,
    NotOffered,
    PluginFailed,
    TooFewLevels,
    Unavailable,
    UnknownSolver,
)
from puzzled._parameters import Bounds
from puzzled._rules import Move, State, plugin

if TYPE_CHECKING:
    from puzzled._client import Client, connect
    from puzzled._picture import Aim, Cell, Picture
    from puzzled._results import (
        Analysis,
        Case,
        Distance,
        Hint,
        IllegalMove,
        LegalMove,
        Level,
        Result,
        Solution,
        Verdict,
    )
else:
    # Rules need no gRPC, and load sooner without what they do not use.
    _MODULES = {
        **dict.fromkeys(["Client", "connect"], "puzzled._client"),
        **dict.fromkeys(["Aim", "Cell", "Picture"], "puzzled._picture"),
    }

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'puzzled' has no attribute {name!r}")
        return getattr(import_module(_MODULES.get(name, "puzzled._results")), name)


__all__ = [
    "Aim",
    "Analysis",
    "BadInput",
    "Bounds",
    "Case",
    "Cell",
    "Client",
    "Dice",
    "Distance",
    "Error",
    "Hint",
    "IllegalMove",
    "LegalMove",
    "Level",
    "LimitReached",
    "Move",
    "NotOffered",
    "Picture",
    "PluginFailed",
    "Result",
    "Solution",
    "State",
    "TooFewLevels",
    "Unavailable",
    "UnknownSolver",
    "Verdict",
    "connect",
    "plugin",
]
