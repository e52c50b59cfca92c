"""Products that Triton compiles to `wgmma` and `tcgen05`, held to NumPy with the sanitizer on."""

import numpy as np
import pytest
from test_triton_mma import EXAMPLE, SCALES, TYPES, cache, tl, triton  # noqa: F401

gluon = pytest.importorskip("triton.experimental.gluon")
gl = pytest.importorskip("triton.experimental.gluon.language")
blackwell = pytest.importorskip("triton.experimental.gluon.language.nvidia.blackwell")
hopper = pytest.importorskip("triton.experimental.gluon.language.nvidia.hopper")

# Triton leaves out these fences, which the manual asks for.
OMITTED = {"omitted-tensor-fence", "omitted-register-fence", "omitted-release"}


def run(compiled, args, wanted):
    for words in wanted.split():
        assert words in compiled.asm["ptx"]
    report = EXAMPLE["launch"](compiled, (compiled.metadata.num_ctas,), args)
    assert {it.code for it in report.diagnostics} <= OMITTED


@triton.jit
def load_lines(at, lines: tl.constexpr, start, step: tl.constexpr, k, is_transposed: tl.constexpr):
    across, along = tl.arange(0, lines)[:, None], (start + tl.arange(0, step))[None, :]
    return tl.load(at + (across + along * lines if is_transposed else across * k + along))


