//! Holds every instruction that computes in one lane to the constant folding of `ptxas`.

use std::collections::BTreeMap;
use std::fmt::Write;

use fastrand::Rng;
use ptx_instructions::check::FragmentOptions;
use ptx_instructions::instruction::Convergence;
use ptx_instructions::macro_support::Form;
use ptx_instructions::run::Launch;
use ptx_instructions::run::define::{Format, Rounding, power_of_two};
use ptx_instructions::vocabulary::{Architecture, DataType, TypeKind};
use ptx_instructions::{Fragment, Instruction, InstructionSet, Role};
use ptx_workspace::instances::{Outline, pick};
use ptx_workspace::{cubin, ptxas};

use crate::{forms, program};

/// The newest GPU whose code loads constants with integer instructions alone.
const GPU: &str = "sm_89";
/// The sets of operands for each instruction, and the further ones if `ptxas` folded any of them.
const CASES: [usize; 2] = [2, 40];
/// The bytes between results. With a gap, `ptxas` merges no stores.
const STRIDE: usize = 16;
const KERNELS_IN_MODULE: usize = 100;

/// One instruction on several sets of constants.
#[derive(Default)]
struct Kernel {
    body: String,
    /// The statements that lead to each stored result, and its type.
    results: Vec<(String, DataType)>,
}

/// Returns the width of a register that [`Kernel::text`] declares.
fn register_bits(name: &str) -> Option<u32> {
    Some(match name.trim_end_matches(|last: char| last.is_ascii_digit()) {
        "%p" => 1,
        "%b" => 8,
        "%h" => 16,
        "%r" | "%f" => 32,
        "%rd" | "%fd" => 64,
        _ => return None,
    })
}

/// Returns whether a form computes registers from registers, in each lane alone.
fn is_lane_local(form: &'static Form, rng: &mut Rng) -> bool {
    let mut drawn = (0..20).map(|_| Outline::random(form, rng).instance(rng).to_string());
    drawn.find_map(|text| text.parse::<Instruction>().ok()).is_some_and(|instruction| {
        let view = instruction.view();
        view.is_removable()
            && view.addresses().is_empty()
            && view.convergence() == Convergence::Independent
            && view.state_space().is_none()
    })
}

/// Returns whether an instruction is exact, and both sides can run it.
///
/// The manual leaves open the last bits of an approximation, the bits of a cache policy or of a
/// barrier's state, `fns` from a base above 31, and what stays in a register that is written twice.
fn is_comparable(instruction: &Instruction) -> bool {
    let (view, gpu) = (instruction.view(), Architecture::from_name(GPU).unwrap());
    let options = FragmentOptions::new().allow_undeclared_names().with_target(gpu);
    let uses = view.register_uses();
    let written = Vec::from_iter(uses.iter().filter(|it| it.is_written()).map(|it| it.name));
    !view.is_approximate()
        && !["createpolicy", "mbarrier", "fns"].contains(&view.mnemonic())
        && !matches!(written[..], [first, second] if first == second)
        && view.vector_length() == 1
        && uses.iter().all(|it| register_bits(it.name.as_str()).is_some())
        && view.refusal_to_run([gpu]).is_none()
        && <Fragment>::parse_and_check(instruction.to_string(), &options).is_valid()
}

