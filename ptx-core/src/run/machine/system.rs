//! The functions that the driver gives a kernel.

use super::printf::require_printable;
use super::warp::Warp;
use crate::analysis::index::entity::EntityId;
use crate::base::diagnostic::Code;
use crate::base::limits::MAX_PRINTED_BYTES;
use crate::base::suggest::{printable, quoted};
use crate::instruction::view::memory::Direction;
use crate::run::code::Call;
use crate::run::error::{Halt, Outcome};
use crate::run::lock::lock;
use crate::run::memory::access::Access;
use crate::run::row::{Mask, each};
use crate::vocabulary::memory::MemorySpace;

impl Warp<'_> {
    /// Calls a function that the module does not define, a lane at a time.
    pub(super) fn call_driver(&mut self, call: &Call, callee: EntityId, lanes: Mask) -> Outcome {
        let name = self.grid.program.index[callee].name().map_or("", |name| name.as_str());
        for lane in each(lanes) {
            let arguments: Vec<_> =
                call.arguments.iter().map(|it| self.argument(it, lane)).collect();
            let result = match (name, &arguments[..]) {
                ("vprintf", &[format, values]) => self.print(lane, format, values)?,
                ("malloc", &[bytes]) => {
                    self.grid.heap.allocate(bytes, self.grid.launch.sanitizes).unwrap_or(0)
                }
                ("free", &[pointer]) if pointer == 0 || self.grid.heap.free(pointer) => 0,
                ("free", &[pointer]) => {
                    let message = format!(
                        "`free` got {pointer:#x}, which `malloc` did not give or is already freed"
                    );
                    return Err(Halt::fault(Code::UseAfterFree, lane, message));
                }
                ("__assertfail", &[condition, file, line, function, _]) => {
                    let text = |address| self.read_text(lane, address).map(|text| printable(&text));
                    let (condition, file, function, line) =
                        (text(condition)?, text(file)?, text(function)?, line as u32);
                    let message = format!(
                        "the assertion `{condition}` failed in `{function}` at {file}:{line}"
                    );
                    return Err(Halt::fault(Code::AssertionFailed, lane, message));
                }
                _ => {
                    let message = format!(
                        "{} has no body here, and the runner does not provide it",
                        quoted(name)
                    );
                    return Err(Halt::fault(Code::Unsupported, lane, message));
                }
            };
            call.results.iter().for_each(|location| self.set_result(location, lane, result));
        }
        Ok(())
    }

    fn print(&mut self, lane: usize, format: u64, values: u64) -> Outcome<u64> {
        if format == 0 {
            return Ok(u64::MAX);
        }
        let (text, count) = self.format(lane, &self.read_text(lane, format)?, values)?;
        let mut output = lock(&self.grid.output);
        require_printable(output.len() + text.len(), lane)?;
        output.push_str(&text);
        Ok(count)
    }

    /// Reads bytes at a generic address.
    pub(super) fn read_generic(&self, lane: usize, address: u64, bytes: &mut [u8]) -> Outcome {
        self.read(&Access::plain(MemorySpace::Generic, Direction::Load), lane, address, bytes)
            .map(drop)
    }

    /// Reads the text at a generic address, up to its NUL.
    pub(super) fn read_text(&self, lane: usize, address: u64) -> Outcome<String> {
        let (mut text, mut byte) = (Vec::new(), [0]);
        while text.len() <= MAX_PRINTED_BYTES {
            self.read_generic(lane, address.wrapping_add(text.len() as u64), &mut byte)?;
            if byte == [0] {
                break;
            }
            text.extend(byte);
        }
        Ok(String::from_utf8_lossy(&text).into_owned())
    }
}
