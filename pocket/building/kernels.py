"""One game's compiled functions as WebAssembly: ``python kernels.py GAME FOLDER``.

Numba compiles them as usual while the game warms up. We take each module of LLVM IR before it is
optimised for this processor, and finish it for wasm32 instead. ``GAME.wasm`` is a library that
Pyodide loads into its own memory, and ``GAME.json`` says how to call each function in it.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
from numba import types
from numba.core.codegen import CPUCodeLibrary
from numba.extending import is_jitted
from numba.np.numpy_support import as_dtype

from sobretaula import catalog

TRIPLE = "wasm32-unknown-emscripten"
#: Safari has had all of these since 16.4.
FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"
#: Python frees with this an array that a function returned.
RELEASE = "NRT_decref"
#: All that the library may take from Pyodide.
C_LIBRARY = {"malloc", "free", "exp", "log", "pow", "tanh", "expf", "logf", "powf", "tanhf"}


def main(game: str, folder: Path) -> None:
    modules = record_modules()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SOBRETAULA_CACHE"] = scratch  # What comes from the cache has no IR.
        catalog.game(game).warm_up()
        calls = {name: list(overloads(kernel)) for name, kernel in kernels_of(game)}
        exported = {RELEASE, *(call["symbol"] for each in calls.values() for call in each)}
        code = Path(scratch, f"{game}.o")
        code.write_bytes(compile_for_wasm(modules, exported))
        link = ["wasm-ld", "--shared", "--experimental-pic", "--unresolved-symbols=import-dynamic"]
        output = ["--strip-all", "-Bsymbolic", code, "-o", folder / f"{game}.wasm"]
        subprocess.run([sys.executable, "-m", "ziglang", *link, *output], check=True)
    (folder / f"{game}.json").write_text(json.dumps(calls))


def record_modules() -> list[str]:
    """The list grows by each module that Numba makes from now on."""
    modules: list[str] = []
    add = CPUCodeLibrary.add_ir_module

    def record(library: Any, module: Any) -> None:
        modules.append(str(module))
        add(library, module)

    CPUCodeLibrary.add_ir_module = record
    return modules


def kernels_of(game: str) -> Iterator[tuple[str, Any]]:
    for name, module in sorted(sys.modules.items()):
        if name.startswith(f"sobretaula.{game}."):
            for kernel in filter(is_jitted, vars(module).values()):
                if kernel.__module__ == name:
                    yield f"{name}.{kernel.__qualname__}", kernel


def overloads(kernel: Any) -> Iterator[dict[str, Any]]:
    """Each way in which Python could call it. The rest serve only other compiled functions."""
    for given in dict.fromkeys(tuple(map(as_from_python, each)) for each in kernel.signatures):
        takes = list(map(describe, given))
        if None not in takes:
            if given not in kernel.overloads:
                kernel.compile(given)
            made = kernel.overloads[given]
            if (gives := describe(made.signature.return_type)) is not None:
                yield {"symbol": made.fndesc.mangled_name, "takes": takes, "gives": gives}


def as_from_python(kind: Any) -> Any:
    kind = types.unliteral(kind)
    return numba.int64 if isinstance(kind, types.Integer) else kind


def describe(kind: Any) -> list[Any] | None:
    """A type, as `pocket_edition.kernels` reads it. None if Python cannot pass one."""
    match types.unliteral(kind):
        case types.NoneType():
            return ["none"]
        case types.Integer() | types.Float() | types.Boolean() as number:
            return ["number", as_dtype(number).str]
        case types.Record():
            return ["record", kind.size]
        case types.NestedArray():
            return None
        case types.Buffer():
            is_record = isinstance(kind.dtype, types.Record)
            item = f"|V{kind.dtype.size}" if is_record else as_dtype(kind.dtype).str
            return ["array", item, kind.ndim, kind.layout]
        case types.BaseTuple():
            members = list(map(describe, kind))
            return None if None in members else ["tuple", *members]
    return None


def compile_for_wasm(modules: list[str], exported: set[str]) -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(
        features=FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    heading = f'target triple = "{TRIPLE}"\ntarget datalayout = "{machine.target_data}"\n'
    whole = llvm.parse_assembly(heading + Path(__file__).with_name("runtime.ll").read_text())
    for text in modules:
        whole.link_in(llvm.parse_assembly(heading + re.sub(r"(?m)^target .*", "", text)))
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration:
            value.linkage = "external" if value.name in exported else "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = True
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(whole, passes)
    wanted = {value.name for value in whole.functions if value.is_declaration}
    if missing := {name for name in wanted - C_LIBRARY if not name.startswith("llvm.")}:
        sys.exit(f"Compiled code calls {', '.join(sorted(missing))}, which a browser lacks.")
    return bytes(machine.emit_object(whole))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
