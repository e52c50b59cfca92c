//! Products whose matrices all lie in the registers of one warp.

use std::cell::RefCell;

use super::fragment::{Fragment, QUAD, metadata_lanes, read_metadata};
use super::matrix_rows::whole_warp;
use super::product::{Factors, Issuer, Product, Scales, multiply_add_doubles};
use super::sparse::stored_columns;
use crate::run::define::*;

/// Returns M, N and K from a modifier such as `.m16n8k8`.
pub(crate) fn shape(head: &Head<'_>) -> Result<[usize; 3], Unsupported> {
    let parse = |word: &str| {
        let (m, rest) = word.strip_prefix(".m")?.split_once('n')?;
        let (n, k) = rest.split_once('k')?;
        Some([m.parse().ok()?, n.parse().ok()?, k.parse().ok()?])
    };
    head.modifiers().find_map(parse).ok_or_else(|| "its shape is not known".into())
}

/// An operand that holds a matrix.
#[derive(Clone, Copy)]
pub(crate) struct Matrix {
    pub slot: Slot,
    pub fragment: Fragment,
}

impl Matrix {
    pub fn new(head: &Head<'_>, name: &str, fragment: Fragment) -> Result<Self, Unsupported> {
        let slot = head.operand(name)?;
        match slot.rows() >= fragment.registers() {
            true => Ok(Self { slot, fragment }),
            false => Err(format!("`{name}` is too short for its matrix").into()),
        }
    }

    fn read(self, operands: &Operands<'_>, words: &mut Vec<u32>) {
        words.resize(self.fragment.words(), 0);
        self.fragment.read(operands, self.slot, words);
    }
}

/// What computes D.
#[derive(Clone, Copy)]
pub(crate) enum Arithmetic {
    Narrow(Product),
    Double(Rounding),
}

impl Arithmetic {
    /// Chooses by the modifiers and by the types of A, B, C and D.
    pub fn of(head: &Head<'_>, types: [DataType; 4]) -> Result<Self, Unsupported> {
        if types[0] == DataType::F64 {
            return Ok(Self::Double(head.rounding().unwrap_or(Rounding::NearestEven)));
        }
        let mut product = Product::new(head.gpu(), Issuer::Warp, types)?;
        product.saturates = head.has(".satfinite");
        Ok(Self::Narrow(if head.has(".xor") { product.with_xor() } else { product }))
    }
}

/// The operands that say where the stored elements of a sparse A lie.
#[derive(Clone, Copy)]
struct Sparsity {
    metadata: Slot,
    selector: Slot,
    bits: u32,
    k: usize,
    is_ordered: bool,
}

impl Sparsity {
    /// Fills in the columns of all 16 rows, and returns each row's first undefined metadata field, if any.
    fn columns(self, operands: &Operands<'_>, columns: &mut [u8]) -> [Option<u8>; 16] {
        let selector = operands.row(self.selector, 0)[0] as usize;
        let metadata = read_metadata(operands.row(self.metadata, 0), selector, self.bits, self.k);
        let stored = self.k / 2;
        std::array::from_fn(|row| {
            let columns = &mut columns[row * stored..][..stored];
            stored_columns(metadata[row], self.bits, self.is_ordered, columns).err()
        })
    }

    fn check(self, warp: &mut Warp<'_>, a: Matrix) -> Outcome {
        let undefined =
            |lane, what| Halt::fault(Code::OperandRange, lane, format!("{what} has no meaning"));
        let selector = warp.first_value(self.selector) as usize;
        if selector >= QUAD / metadata_lanes(self.bits, self.k) {
            return Err(undefined(0, format!("for this shape, the sparsity selector {selector}")));
        }
        let operands = warp.operands();
        for (row, field) in self.columns(&operands, &mut [0; MOST_STORED]).into_iter().enumerate() {
            let Some(field) = field else { continue };
            // Past the edge of a matrix, kernels fill both A and its metadata with zeros.
            let mut elements = Vec::new();
            a.read(&operands, &mut elements);
            if elements[row * self.k / 2..][..self.k / 2].iter().any(|&code| code != 0) {
                return Err(undefined(
                    row % 8 * QUAD,
                    format!("the metadata {field:#06b} of row {row}"),
                ));
            }
        }
        Ok(())
    }
}

/// The most elements that a sparse A stores.
const MOST_STORED: usize = 16 * 64;

/// The operands that hold and pick the scales of A, and those of B.
#[derive(Clone, Copy)]
struct Scaling {
    type_: DataType,
    /// The number of scales for a row of A.
    blocks: usize,
    data: [Slot; 2],
    selectors: [Slot; 2],
}

impl Scaling {
    fn of(head: &Head<'_>) -> Result<Self, Unsupported> {
        Ok(Self {
            type_: if head.has(".ue4m3") { DataType::Ue4m3 } else { DataType::Ue8m0 },
            blocks: match () {
                _ if head.has(".scale_vec::4X") => 4,
                _ if head.has(".kind::mxf8f6f4") => 1,
                _ => 2,
            },
            data: [head.operand("scale-a-data")?, head.operand("scale-b-data")?],
            selectors: [head.operand("selector-a")?, head.operand("selector-b")?],
        })
    }

