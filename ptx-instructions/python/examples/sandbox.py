"""Confine each kernel's global memory accesses to one buffer: `python sandbox.py FILE`.

The host sets `sandbox_base` to the buffer's address, and `sandbox_mask` to its size less one.
The size is a power of two, and the buffer is aligned to 256 bytes. An access inside it stays
where it is. Any other wraps around into it, even one to a variable of the module.
"""

import sys
from pathlib import Path

import ptx_instructions

UNCONFINED = {"shared", "shared_cluster", "local", "const", "param", "tensor"}


def sandbox(module: ptx_instructions.Module) -> ptx_instructions.Module:
    """Return the module with each global address confined, or say which one cannot be."""
    editor = module.edit()
    editor.add_declaration(".visible .const .u64 sandbox_base, sandbox_mask;")
    for instruction in module.instructions:
        for access in instruction.addresses:
            if access.space in UNCONFINED:
                continue
            # A prefetch touches no bytes, and has only its address to confine.
            size = 1 if access.direction == "untouched" else access.size
            if access.space not in ("global", "generic") or not size or 256 % size:
                raise ValueError(f"cannot confine `{instruction}`")
            at = editor.effective_address(access)
            choose = f"mov.b64 {at}, to;"
            if access.space == "generic":
                choose = f"isspacep.global p, {at}; selp.b64 {at}, to, {at}, p;"
            # Aligning the offset keeps the access's last byte inside too.
            confine = f"""{{ .reg .b64 base, mask, to; .reg .pred p;
                ld.const.u64 base, [sandbox_base]; ld.const.u64 mask, [sandbox_mask];
                sub.u64 to, {at}, base; and.b64 to, to, mask; and.b64 to, to, -{size};
                add.u64 to, to, base; {choose} }}"""
            editor.insert_before(instruction, confine)
            editor.replace_address(access, at)
    return editor.finish()


if __name__ == "__main__":
    sys.stdout.buffer.write(sandbox(ptx_instructions.parse(Path(sys.argv[1]))).source)
