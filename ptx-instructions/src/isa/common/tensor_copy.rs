//! Copies and reductions between shared memory and a tensor.

use super::delivery::{Destination, Reduction, in_async_proxy, piecewise};
use super::tile::{Selection, Tile};
use crate::run::define::*;

/// The bytes that the NaN fill mode repeats outside a tensor, as recorded on GPUs.
const NAN_FILL: [u8; 2] = 0x7FF7_u16.to_le_bytes();
/// The bits of an `.f32` that a `.tf32` lacks.
const TF32_SPARE: u32 = (1 << 13) - 1;

/// The operands that name a tile.
struct TileOperands {
    /// The access to the tensor, whose address operand is that of the map.
    tensor: Access,
    coordinates: Slot,
    rank: usize,
    has_four_rows: bool,
    is_im2col: bool,
    offsets: Option<Slot>,
}

impl TileOperands {
    fn new(head: &Head<'_>) -> Result<Self, Unsupported> {
        let mode = head.modifier(".load_mode").unwrap_or(".tile");
        if mode.contains("::w") {
            return Err("the manual gives the `::w` modes only in pictures".into());
        }
        if head.optional("gAddrToOverride").is_some() {
            return Err("overrides of a tensor map are not modelled".into());
        }
        let (coordinates, has_four_rows) =
            (head.operand("tensorCoords")?, mode.starts_with(".tile::"));
        if coordinates.length == 0 {
            return Err("it has no coordinates".into());
        }
        Ok(Self {
            tensor: Access {
                space: MemorySpace::Global,
                ..piecewise(&in_async_proxy(head, "tensorMap")?)
            },
            coordinates,
            rank: if has_four_rows { 2 } else { coordinates.length },
            has_four_rows,
            is_im2col: mode.starts_with(".im2col"),
            offsets: head.optional("im2colInfo"),
        })
    }

    fn numbers(warp: &mut Warp<'_>, operand: Slot, lane: usize) -> Vec<i64> {
        (0..operand.length)
            .map(|index| (warp.operands().element(operand, index, lane) as i32).into())
            .collect()
    }

    fn tile(&self, warp: &mut Warp<'_>, lane: usize) -> Outcome<Tile> {
        let mut map = TensorMap([0; _]);
        let access =
            Access { alignment: 64, ..Access::plain(MemorySpace::Generic, Direction::Load) };
        let address = warp.value(self.tensor.address, lane);
        if matches!(
            warp.require_access(&access, lane, address, TensorMap::BYTES as u32)?,
            Window::Shared | Window::Local
        ) {
            let message = "a tensor map must lie in global or constant memory, or in a kernel's parameter that is not copied";
            return Err(Halt::fault(Code::WrongStateSpace, lane, message));
        }
        warp.read(&access, lane, address, &mut map.0)?;
        let tiling = map.tiling().map_err(|error| {
            Halt::fault(error.code(), lane, format!("the tensor map cannot be used: {error}"))
        })?;
        if tiling.shape.len() != self.rank {
            let message = format!(
                "the tensor map has {} dimensions, but the instruction has {}",
                tiling.shape.len(),
                self.rank
            );
            return Err(Halt::fault(Code::InvalidTensorMap, lane, message));
        }
        let selection = match (self.has_four_rows, self.is_im2col) {
            (true, _) => Selection::FourRows,
            (_, true) => Selection::Pixels(
                self.offsets.map(|it| Self::numbers(warp, it, lane)).unwrap_or_default(),
            ),
            _ => Selection::Box,
        };
        let coordinates = Self::numbers(warp, self.coordinates, lane);
        if self.tensor.direction != Direction::Load && coordinates.iter().any(|&index| index < 0) {
            let message = format!(
                "a box that is stored cannot start before its tensor, as it does at {coordinates:?}"
            );
            return Err(Halt::fault(Code::OutOfBounds, lane, message));
        }
        Tile::new(tiling, map.address().0, &selection, &coordinates, lane)
    }
}

/// Rounds `.tf32` elements as a load does. It fails for a value whose treatment by a GPU is unknown.
fn convert(element: TensorElement, bytes: &mut [u8], is_load: bool, lane: usize) -> Outcome {
    let flushes = matches!(element, TensorElement::F32Ftz | TensorElement::Tf32Ftz);
    let rounds = matches!(element, TensorElement::Tf32 | TensorElement::Tf32Ftz);
    for word in bytes.as_chunks_mut().0.iter_mut().take_while(|_| flushes || rounds) {
        let value = f32::from_le_bytes(*word);
        let bits = value.to_bits();
        if (flushes && value.is_subnormal()) || (rounds && !is_load && bits & TF32_SPARE != 0) {
            let message = format!(
                "it is not known what this copy makes of {value:e} in a tensor of `{element}`"
            );
            return Err(Halt::fault(Code::Unsupported, lane, message));
        }
        if rounds && is_load {
            let nearest_even = if value.is_nan() {
                u32::MAX >> 1
            } else {
                bits + TF32_SPARE / 2 + (bits >> 13 & 1)
            };
            *word = (nearest_even & !TF32_SPARE).to_le_bytes();
        }
    }
    Ok(())
}

