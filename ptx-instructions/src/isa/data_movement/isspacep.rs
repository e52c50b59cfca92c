//! `isspacep`, from section 9.7.10.22 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    isspacep.space  p, a;  as Isspacep

    .space = { const, .global, .local, .shared{::cta, ::cluster}, .param{::entry} };

    /// Tests whether a generic address lies in a state space.
    where {
        like cvta;
        strict;
        p: .pred;
        a: .u32 | .u64 not function;
        computes in_space(a);
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (space, result, address) = (head.state_space(), head.operand("p")?, head.operand("a")?);
    let wanted = space.and_then(Window::of).ok_or("its space has no window")?;
    Ok(Operation::effect(move |warp| {
        for lane in each(warp.lanes()) {
            let address = warp.value(address, lane);
            let is_inside = match Window::holding(address) {
                Window::Shared if space == Some(MemorySpace::Shared) => {
                    Window::rank_of(address) == warp.rank()
                }
                // The window of a kernel's parameters lies within global memory.
                Window::Param if wanted == Window::Global => true,
                window => window == wanted,
            };
            warp.set(result, lane, is_inside.into());
        }
        Ok(())
    }))
}
