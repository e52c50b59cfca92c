"""Print the commonest instructions of each kernel: `python instruction_mix.py LIBRARY [sm_NN]`."""

import sys
from collections import Counter

import ptx_instructions


def main(path: str, arch: str | None = None) -> None:
    for module in ptx_instructions.load(path, arch=arch):
        for kernel in module.kernels:
            mix = Counter(instruction.opcode for instruction in kernel.instructions)
            commonest = ", ".join(f"{count} {opcode}" for opcode, count in mix.most_common(5))
            print(f"{module.target} {kernel.demangled_name}: {commonest}")


if __name__ == "__main__":
    main(*sys.argv[1:])
