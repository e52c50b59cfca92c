//! Moves the rows of small matrices between memory and the registers of a warp.

use super::fragment::QUAD;
use crate::run::define::*;

/// The length of a row of `ldmatrix` and `stmatrix`.
pub(crate) const ROW_BYTES: usize = 16;

/// The row that each lane's address leads to.
type Rows = [[u8; ROW_BYTES]; LANES];

/// Where the bytes of some registers lie in rows.
pub(crate) struct Arrangement {
    /// For each register, lane and byte, its place among all bytes of the rows.
    places: Vec<[[u16; 4]; LANES]>,
}

impl Arrangement {
    /// Returns the arrangement of an instruction's shape, for the operand `registers`.
    pub fn of(head: &Head<'_>, registers: Slot) -> Result<Self, Unsupported> {
        // Maps a register, a lane's quad, its index in the quad and a byte of the register to a row
        // in memory and a byte of that row.
        type Place = fn([usize; 4]) -> (usize, usize);
        let (in_a_matrix, place): (usize, Place) = match () {
            _ if !head.has(".trans") => {
                (1, |[r, line, lane, byte]| (8 * r + line, 4 * lane + byte))
            }
            _ if head.has(".m16n16") => {
                (2, |[r, line, lane, byte]| (r / 2 * 16 + 4 * lane + byte, line + r % 2 * 8))
            }
            _ if head.has(".m16n8") => {
                (1, |[r, line, lane, byte]| (8 * r + 2 * lane + byte % 2, line + byte / 2 * 8))
            }
            _ => (1, |[r, line, lane, byte]| (8 * r + 2 * lane + byte / 2, 2 * line + byte % 2)),
        };
        let is_listed = head.modifier(".num").is_none_or(|it| [".x1", ".x2", ".x4"].contains(&it));
        let count = registers.rows();
        if !is_listed || count > 4 || !count.is_multiple_of(in_a_matrix) {
            return Err("the manual has no such number of matrices".into());
        }
        let places = (0..count).map(|register| {
            std::array::from_fn(|lane| {
                std::array::from_fn(|byte| {
                    let (row, offset) = place([register, lane / QUAD, lane % QUAD, byte]);
                    (row * ROW_BYTES + offset) as u16
                })
            })
        });
        Ok(Self { places: places.collect() })
    }

    /// Returns the number of rows, whose addresses the first lanes give.
    pub fn rows(&self) -> usize {
        8 * self.places.len()
    }

    /// Collects a register from the rows.
    pub fn register(&self, index: usize, rows: &Rows) -> Row {
        let (places, bytes) = (&self.places[index], rows.as_flattened());
        Row::from_fn(|lane| u32::from_le_bytes(places[lane].map(|at| bytes[usize::from(at)])))
    }

    /// Puts a register into the rows.
    pub fn spread(&self, index: usize, register: &Row, rows: &mut Rows) {
        for (places, word) in self.places[index].iter().zip(register.iter()) {
            for (&at, byte) in places.iter().zip(word.to_le_bytes()) {
                rows.as_flattened_mut()[usize::from(at)] = byte;
            }
        }
    }
}

/// Returns the lane and the address of a row, which must be in shared memory.
pub(crate) fn row_place(warp: &Warp<'_>, access: &Access, lane: usize) -> Outcome<(usize, u64)> {
    let address = warp.value(access.address, lane);
    if access.space == MemorySpace::Generic && Window::holding(address) != Window::Shared {
        return Err(Halt::fault(Code::WrongStateSpace, lane, "the row is not in shared memory"));
    }
    Ok((lane, address))
}

/// Fails unless all lanes take part: each holds a part of every matrix.
pub(crate) fn whole_warp(warp: &mut Warp<'_>) -> Outcome {
    if warp.lanes() == Mask::MAX {
        return Ok(());
    }
    let absent = first(!warp.lanes());
    let message = format!("all 32 lanes of a warp must take part, but lane {absent} does not");
    Err(Halt::fault(Code::InvalidBarrier, first(warp.lanes()), message))
}

/// Reads bytes, and returns whether all had been written. If not, it marks the others in `unwritten`.
pub(crate) fn read_marked(
    warp: &Warp<'_>,
    access: &Access,
    (lane, address): (usize, u64),
    bytes: &mut [u8],
    unwritten: &mut [u8],
) -> Outcome<bool> {
    let are_written = warp.read(access, lane, address, bytes)?;
    if !are_written {
        let access = Access { alignment: 1, ..*access };
        for (mark, address) in unwritten.iter_mut().zip(address..) {
            *mark = if warp.read(&access, lane, address, &mut [0])? { 0 } else { u8::MAX };
        }
    }
    Ok(are_written)
}

/// Writes bytes, of which those marked in `unwritten` hold nothing yet.
pub(crate) fn write_marked(
    warp: &mut Warp<'_>,
    access: &Access,
    (lane, address): (usize, u64),
    bytes: &[u8],
    unwritten: &[u8],
) -> Outcome {
    warp.write(access, lane, address, bytes, true)?;
    let access = Access { alignment: 1, ..*access };
    let marked = unwritten.iter().enumerate().filter(|(_, mark)| **mark != 0);
    for (index, _) in marked {
        warp.write(&access, lane, address + index as u64, &bytes[index..=index], false)?;
    }
    Ok(())
}