/// Returns a number of one part of a type. Most lie at some edge.
fn part(type_: DataType, rng: &mut Rng) -> u64 {
    let (bits, nudge) = (type_.lane_bits(), *pick(rng, &[0, 0, 0, 1, -1]));
    let edge = match (Format::of(type_), rng.u8(..6)) {
        (_, 0) => rng.u64(..),
        (Some(format), kind) => {
            let least = power_of_two(format.min_exponent());
            let magnitude = match kind {
                1 => *pick(rng, &[0.0, 0.0, f64::INFINITY, f64::NAN]),
                2 => *pick(rng, &[least, least / 2.0, 2.0 * least, 0.5, 1.0, 1.0]),
                3 => {
                    power_of_two(*pick(rng, &[-149, -126, -24, -14, 7, 8, 15, 16, 31, 32, 63, 64]))
                }
                4 => f64::from(rng.u8(..16)) / 2.0,
                _ => rng.f64() * 300.0,
            };
            format.encode(magnitude, Rounding::NearestEven, false) | rng.u64(..2) << (bits - 1)
        }
        (None, 1) => 0,
        (None, 2) => 1 << (bits - 1),
        (None, 3) => 1 << rng.u32(..bits),
        (None, _) => *pick(rng, &[0, 0, 0, 256, -70_i64 as u64]) + rng.u64(..70),
    };
    edge.wrapping_add_signed(nudge) & u64::MAX >> (64 - bits)
}

/// Returns the statement that gives a register a constant, with noise above the bits of its type.
fn load(name: &str, type_: DataType, rng: &mut Rng) -> String {
    let noise = rng.u64(..);
    let parts = (0..type_.lanes()).map(|_| part(type_, rng));
    let value = parts.fold(noise, |high, part| high.unbounded_shl(type_.lane_bits()) | part);
    match register_bits(name).unwrap() {
        1 => format!("setp.ne.u32 {name}, {}, 0; ", value & 1),
        8 => format!("cvt.u8.u32 {name}, {}; ", value as u8),
        bits => format!("mov.b{bits} {name}, {:#x}; ", value & u64::MAX >> (64 - bits)),
    }
}

impl Kernel {
    fn new(instruction: &Instruction, cases: usize, rng: &mut Rng) -> Self {
        let mut kernel = Self::default();
        (0..cases).for_each(|_| kernel.add_case(instruction, rng));
        kernel
    }

    fn add_case(&mut self, instruction: &Instruction, rng: &mut Rng) {
        let view = instruction.view();
        let (mut case, mut written) = (String::new(), Vec::new());
        for operand in view.operands() {
            let type_ = operand.type_.as_data().unwrap_or(DataType::B32);
            operand.value.for_each_name(&mut |name| match operand.role {
                Role::Read => case += &load(name.as_str(), type_, rng),
                _ => written.push((name.as_str(), type_)),
            });
        }
        // The flag is set and read by additions, whatever the instruction does with it.
        if view.carry().is_some() {
            write!(case, "add.cc.u32 %flag, 0xFFFFFFFF, {}; ", rng.u8(..2)).unwrap();
        }
        write!(case, "{instruction}").unwrap();
        self.body += &case;
        for (name, type_) in written {
            self.store(name, type_, &case);
        }
        if view.carry().is_some() {
            self.body += "addc.u32 %flag, 0, 0;";
            self.store("%flag", DataType::U32, &format!("the carry of {case}"));
        }
    }

    fn store(&mut self, name: &str, type_: DataType, case: &str) {
        let at = format!("[%out+{}]", STRIDE * self.results.len());
        self.body += &match register_bits(name).unwrap_or(32) {
            1 => format!("selp.u32 %flag, 1, 0, {name}; st.global.b32 {at}, %flag;\n"),
            bits => format!("st.global.b{bits} {at}, {name};\n"),
        };
        self.results.push((case.to_owned(), type_));
    }

    fn text(&self, index: usize) -> String {
        format!(
            ".entry k{index}(.param .u64 out) {{
                .reg .pred %p<8>; .reg .b8 %b<8>; .reg .b16 %h<8>; .reg .b32 %r<8>, %flag;
                .reg .b64 %rd<8>, %out; .reg .f32 %f<8>; .reg .f64 %fd<8>;
                ld.param.u64 %out, [out];
                {} }}\n",
            self.body
        )
    }
}

/// Returns whether two results are NaNs, whose payloads the manual mostly leaves open.
///
/// It leaves division by zero open too, but there the runner does as `ptxas` does.
fn are_nans(type_: DataType, results: [u64; 2]) -> bool {
    let is_nan = |format: Format| results.iter().all(|&bits| format.decode(bits).is_nan());
    type_.kind() == TypeKind::Float && type_.lanes() == 1 && Format::of(type_).is_some_and(is_nan)
}