fn fill(payload: &mut Payload, end: usize, with_nan: bool) {
    let pattern = if with_nan { NAN_FILL } else { [0; 2] };
    payload.bytes.extend((payload.bytes.len()..end).map(|position| pattern[position % 2]));
}

/// Pads each sixteen narrow elements to 16 bytes.
fn padded(packed: &Payload, element: TensorElement) -> Payload {
    let (length, mut padded) = (2 * element.bits() as usize, Payload::default());
    for start in (0..packed.bytes.len()).step_by(length) {
        padded.append(packed, start..start + length);
        padded.pad(16 - length);
    }
    padded
}

/// Packs the low six bits of each byte.
fn packed_six_bits(bytes: &Payload) -> Payload {
    let mut packed = Payload::default();
    for (index, four) in bytes.bytes.as_chunks::<4>().0.iter().enumerate() {
        let bits = four.iter().rev().fold(0, |high, &byte| high << 6 | u32::from(byte & 0x3F));
        // This carries along whether the bytes were written.
        packed.append(bytes, 4 * index..4 * index + 3);
        packed.bytes[3 * index..].copy_from_slice(&bits.to_le_bytes()[..3]);
    }
    packed
}

fn refuse_for_map(tiling: &Tiling, action: &str, lane: usize) -> Halt {
    let message = format!("a tensor map of `{}` with this swizzle cannot {action}", tiling.element);
    Halt::fault(Code::InvalidTensorMap, lane, message)
}

/// Defines a copy from a tensor to shared memory.
pub(crate) fn load_tile(head: &Head<'_>) -> Defined {
    let (operands, destination) =
        (TileOperands::new(head)?, Destination::new(head, in_async_proxy(head, "dstMem")?)?);
    Ok(Operation::per_lane(move |warp, lane| {
        let tile = operands.tile(warp, lane)?;
        let Tiling { element, swizzle, fills_nan, .. } = tile.tiling;
        if element.is_padded() && swizzle == Swizzle::Bytes128Atom64 {
            return Err(refuse_for_map(&tile.tiling, "load", lane));
        }
        let image = tile.image(destination.address(warp, lane));
        let parts = image.parts();
        let delivery = destination.start(warp, lane, parts.last().map_or(0, |part| part.end))?;
        let (source, mut rows) = (delivery.source(&operands.tensor), Payload::default());
        rows.bytes.reserve(tile.bytes());
        for (row, inside, address) in tile.rows() {
            fill(&mut rows, inside.start, fills_nan);
            warp.fetch(&source, lane, address, inside.len(), &mut rows)?;
            convert(element, &mut rows.bytes[inside], true, lane)?;
            fill(&mut rows, row.end, fills_nan);
        }
        let payload =
            image.arrange(if element.is_padded() { padded(&rows, element) } else { rows });
        delivery.finish(warp, tile.bytes(), |warp, access, address| {
            parts.iter().try_for_each(|part| {
                warp.deliver(access, lane, address + part.start as u64, &payload, part.clone())
            })
        })
    }))
}

/// Defines a copy or a reduction from shared memory to a tensor.
///
/// Only the tensor map tells the element type, so `reductions` has one for each type that is allowed.
pub(crate) fn store_tile(
    head: &Head<'_>,
    reductions: Option<Vec<(TensorElement, Reduction)>>,
) -> Defined {
    let (operands, source) = (TileOperands::new(head)?, in_async_proxy(head, "srcMem")?);
    Ok(Operation::per_lane(move |warp, lane| {
        let tile = operands.tile(warp, lane)?;
        let Tiling { element, swizzle, .. } = tile.tiling;
        if element == TensorElement::B4x16P64 || swizzle == Swizzle::Bytes128Atom32Flip8 {
            return Err(refuse_for_map(&tile.tiling, "store", lane));
        }
        let reduction = reductions.as_ref().map(|all| {
            let message =
                || format!("the manual has no such reduction for a tensor of `{element}`");
            all.iter()
                .find(|(it, _)| *it == element)
                .ok_or_else(|| Halt::fault(Code::Unsupported, lane, message()))
        });
        let reduction = reduction.transpose()?;
        let mut rows = fetch_rows(warp, &source, lane, &tile)?;
        tile.rows().try_for_each(|(_, inside, address)| match reduction {
            Some((_, reduction)) => {
                reduction.apply(warp, &operands.tensor, lane, address, &rows, inside)
            }
            None => {
                convert(element, &mut rows.bytes[inside.clone()], false, lane)?;
                warp.deliver(&operands.tensor, lane, address, &rows, inside)
            }
        })
    }))
}

/// Reads the image of a tile, and returns its rows as global memory holds them.
fn fetch_rows(warp: &Warp<'_>, source: &Access, lane: usize, tile: &Tile) -> Outcome<Payload> {
    let address = warp.value(source.address, lane);
    let (image, mut payload) = (tile.image(address), Payload::default());
    let parts = image.parts();
    warp.require_access(source, lane, address, parts.last().map_or(0, |part| part.end as u32))?;
    for part in parts {
        payload.pad(part.start - payload.bytes.len());
        let start = address + part.start as u64;
        warp.fetch(&piecewise(source), lane, start, part.len(), &mut payload)?;
    }
    let rows = image.rows_of(payload);
    Ok(if tile.tiling.element.is_padded() { packed_six_bits(&rows) } else { rows })
}
