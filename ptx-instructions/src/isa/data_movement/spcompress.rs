//! `spcompress`, from section 9.7.10.30 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::fields::{self, numbers_in},
    run::define::*,
};

crate::ptx_instruction! {
    spcompress.elemsize.idxsize.spfactor.num mdata, cdata, data, spdesc;  as Spcompress

    .elemsize = { .b8, .b16 }
    .idxsize  = { .b2, .b4 }
    .spfactor = { .sp::2:4 }
    .num      = { .x1, .x2, .x4, .x8, .x16, .x32, .x64 }

    /// Compresses a dense vector into the kept elements and the metadata of a sparse one.
    where {
        since ptx 9.4, sm_107a;

        write mdata, cdata;
        mdata: .num * bits(.idxsize) / bits(.elemsize) of .b32;
        cdata: .num of .b32;
        data: 2 * .num of .b32;
        mdata, cdata, data: not integer only braces not vector_register;
        spdesc: .b32 not integer;

        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let ([bits], [index_bits]) = (numbers_in(head, ".elemsize")?, numbers_in(head, ".idxsize")?);
    let (mdata, cdata) = (head.operand("mdata")?, head.operand("cdata")?);
    let (data, descriptor) = (head.operand("data")?, head.operand("spdesc")?);
    Ok(Operation::effect(move |warp| {
        for lane in each(warp.lanes()) {
            let descriptor = warp.value(descriptor, lane);
            let Some(merit) = merit(descriptor, bits) else {
                let message =
                    format!("the descriptor {descriptor:#x} names no type of {bits} bits");
                return Err(Halt::fault(Code::Unsupported, lane, message));
            };
            let mut operands = warp.operands();
            let (mut indexes, mut elements) = (Vec::new(), Vec::new());
            for group in fields::read(&operands, data, bits, lane).chunks_exact(4) {
                // The manual leaves ties open. The sort is stable, so the first elements win them.
                let mut order = [0, 1, 2, 3];
                order.sort_by(|&a, &b| merit(group[b]).total_cmp(&merit(group[a])));
                for index in [order[0].min(order[1]), order[0].max(order[1])] {
                    indexes.push(index as u32);
                    elements.push(group[index]);
                }
            }
            fields::write(&mut operands, mdata, index_bits, lane, &indexes);
            fields::write(&mut operands, cdata, bits, lane, &elements);
        }
        Ok(())
    }))
}

/// Returns the sort key that a descriptor selects. The two elements with the greatest keys are kept, NaNs first.
#[cfg(feature = "run")]
fn merit(descriptor: u64, bits: usize) -> Option<impl Fn(u32) -> f64> {
    use DataType::*;
    let types: &[_] = if bits == 16 { &[F16, Bf16] } else { &[U8, S8, E5m2, E4m3, E3m2, E2m3] };
    let type_ = *types.get((descriptor >> 2) as usize)?;
    let (is_absolute, keeps_least) = (descriptor & 1 != 0, descriptor & 2 != 0);
    Some(move |element: u32| {
        let value = match Format::of(type_) {
            Some(format) => format.decode(element.into()),
            None if type_ == S8 => (element as i8).into(),
            None => element.into(),
        };
        let value = if is_absolute || value.is_nan() { value.abs() } else { value };
        if keeps_least && !value.is_nan() { -value } else { value }
    })
}