/// Returns whether `ptxas` may be the one at fault: it rounds some tiny sums against IEEE 754.
fn is_misrounded_sum(case: &str, type_: DataType, [ours, theirs]: [u64; 2]) -> bool {
    let is_sum = type_ == DataType::F32 && (case.contains("add.") || case.contains("sub."));
    is_sum && ours.abs_diff(theirs) == 1 && Format::F32.decode(ours).abs() < power_of_two(-120)
}

/// Returns whether `ptxas` takes the `.f64` just beyond one half for a tie, and so makes the integer 0 of it.
fn is_false_tie(case: &str, theirs: u64) -> bool {
    let is_beyond_half =
        ["0x3fe0000000000001", "0xbfe0000000000001"].iter().any(|it| case.contains(it));
    is_beyond_half && case.contains("cvt.rni") && theirs == 0
}

/// Returns how many results of each kernel `ptxas` folds, and adds to `wrong` some that differ.
fn compare(kernels: &[Kernel], wrong: &mut Vec<String>) -> Vec<usize> {
    let mut text = format!(".version 9.5\n.target {GPU}\n.address_size 64\n");
    text.extend(kernels.iter().enumerate().map(|(index, kernel)| kernel.text(index)));
    let assembled = ptxas::assemble(&text, &format!("-arch={GPU}"));
    let sections = cubin::sections(&assembled.unwrap_or_else(|errors| panic!("{errors:.1000}")));
    let program = program(&text);
    let compare_kernel = |(index, kernel): (usize, &Kernel)| {
        let mut ours = vec![0_u64; kernel.results.len() * STRIDE / 8];
        let ran = program.run(&format!("k{index}"), &Launch::new(1, 1), [(&mut ours[..]).into()]);
        ran.unwrap_or_else(|error| panic!("{error}\n{}", kernel.body));
        let theirs = cubin::stored_constants(&sections[&format!(".text.k{index}")].1);
        let differences = theirs.iter().filter_map(|(offset, &theirs)| {
            let ((case, type_), ours) = (&kernel.results[offset / STRIDE], ours[offset / 8]);
            let both = [ours, theirs];
            let is_misfolded = is_misrounded_sum(case, *type_, both) || is_false_tie(case, theirs);
            (ours != theirs && !are_nans(*type_, both) && !is_misfolded)
                .then(|| format!("{case} gives {ours:#x}, and `ptxas` {theirs:#x}"))
        });
        wrong.extend(differences.take(2));
        theirs.len()
    };
    kernels.iter().enumerate().map(compare_kernel).collect()
}

#[test]
#[ignore = "needs ptxas"]
fn results_are_those_that_ptxas_folds() {
    let seed = std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap());
    let (mut rng, mut instructions) = (Rng::with_seed(seed), Vec::new());
    for form in Instruction::TABLE.forms(None) {
        if is_lane_local(form, &mut rng) {
            let drawn = forms::covering(form, false, &mut rng, is_comparable);
            instructions.extend(drawn.into_iter().map(|(_, instruction)| instruction));
        }
    }
    let (mut folded, mut wrong) = (BTreeMap::<_, usize>::new(), Vec::new());
    for cases in CASES {
        let kernels =
            Vec::from_iter(instructions.iter().map(|it| Kernel::new(it, cases, &mut rng)));
        let modules = kernels.chunks(KERNELS_IN_MODULE);
        let mut counts = modules.flat_map(|kernels| compare(kernels, &mut wrong));
        instructions.retain(|instruction| {
            let count = counts.next().unwrap();
            *folded.entry(instruction.view().opcode()).or_default() += count;
            count > 0
        });
    }
    let total: usize = folded.values().sum();
    println!("{total} results of {} instructions were folded: {folded:?}", instructions.len());
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(total > 5000, "`ptxas` folds less than it did, or loads constants in a new way");
}
