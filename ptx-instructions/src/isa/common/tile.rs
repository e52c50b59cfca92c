//! The box of a tensor that one copy moves: its rows in global memory, and its image in shared memory.

use std::ops::Range;

use super::delivery::MOST_BYTES;
use super::swizzle::swizzled;
use crate::run::define::*;

/// How the coordinates of an instruction pick rows.
pub(crate) enum Selection {
    /// All rows of a box.
    Box,
    /// Four rows of a matrix, each by its own number.
    FourRows,
    /// The pixels of images one after another, each shifted by these offsets, the innermost first.
    Pixels(Vec<i64>),
}

pub(crate) struct Tile {
    pub tiling: Tiling,
    /// For each row, the address that its first element would have, unless the row is outside the tensor.
    rows: Vec<Option<u64>>,
    /// The bytes that a row has in global memory, and those of them that are inside the tensor.
    row_bytes: usize,
    inside: Range<usize>,
}

/// Visits the indexes of each row of a box, by the axes but the last.
fn box_rows(tiling: &Tiling, start: &[i64], visit: &mut dyn FnMut(&[i64])) {
    let mut at = start.to_vec();
    loop {
        visit(&at);
        let next = |axis: usize| at[axis] + i64::from(tiling.element_strides[axis]);
        let Some(axis) = (0..at.len())
            .rfind(|&axis| next(axis) < start[axis] + i64::from(tiling.box_shape[axis]))
        else {
            return;
        };
        at[axis] = next(axis);
        at[axis + 1..].copy_from_slice(&start[axis + 1..]);
    }
}

/// Visits the indexes of each pixel of an `im2col` copy. They run between the corners, and on into the next image.
fn pixel_rows(
    tiling: &Tiling,
    corners: &[(i32, i32)],
    start: &[i64],
    offsets: &[i64],
    visit: &mut dyn FnMut(&[i64]),
) {
    let (mut at, mut shifted) = (start.to_vec(), start.to_vec());
    for _ in 0..tiling.box_shape[0] {
        shifted.copy_from_slice(&at);
        shifted.iter_mut().rev().zip(offsets).for_each(|(index, offset)| *index += offset);
        visit(&shifted);
        let mut axis = at.len() - 1;
        while axis > 0 {
            let (lower, upper) = corners[axis - 1];
            at[axis] += i64::from(tiling.element_strides[axis]);
            if at[axis] < tiling.shape[axis] as i64 + i64::from(upper) {
                break;
            }
            (at[axis], axis) = (lower.into(), axis - 1);
        }
        at[0] += i64::from(axis == 0);
    }
}

impl Tile {
    /// Finds the rows that a lane's coordinates pick. They are as in PTX, with the column first.
    pub fn new(
        tiling: Tiling,
        address: u64,
        selection: &Selection,
        coordinates: &[i64],
        lane: usize,
    ) -> Outcome<Self> {
        let invalid = |message: &str| Err(Halt::fault(Code::InvalidTensorMap, lane, message));
        let (column, bits) = (coordinates[0], i64::from(tiling.element.bits()));
        let unit = if tiling.element.is_padded() { 128 } else { 128 / bits };
        if column % unit != 0 {
            let message = format!(
                "the box starts at column {column}, which must be a multiple of {unit} for `{}`",
                tiling.element
            );
            return Err(Halt::fault(Code::Misaligned, lane, message));
        }
        let (start, mut rows) =
            (Vec::from_iter(coordinates[1..].iter().rev().copied()), Vec::new());
        let first = address.wrapping_add_signed(column * bits / 8);
        let mut add = |at: &[i64]| {
            let mut axes = at.iter().zip(&tiling.shape).zip(&tiling.strides);
            // Triton's ragged tensors rely on sums that wrap.
            rows.push(axes.try_fold(first, |address, ((&index, &size), &stride)| {
                ((index as u64) < size)
                    .then(|| address.wrapping_add(stride.wrapping_mul(index as u64)))
            }));
        };
        match (selection, &tiling.im2col_corners) {
            (Selection::Box, None) => {
                let sides = tiling.box_shape.iter().zip(&tiling.element_strides).take(start.len());
                let count: u64 =
                    sides.map(|(side, &step)| u64::from(side.div_ceil(step))).product();
                if count * u64::from(tiling.row_bytes()) > MOST_BYTES {
                    return invalid("the tensor map's box is larger than shared memory");
                }
                box_rows(&tiling, &start, &mut add);
            }
            (Selection::FourRows, None) if tiling.box_shape[0] == 1 => {
                coordinates[1..].chunks(1).for_each(add)
            }
            (Selection::FourRows, None) => {
                return invalid("to gather or scatter, the tensor map's box must have one row");
            }
            (Selection::Pixels(offsets), Some(corners)) => {
                pixel_rows(&tiling, corners, &start, offsets, &mut add)
            }
            (Selection::Pixels(_), None) => {
                return invalid("the tensor map is for tiles, and not for `im2col`");
            }
            (_, Some(_)) => return invalid("the tensor map is for `im2col`, and not for tiles"),
        }
        let (columns, width) = (
            i64::from(tiling.box_shape[tiling.box_shape.len() - 1]),
            tiling.shape[tiling.shape.len() - 1] as i64,
        );
        let offset = |index: i64| ((index - column).clamp(0, columns) * bits / 8) as usize;
        Ok(Self {
            rows,
            row_bytes: offset(column + columns),
            inside: offset(0)..offset(width),
            tiling,
        })
    }

