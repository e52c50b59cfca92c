//! Teaches the library an instruction that it does not know, then checks and prints a module.

use ptx_instructions::{Instruction, Module, PtxParseError, ptx_instruction_set};

mod blend {
    ptx_instructions::ptx_instruction! {
        blend{.sat}.type d, a, b, weight;
        .type = { .f16x2, .f32 };

        where {
            name Blend;
            since ptx 9.0, sm_120;
            weight: .f32;
        }
    }
}

ptx_instruction_set! {
    /// The built-in instructions, and `blend`.
    #[allow(missing_docs)]
    pub enum WithBlend {
        Blend(blend::BlendForm),
        Builtin(Instruction),
    }
}

const KERNEL: &str = "
.version 9.0
.target sm_120
.entry mix() {
    .reg .f32 %f<3>;
    blend.f32.sat %f0, %f1, %f2, 0f3E800000;
    add.f32 %f0, %f0, %f0;
}";

/// The kernel, with saturation turned off.
pub fn without_saturation() -> Result<Module<WithBlend>, PtxParseError> {
    let mut module: Module<WithBlend> = KERNEL.parse()?;
    for statement in module.instructions_mut() {
        if let WithBlend::Blend(blend::BlendForm::Blend(blend)) = &mut statement.instruction {
            blend.sat = false;
        }
    }
    Ok(module)
}

fn main() -> Result<(), PtxParseError> {
    let module = without_saturation()?;
    for diagnostic in module.check() {
        eprintln!("{diagnostic}");
    }
    print!("{module}");
    Ok(())
}