    /// Returns the byte and the thread that are picked for A or B.
    fn selected(self, operands: &Operands<'_>, matrix: usize) -> [usize; 2] {
        [0, 1].map(|element| operands.element(self.selectors[matrix], element, 0) as usize)
    }

    fn check(self, warp: &mut Warp<'_>) -> Outcome {
        for (matrix, (name, threads)) in [("A", 2), ("B", QUAD)].into_iter().enumerate() {
            warp.require_operand(self.selectors[matrix])?;
            let [byte, thread] = self.selected(&warp.operands(), matrix);
            if byte >= 4 || !byte.is_multiple_of(self.blocks) || thread >= threads {
                let message =
                    format!("byte {byte} of thread {thread} cannot hold the scales of {name}");
                return Err(Halt::fault(Code::OperandRange, 0, message));
            }
        }
        Ok(())
    }

    fn read<'a>(self, operands: &Operands<'_>, [a, b]: &'a mut [[u32; 64]; 2]) -> Scales<'a> {
        let scale = |matrix: usize, line: usize, block: usize| {
            let [byte, thread] = self.selected(operands, matrix);
            // Two neighbouring lanes have the scales of the two halves of A.
            let lane = if matrix == 0 { 2 * thread + line / 8 } else { thread };
            let word = operands.row(self.data[matrix], 0)[line % 8 * QUAD + lane % QUAD];
            word.to_le_bytes()[(byte + block) % 4].into()
        };
        let (a, b) = (&mut a[..16 * self.blocks], &mut b[..8 * self.blocks]);
        a.iter_mut()
            .enumerate()
            .for_each(|(at, it)| *it = scale(0, at / self.blocks, at % self.blocks));
        b.iter_mut().enumerate().for_each(|(at, it)| *it = scale(1, at % 8, at / 8));
        Scales { type_: self.type_, a, b }
    }
}

thread_local! {
    /// A, B and C, kept from one instruction to the next so that none allocates.
    static MATRICES: RefCell<[Vec<u32>; 3]> = RefCell::default();
}

/// A product, and where its matrices lie.
#[derive(Clone, Copy)]
pub(crate) struct Multiplication {
    arithmetic: Arithmetic,
    /// A, B, C and D.
    matrices: [Matrix; 4],
    /// The unused bits below each element of A, and of B.
    padding: [u32; 2],
    sparsity: Option<Sparsity>,
    scaling: Option<Scaling>,
}

impl Multiplication {
    /// Describes a dense product with no scales.
    pub fn new(
        head: &Head<'_>,
        arithmetic: Arithmetic,
        [a, b, c, d]: [Fragment; 4],
    ) -> Result<Self, Unsupported> {
        let matrix = |name, fragment| Matrix::new(head, name, fragment);
        let matrices = [matrix("a", a)?, matrix("b", b)?, matrix("c", c)?, matrix("d", d)?];
        Ok(Self { arithmetic, matrices, padding: [0; 2], sparsity: None, scaling: None })
    }

    pub fn operation(self) -> Operation {
        let check = Operation::check(move |warp| {
            whole_warp(warp)?;
            self.sparsity.map_or(Ok(()), |sparsity| sparsity.check(warp, self.matrices[0]))?;
            self.scaling.map_or(Ok(()), |scaling| scaling.check(warp))
        });
        check.then(Operation::compute(move |mut operands| {
            MATRICES.with_borrow_mut(|matrices| self.compute(&mut operands, matrices));
        }))
    }

    fn compute(&self, operands: &mut Operands<'_>, matrices: &mut [Vec<u32>; 3]) {
        for (matrix, words) in self.matrices.iter().zip(matrices.iter_mut()) {
            matrix.read(operands, words);
        }
        for (codes, padding) in matrices.iter_mut().zip(self.padding).filter(|it| it.1 != 0) {
            codes.iter_mut().for_each(|code| *code >>= padding);
        }
        let ([a, b, sums], d) = (matrices, self.matrices[3]);
        let mut factors = Factors { n: d.fragment.size().1, a, b, ..Factors::default() };
        let (mut columns, mut scales);
        if let Some(sparsity) = self.sparsity {
            columns = [0; MOST_STORED];
            sparsity.columns(operands, &mut columns);
            factors.columns = Some(&columns);
        }
        if let Some(scaling) = self.scaling {
            scales = [[0; 64]; 2];
            factors.scales = Some(scaling.read(operands, &mut scales));
        }
        match &self.arithmetic {
            Arithmetic::Narrow(product) => product.multiply_add(&factors, sums),
            Arithmetic::Double(rounding) => multiply_add_doubles(&factors, *rounding, sums),
        }
        d.fragment.write(operands, d.slot, sums);
    }
}