    /// Returns the bytes of all rows as global memory would hold them. A barrier counts these.
    pub fn bytes(&self) -> usize {
        self.rows.len() * self.row_bytes
    }

    /// Returns each row's bytes among [those of all](Self::bytes), the part of them inside the tensor, and its address.
    pub fn rows(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>, u64)> {
        self.rows.iter().enumerate().map(|(index, address)| {
            let (start, inside) =
                (index * self.row_bytes, address.map_or(0..0, |_| self.inside.clone()));
            let address = address.unwrap_or(0).wrapping_add(inside.start as u64);
            (start..start + self.row_bytes, start + inside.start..start + inside.end, address)
        })
    }

    /// Returns the layout of the rows in shared memory, if they start at `address`.
    pub fn image(&self, address: u64) -> Image {
        let (swizzle, row_bytes) = (self.tiling.swizzle, self.tiling.row_bytes() as usize);
        let (pitch, base) = (row_bytes.max(swizzle.span() as usize), address as u32 & 0x380);
        let chunk = if swizzle == Swizzle::Bytes128Atom32Flip8 { 8 } else { 16 };
        Image { swizzle, base, chunk, row_bytes, pitch, bytes: pitch * self.rows.len() }
    }
}

/// The rows of a tile in shared memory. Each takes a whole span of its swizzle, even if it is shorter.
pub(crate) struct Image {
    swizzle: Swizzle,
    /// The place of the first row in the swizzle's pattern.
    base: u32,
    /// The most bytes that stay together.
    chunk: usize,
    row_bytes: usize,
    pitch: usize,
    pub bytes: usize,
}

impl Image {
    fn swizzled(&self, offset: usize) -> usize {
        (swizzled(self.swizzle, self.base + offset as u32) - self.base) as usize
    }

    /// Maps the offset of a chunk in the image to its offset in the packed rows, unless it is padding.
    fn origin(&self, offset: usize) -> Option<usize> {
        let plain = self.swizzled(offset);
        if self.pitch == self.row_bytes {
            return Some(plain);
        }
        (plain % self.pitch < self.row_bytes)
            .then(|| plain / self.pitch * self.row_bytes + plain % self.pitch)
    }

    /// Returns the ranges that hold data and not padding, in rising order.
    pub fn parts(&self) -> Vec<Range<usize>> {
        let length = if self.pitch == self.row_bytes { self.bytes } else { 16 };
        let starts =
            (0..self.bytes).step_by(length).filter(|&offset| self.origin(offset).is_some());
        starts.map(|offset| offset..offset + length).collect()
    }

    /// Turns rows, one after another, into the image.
    pub fn arrange(&self, rows: Payload) -> Payload {
        if self.swizzle == Swizzle::None {
            return rows;
        }
        let mut image = Payload::default();
        image.bytes.reserve(self.bytes);
        for offset in (0..self.bytes).step_by(self.chunk) {
            match self.origin(offset) {
                Some(origin) => image.append(&rows, origin..origin + self.chunk),
                None => image.pad(self.chunk),
            }
        }
        image
    }

    /// Turns the image into its rows.
    pub fn rows_of(&self, image: Payload) -> Payload {
        if self.swizzle == Swizzle::None {
            return image;
        }
        let mut rows = Payload::default();
        for start in (0..self.bytes).step_by(self.pitch) {
            for offset in
                (start..start + self.row_bytes).step_by(self.chunk).map(|it| self.swizzled(it))
            {
                rows.append(&image, offset..offset + self.chunk);
            }
        }
        rows
    }
}
