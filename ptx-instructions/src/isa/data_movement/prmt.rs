//! `prmt`, from section 9.7.10.7 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    prmt.b32{.mode}  d, a, b, c;  as Prmt

    .mode = { .f4e, .b4e, .rc8, .ecl, .ecr, .rc16 };

    /// Builds a word from any four of the eight bytes of two words.
    where {
        since ptx 2.0, sm_20;
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    // For each of a mode's four selectors, the plain control that does the same.
    let controls: Option<u64> = head.modifier(".mode").map(|mode| match mode {
        ".f4e" => 0x6543_5432_4321_3210,
        ".b4e" => 0x0123_7012_6701_5670,
        ".rc8" => 0x3333_2222_1111_0000,
        ".ecl" => 0x3333_3222_3211_3210,
        ".ecr" => 0x3210_2210_1110_0000,
        _ => 0x3232_1010_3232_1010,
    });
    lanewise(head, move |a: u32, b: u32, c: u32| {
        let control = controls.map_or(c, |controls| (controls >> (c % 4 * 16)) as u32);
        let byte = |nibble: u32| {
            let byte = if nibble & 4 == 0 { a } else { b } >> (nibble % 4 * 8) & 0xFF;
            if nibble & 8 == 0 { byte } else { (byte >> 7) * 0xFF }
        };
        (0..4).fold(0, |d, index| d | byte(control >> (4 * index)) << (8 * index))
    })
}
