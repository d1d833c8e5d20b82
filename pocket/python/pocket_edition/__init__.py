"""What the parlour needs to run in a browser. Import it before `sobretaula`'s games."""

import sys
from typing import Any

from pocket_edition import background, kernels


class _Compiler:
    """Stands in for Numba and llvmlite, whose work is done: whatever is asked of it is itself."""

    def __init__(self, *args: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self

    def __mro_entries__(self, bases: Any) -> tuple[type]:
        return (_Compiler,)

    __getitem__ = __call__


_STAND_INS: dict[str, Any] = {
    **dict.fromkeys(("llvmlite", "numba", "numba.core", "numba.extending"), _Compiler()),
    "sobretaula.core.background": background,
    "sobretaula.core.jit": kernels,
}
sys.modules.update(_STAND_INS)
