"""Count the global stores that a module runs: `python count_stores.py FILE > counted.ptx`.

The host reads the count from the variable `global_stores`.
"""

import sys
from pathlib import Path

import ptx_instructions


def count_stores(module: ptx_instructions.Module) -> ptx_instructions.Module:
    editor = module.edit()
    editor.add_declaration(".visible .global .u64 global_stores;")
    for instruction in module.instructions:
        for access in instruction.accesses:
            if access.space == "global" and access.direction == "store":
                editor.insert_guarded_before(instruction, "red.global.add.u64 [global_stores], 1;")
    return editor.finish()


if __name__ == "__main__":
    sys.stdout.buffer.write(count_stores(ptx_instructions.parse(Path(sys.argv[1]))).source)
