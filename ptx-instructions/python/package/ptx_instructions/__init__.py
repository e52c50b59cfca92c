"""Parse, check, analyse, rewrite and run NVIDIA PTX, with no GPU and no CUDA toolkit.

>>> module = parse(".version 8.0 .target sm_80 .entry k() { ret; }")
>>> [i.mnemonic for kernel in module.kernels for i in kernel.instructions]
['ret']

Start at `parse` for text, `load` for a file or a library, `check` for a verdict and lints,
`check_source` for inline assembly, and `Function.run` to run a kernel.
"""

from collections.abc import Sequence as _Sequence

from ptx_instructions import values
from ptx_instructions._native import (
    Block,
    Change,
    ChangedLine,
    DefUse,
    Device,
    Diagnostic,
    Edge,
    Editor,
    Function,
    Graph,
    InlineStatement,
    Instruction,
    Instructions,
    Isa,
    Items,
    Loop,
    MemoryAccess,
    Module,
    Modules,
    Operand,
    Parameter,
    Pointer,
    PointsTo,
    RunReport,
    SourceLine,
    SourceReport,
    TensorMap,
    Uniformity,
    check,
    check_source,
    diff,
    link,
    load,
    parse,
)
from ptx_instructions.errors import (
    EditError,
    IsaWarning,
    LibraryError,
    LinkWarning,
    ParseError,
    PtxError,
    RunError,
)

# A native class cannot inherit from an abstract one, so it borrows the methods.
for _class in (Instructions, Items):
    _Sequence.register(_class)
    for _method in ("__contains__", "__reversed__", "count", "index"):
        setattr(_class, _method, getattr(_Sequence, _method))

__all__ = [
    "Block",
    "Change",
    "ChangedLine",
    "DefUse",
    "Device",
    "Diagnostic",
    "Edge",
    "EditError",
    "Editor",
    "Function",
    "Graph",
    "InlineStatement",
    "Instruction",
    "Instructions",
    "Isa",
    "IsaWarning",
    "Items",
    "LibraryError",
    "LinkWarning",
    "Loop",
    "MemoryAccess",
    "Module",
    "Modules",
    "Operand",
    "Parameter",
    "ParseError",
    "Pointer",
    "PointsTo",
    "PtxError",
    "RunError",
    "RunReport",
    "SourceLine",
    "SourceReport",
    "TensorMap",
    "Uniformity",
    "check",
    "check_source",
    "diff",
    "link",
    "load",
    "parse",
    "values",
]