@triton.jit
def product(
    a, b, c, a_scales, b_scales, k,
    M: tl.constexpr, N: tl.constexpr, K: tl.constexpr, TRANSPOSED: tl.constexpr,
    NEGATES: tl.constexpr, A_PACKED: tl.constexpr, B_PACKED: tl.constexpr, BLOCK: tl.constexpr,
):  # fmt: skip
    """Multiply M rows by N columns, K elements at a time."""
    sums = tl.zeros((M, N), c.dtype.element_ty)
    for step in range(k // K):
        x = load_lines(a, M, step * (K // A_PACKED), K // A_PACKED, k // A_PACKED, TRANSPOSED & 1)
        y = load_lines(b, N, step * (K // B_PACKED), K // B_PACKED, k // B_PACKED, TRANSPOSED & 2)
        if BLOCK:
            x_scales = load_lines(a_scales, M, step * (K // BLOCK), K // BLOCK, k // BLOCK, False)
            y_scales = load_lines(b_scales, N, step * (K // BLOCK), K // BLOCK, k // BLOCK, False)
            x_kind: tl.constexpr = "e2m1" if A_PACKED == 2 else "e4m3"
            y_kind: tl.constexpr = "e2m1" if B_PACKED == 2 else "e5m2"
            sums = tl.dot_scaled(x, x_scales, x_kind, y.T, y_scales, y_kind, sums)
        else:
            # A factor that is computed comes from registers, or from tensor memory.
            sums = tl.dot(-x if NEGATES else x, y.T, sums, out_dtype=c.dtype.element_ty)
    tl.store(c + tl.arange(0, M)[:, None] * N + tl.arange(0, N)[None, :], sums)


@pytest.mark.parametrize(
    ("sm", "types", "tile", "warps", "stages", "layout", "wanted"),
    [
        (90, "f16 f16 f32", (64, 16, 16), 4, 1, "", "m64n16k16.f32.f16"),
        (90, "f16 f16 f32", (64, 32, 64), 4, 4, "a b", "m64n32k16.f32.f16"),
        (90, "f16 f16 f16", (128, 16, 32), 8, 2, "b", "m64n16k16.f16.f16"),
        (90, "f16 f16 f32", (64, 32, 32), 4, 3, "negated", "m64n32k16.f32.f16"),
        (90, "bf16 bf16 f32", (64, 256, 16), 4, 2, "b", "m64n256k16.f32.bf16"),
        (90, "bf16 bf16 f32", (128, 32, 32), 4, 3, "a", "m64n32k16.f32.bf16"),
        (90, "tf32 tf32 f32", (64, 32, 32), 4, 3, "", "m64n32k8.f32.tf32"),
        (90, "tf32 tf32 f32", (64, 16, 16), 4, 2, "b negated", "m64n16k8.f32.tf32"),
        (90, "e4m3 e5m2 f32", (64, 32, 128), 4, 2, "", "k32.f32.e4m3.e5m2"),
        (90, "e5m2 e4m3 f16", (64, 64, 32), 8, 3, "b", "k32.f16.e5m2.e4m3"),
        (90, "s8 s8 s32", (64, 32, 64), 4, 3, "", "k32.s32.s8.s8"),
        (90, "s8 s8 s32", (64, 16, 32), 4, 2, "negated", "k32.s32.s8.s8"),
        (100, "f16 f16 f32", (64, 16, 16), 4, 1, "", "kind::f16"),
        (100, "f16 f16 f32", (128, 32, 64), 8, 4, "a b", "kind::f16"),
        (100, "f16 f16 f16", (128, 32, 32), 4, 2, "b", "kind::f16 pack::16b"),
        (100, "f16 f16 f32", (64, 32, 32), 4, 3, "negated", "kind::f16"),
        (100, "bf16 bf16 f32", (64, 256, 16), 8, 2, "a b", "kind::f16"),
        (100, "bf16 bf16 f32", (256, 16, 32), 4, 3, "negated", "kind::f16"),
        (100, "tf32 tf32 f32", (128, 16, 32), 4, 3, "", "kind::tf32"),
        (100, "tf32 tf32 f32", (64, 32, 16), 4, 2, "a b", "kind::tf32"),
        (100, "e4m3 e5m2 f32", (128, 32, 64), 4, 2, "a b", "kind::f8f6f4"),
        (100, "e5m2 e4m3 f32", (64, 16, 128), 4, 3, "", "kind::f8f6f4"),
        (100, "s8 s8 s32", (128, 32, 32), 4, 3, "b", "kind::i8"),
        (100, "e4m3 e5m2 f32 ue8m0", (128, 32, 128), 4, 2, "", "kind::mxf8f6f4"),
        (100, "e4m3 e2m1 f32 ue8m0", (128, 64, 128), 4, 1, "a", "kind::mxf8f6f4"),
        (100, "e2m1 e5m2 f32 ue8m0", (128, 32, 128), 4, 2, "", "kind::mxf8f6f4"),
        (100, "e2m1 e2m1 f32 ue8m0", (128, 128, 128), 4, 2, "", "kind::mxf4"),
        (100, "e2m1 e2m1 f32 ue4m3", (128, 32, 128), 4, 3, "", "kind::mxf4nvf4"),
    ],
)
def test_a_product_is_exact(sm, types, tile, warps, stages, layout, wanted):
    (m, n, step), (a_type, b_type, total, scale, *_) = tile, [*types.split(), None]
    (a_name, encode_a), (b_name, encode_b) = TYPES[a_type], TYPES[b_type]
    (total_name, total_type), (scale_name, encode_scale, block) = TYPES[total], SCALES[scale]
    transposes, negates = [name in layout.split() for name in "ab"], "negated" in layout
    signature = {"a": f"*{a_name}", "b": f"*{b_name}", "c": f"*{total_name}", "k": "i32"}
    signature |= {"a_scales": f"*{scale_name}", "b_scales": f"*{scale_name}", "BLOCK": block}
    signature |= {"M": m, "N": n, "K": step, "TRANSPOSED": transposes[0] + 2 * transposes[1]}
    signature |= {"A_PACKED": 1 + (a_type == "e2m1"), "B_PACKED": 1 + (b_type == "e2m1")}
    signature["NEGATES"] = negates
    compiled = EXAMPLE["build"](product, sm, signature, num_warps=warps, num_stages=stages)

    # Sums of small whole numbers are exact in any order.
    chance, k = np.random.default_rng(1), (stages + 1) * step
    a, b = chance.integers(-2, 3, (m, k)), chance.integers(-2, 3, (n, k))
    scales = [chance.integers(1, 3, (lines, k // (block or k))) for lines in (m, n)]
    factors = zip([encode_a(a), encode_b(b)], transposes, strict=True)
    stored = [it.T.copy() if is_transposed else it for it, is_transposed in factors]
    c = np.zeros((m, n), total_type)
    run(compiled, [*stored, c, *map(encode_scale, scales), np.int32(k)], wanted)
    if block:
        a, b = a * scales[0].repeat(block, 1), b * scales[1].repeat(block, 1)
    np.testing.assert_array_equal(c, (-a if negates else a) @ b.T)


@gluon.jit
def places(rows: gl.constexpr, columns: gl.constexpr, layout: gl.constexpr):
    down = gl.arange(0, rows, gl.SliceLayout(1, layout))[:, None]
    return down * columns + gl.arange(0, columns, gl.SliceLayout(0, layout))[None, :]


@gluon.jit
def share(at, rows: gl.constexpr, columns: gl.constexpr, split: gl.constexpr):
    spread: gl.constexpr = gl.BlockedLayout([1, 4], [8, 4], [4, 1], [1, 0], split)
    type_: gl.constexpr = at.dtype.element_ty
    layout: gl.constexpr = gl.NVMMASharedLayout.get_default_for(
        [rows, columns], type_, False, False, split
    )
    values = gl.load(at + places(rows, columns, spread))
    return gl.allocate_shared_memory(type_, [rows, columns], layout, values)


@gluon.jit
def by_hand(
    a, b, c, maxima,
    M: gl.constexpr, N: gl.constexpr, A_SPLIT: gl.constexpr, B_SPLIT: gl.constexpr,
    SUMS: gl.constexpr, SHAPE: gl.constexpr, COPIES: gl.constexpr, REDUCES: gl.constexpr,
):  # fmt: skip
    """Add a product to C, which passes through tensor memory in a chosen way."""
    x, y = share(a, M, 32, A_SPLIT), share(b, 32, N, B_SPLIT)
    sums = blackwell.allocate_tensor_memory(gl.float32, [M, N], SUMS)
    layout: gl.constexpr = sums.get_reg_layout(instr_variant=SHAPE)
    done = blackwell.mbarrier.allocate_mbarrier()
    blackwell.mbarrier.init(done, count=1)
    if COPIES:
        old = share(c, M, N, A_SPLIT)
    else:
        sums.store(gl.load(c + places(M, N, layout)))
    if COPIES:
        if SUMS.two_ctas:
            # One block copies from the shared memory of both, and Gluon adds no barrier for that.
            blackwell.fence_async_shared(cluster=True)
            gl.barrier(cluster=True)
        blackwell.tcgen05_copy(old, sums)
    blackwell.tcgen05_mma(x, y, sums, mbarriers=[done])
    blackwell.mbarrier.wait(done, 0, deps=[x, y])
    if REDUCES:
        values, greatest = sums.load_max(layout)
        gl.store(maxima + gl.arange(0, M, greatest.type.layout), greatest)
    else:
        values = sums.load(layout)
    gl.store(c + places(M, N, layout), values)


@pytest.mark.parametrize(
    ("blocks", "m", "shape", "wanted"),
    [
        (1, 128, "16x64b", "16x64b"),
        (1, 128, "16x128b", "16x128b"),
        (1, 64, "16x256b", "16x256b"),
        (1, 128, "32x32b", "tcgen05.cp ld.red"),
        (1, 64, "32x32b", "16x32bx2"),
        (2, 256, "32x32b", "mma.cta_group::2 tcgen05.cp"),
        (2, 128, "16x256b", "mma.cta_group::2"),
    ],
)
def test_pairs_and_shapes_that_only_gluon_asks_for(blocks, m, shape, wanted):
    n, is_pair = 32, blocks == 2
    a_split, b_split = (((1, 0),), ((0, 1),)) if is_pair else ((), ())
    sums = blackwell.TensorMemoryLayout((m // blocks, n), 1, a_split, two_ctas=is_pair)
    constants = {"M": m, "N": n, "A_SPLIT": a_split, "B_SPLIT": b_split, "SUMS": sums}
    constants |= {"SHAPE": shape, "COPIES": "tcgen05.cp" in wanted, "REDUCES": "ld.red" in wanted}
    types = {"a": "*fp16", "b": "*fp16", "c": "*fp32", "maxima": "*fp32"}
    source = gluon.GluonASTSource(by_hand, types | dict.fromkeys(constants, "constexpr"), constants)
    target = EXAMPLE["GPUTarget"]("cuda", 103, 32)
    compiled = triton.compile(source, target=target, options={"num_ctas": blocks})

    chance = np.random.default_rng(1)
    a, b, old = (chance.integers(-3, 4, size) for size in [(m, 32), (32, n), (m, n)])
    c, maxima = np.float32(old), np.zeros(m, np.float32)
    run(compiled, [np.float16(a), np.float16(b), c, maxima], wanted)
    np.testing.assert_array_equal(c, a @ b + old)
    np.testing.assert_array_equal(maxima, c.max(1) * constants["REDUCES"])