/// Defines `mma` and `mma.sp`.
pub(crate) fn multiply(head: &Head<'_>) -> Defined {
    let [m, n, k] = shape(head)?;
    let types @ [a, b, c, d] =
        [head.type_at(1)?, head.type_at(2)?, head.type_at(3)?, head.type_at(0)?];
    let arithmetic = Arithmetic::of(head, types)?;
    if let (Arithmetic::Narrow(product), [8, 8, 4]) = (arithmetic, [m, n, k]) {
        return four_products(head, product, types);
    }
    let is_scaled = head.has(".block_scale");
    if !is_scaled && head.modifiers().any(|word| word.starts_with(".kind::mx")) {
        return Err("the manual has this kind only with `.block_scale`".into());
    }
    let is_padded = head.has(".kind::f8f6f4") || head.has(".kind::mxf8f6f4");
    if !is_padded && a.bits() != b.bits() {
        return Err("the elements of A and B differ in width".into());
    }
    let bits = if is_padded { 8 } else { a.bits() };
    let sparsity = match head.optional("e") {
        Some(metadata) => {
            let is_ordered = head.has(".sp::ordered_metadata");
            Some(Sparsity { metadata, selector: head.operand("f")?, bits, k, is_ordered })
        }
        None => None,
    };
    let fragments = [
        Fragment::a(m, if sparsity.is_some() { k / 2 } else { k }, bits),
        Fragment::b(k, n, bits),
        Fragment::accumulator(m, n, c.bits()),
        Fragment::accumulator(m, n, d.bits()),
    ];
    let multiplication = Multiplication {
        // A padded `.e2m1` lies in the middle of its byte.
        padding: [a, b].map(|type_| (bits - type_.bits()) / 2),
        sparsity,
        scaling: is_scaled.then(|| Scaling::of(head)).transpose()?,
        ..Multiplication::new(head, arithmetic, fragments)?
    };
    Ok(multiplication.operation())
}

/// Defines `mma.m8n8k4` of `.f16`, in which each of four sets of eight lanes has a product.
fn four_products(head: &Head<'_>, product: Product, types: [DataType; 4]) -> Defined {
    /// Maps a lane's index in its set of eight, and an element's index in that lane, to a row and a column.
    type Place = fn(usize, usize) -> (usize, usize);
    if types[0] != DataType::F16 {
        return Err("the manual has this shape only for `.f16` and `.f64`".into());
    }
    // Later tensor cores lack this shape.
    let product = if head.gpu().number >= 80 { product.without_tensor_core() } else { product };
    let a: Place = match head.modifier(".alayout") {
        Some(".row") => |lane, element| (lane, element),
        _ => |lane, element| (lane & 4 | element, lane & 3),
    };
    let b: Place = match head.modifier(".blayout") {
        Some(".row") => |lane, element| (lane & 3, lane & 4 | element),
        _ => |lane, element| (element, lane),
    };
    let accumulator = |type_| -> Place {
        match type_ {
            DataType::F16 => |lane, element| (lane, element),
            _ => |lane, element| (lane & 5 | element & 2, element & 5 | lane & 2),
        }
    };
    let [c, d] = [types[2], types[3]];
    let inputs = [
        (head.operand("a")?, a, 16, (8, 4)),
        (head.operand("b")?, b, 16, (4, 8)),
        (head.operand("c")?, accumulator(c), c.bits() as usize, (8, 8)),
    ];
    let (result, result_place, result_bits) =
        (head.operand("d")?, accumulator(d), d.bits() as usize);
    // A set is four lanes of each half of the warp.
    let set_and_member = |lane: usize| (lane / QUAD % 4, lane % QUAD + lane / 16 * QUAD);
    Ok(Operation::check(whole_warp).then(Operation::compute(move |mut operands| {
        let [a, b, mut sums] = inputs.map(|(slot, place, bits, (rows, columns))| {
            let mut matrices = [[0; 64]; 4];
            for (lane, (set, member)) in (0..LANES).map(set_and_member).enumerate() {
                for element in 0..rows * columns / 8 {
                    let ((row, column), bit) = (place(member, element), element * bits);
                    matrices[set][row * columns + column] =
                        operands.row(slot, bit / 32)[lane] >> (bit % 32);
                }
            }
            matrices
        });
        for (sums, (a, b)) in sums.iter_mut().zip(a.iter().zip(&b)) {
            product.multiply_add(
                &Factors { n: 8, a: &a[..32], b: &b[..32], ..Factors::default() },
                sums,
            );
        }
        let in_a_word = 32 / result_bits;
        for index in 0..8 / in_a_word {
            let register = Row::from_fn(|lane| {
                let (set, member) = set_and_member(lane);
                (0..in_a_word).fold(0, |word, part| {
                    let (row, column) = result_place(member, index * in_a_word + part);
                    word | sums[set][row * 8 + column] << (part * result_bits)
                })
            });
            operands.set_row(result, index, &register);
        }
    })))
}
