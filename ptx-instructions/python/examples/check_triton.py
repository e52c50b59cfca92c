"""Compile a Triton kernel with no GPU, and ask where it would load: `python check_triton.py`."""

import ptx_instructions
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def double(data: tl.tensor, size: tl.constexpr) -> None:
    places = data + tl.program_id(0) * size + tl.arange(0, size)
    tl.store(places, tl.load(places) * 2)


def main() -> None:
    source = ASTSource(double, {"data": "*fp32", "size": "constexpr"}, {"size": 256})
    ptx = triton.compile(source, target=GPUTarget("cuda", 86, 32)).asm["ptx"]
    for arch, cuda in [("sm_89", None), ("sm_75", None), ("sm_89", "11.8")]:
        errors = [d for d in ptx_instructions.check(ptx, arch=arch, cuda=cuda) if d.is_error]
        verdict = errors[0].message if errors else "loads"
        print(f"{arch} with CUDA {cuda or 'of today'}: {verdict}")


if __name__ == "__main__":
    main()
