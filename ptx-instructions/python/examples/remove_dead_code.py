"""Remove the instructions whose results nothing needs: `python remove_dead_code.py FILE`."""

import sys
from pathlib import Path

import ptx_instructions


def remove_dead_code(module: ptx_instructions.Module) -> ptx_instructions.Module:
    """Return the module without its dead instructions, even those that feed each other."""
    editor = module.edit()
    for function in module.functions:
        chains = function.graph().def_use()
        # Start from what has an effect of its own, and keep all that it reads from.
        work = [i for i in function.instructions if not i.is_removable or chains.escapes(i)]
        needed = set(work)
        while work:
            inputs = set(chains.inputs(work.pop())) - needed
            needed |= inputs
            work += inputs
        for instruction in set(function.instructions) - needed:
            editor.remove(instruction)
    return editor.finish()


if __name__ == "__main__":
    sys.stdout.buffer.write(remove_dead_code(ptx_instructions.parse(Path(sys.argv[1]))).source)
