//! `st.bulk`, from section 9.7.10.14 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::delivery::bulk_size, run::define::*};

crate::ptx_instruction! {
    st.bulk{.weak}{.shared::cta}  [a], size, initval;  as StBulk

    /// Fills a range of shared memory with zeros.
    where {
        strict;
        opcode st.bulk;

        since ptx 8.6, sm_100;
        since ptx 9.0 if size is name & bits(size) = 32;

        a: .u32 | .u64;
        a: not variable if .shared::cta;
        size: .u32 | .u64 in 0..=16777216 step 8;
        initval: .u64 only constant in { 0 };
        store a bytes size;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (access, size) = (head.access("a")?, head.operand("size")?);
    Ok(Operation::per_lane(move |warp, lane| {
        let (address, zeros) =
            (warp.value(access.address, lane), vec![0; bulk_size(warp, size, lane, 8)?]);
        if warp.require_access(&access, lane, address, zeros.len() as u32)? != Window::Shared {
            let message = "only shared memory can be filled in bulk";
            return Err(Halt::fault(Code::WrongStateSpace, lane, message));
        }
        warp.write(&access, lane, address, &zeros, true)
    }))
}
