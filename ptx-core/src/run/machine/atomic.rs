//! Atomic updates of memory.

use super::warp::Warp;
use crate::base::diagnostic::Code;
use crate::run::define::head::Slot;
use crate::run::define::operation::Operands;
use crate::run::define::transfer::Update;
use crate::run::error::{Halt, Outcome};
use crate::run::memory::access::Access;
use crate::run::memory::address::Window;
use crate::run::row::{Mask, Row, each, first};
use crate::run::sanitize::unwritten::Use;

impl Warp<'_> {
    /// Applies `function` to memory for each lane in turn, and writes the old values to `result`.
    pub(crate) fn update(
        &mut self,
        access: &Access,
        result: Option<Slot>,
        (value, second): (Slot, Option<Slot>),
        function: &Update,
    ) -> Outcome {
        let (indexes, site) = (self.operands, self.site());
        if self.grid.launch.sanitizes {
            for slot in second.into_iter().chain([value]) {
                self.require_written(
                    &indexes[slot.input..][..slot.rows()],
                    self.lanes,
                    Use::Store,
                )?;
            }
        }
        if result.is_some() {
            self.cluster.activity.polled.set(true);
        }
        let bytes = value.type_.bits() as usize / 8;
        self.for_each_reach(access, (bytes * value.length) as u32, |_, registers, reach| {
            let (region, mut changed) = (&reach.region, 0);
            if region.window == Window::Local {
                let message = "an atomic instruction cannot reach local memory";
                return Err(Halt::fault(Code::WrongStateSpace, first(reach.lanes), message));
            }
            for lane in each(reach.lanes) {
                let mut operands =
                    Operands { rows: &mut registers.rows, indexes, lanes: reach.lanes };
                let (mut olds, mut was_written) = ([0; 8], true);
                for (element, old) in olds.iter_mut().enumerate().take(value.length) {
                    let (offset, mut buffer) =
                        (reach.offsets[lane] + (element * bytes) as u32, [0; 16]);
                    let is_written = region.read(offset, lane, &mut buffer[..bytes]);
                    *old = u128::from_le_bytes(buffer);
                    let values = [Some(value), second]
                        .map(|it| it.map_or(0, |it| operands.element(it, element, lane)));
                    let new = function(region.window, *old, values);
                    // An exchange gives memory a value whatever it held.
                    let decides = || {
                        function(region.window, !*old & u128::MAX >> (128 - 8 * bytes), values)
                            == new
                            && function(region.window, values[0], values) == new
                    };
                    let has_changed = region.write(
                        offset,
                        lane,
                        &new.to_le_bytes()[..bytes],
                        is_written || decides(),
                    );
                    changed |= Mask::from(has_changed) << lane;
                    was_written &= is_written;
                }
                let Some(result) = result else { continue };
                (0..value.length)
                    .zip(olds)
                    .for_each(|(element, old)| operands.set_element(result, element, lane, old));
                for &row in &indexes[result.output..][..result.rows()] {
                    match was_written {
                        true => registers.unwritten.clear(row, 1 << lane),
                        false => registers.unwritten.set(
                            row,
                            1 << lane,
                            &Row::splat(u32::MAX),
                            site.loaded(),
                        ),
                    }
                }
            }
            Ok(changed)
        })
    }
}
