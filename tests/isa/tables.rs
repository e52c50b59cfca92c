//! Laws for every form, on instances made from its table. A new family needs no test of its own.

use fastrand::Rng;
use ptx_instructions::macro_support::Form;
use ptx_instructions::{Instruction, InstructionSet, MemorySpace, PtxUnparser};
use ptx_workspace::instances::Outline;

const ATTEMPTS: usize = 2000;

pub fn forms() -> Vec<&'static Form> {
    Instruction::TABLE.forms(None)
}

/// Instructions from outlines that `pin` has adjusted. An earlier form may take the text.
pub fn instances(
    form: &'static Form,
    pin: impl Fn(&mut Outline),
) -> impl Iterator<Item = Instruction> {
    let mut rng = Rng::with_seed(1);
    (0..ATTEMPTS).filter_map(move |_| {
        let mut outline = Outline::random(form, &mut rng);
        pin(&mut outline);
        outline.instance(&mut rng).to_string().parse().ok()
    })
}

pub fn is_of(form: &Form, instruction: &Instruction) -> bool {
    instruction.node().form().is_some_and(|found| std::ptr::eq(found, form))
}

fn assert_round_trips(instruction: &Instruction) {
    let text = instruction.to_string();
    assert_eq!(text.parse().as_ref(), Ok(instruction), "{text}");
    assert_eq!(instruction.to_tokens().iter().collect::<String>(), text);
    let json = serde_json::to_string(instruction).unwrap();
    assert_eq!(&serde_json::from_str::<Instruction>(&json).unwrap(), instruction, "{json}");
}

#[test]
fn some_text_gives_each_form() {
    let mut unreachable = forms();
    assert!(unreachable.len() > 500);
    unreachable
        .retain(|form| !instances(form, |_| {}).any(|instruction| is_of(form, &instruction)));
    assert_eq!(unreachable.iter().map(|form| form.name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_value_and_optional_operand_round_trips() {
    let mut unparsed = Vec::new();
    for form in forms() {
        let mut try_out =
            |what: String, pin: &dyn Fn(&mut Outline)| match instances(form, pin).next() {
                Some(instruction) => assert_round_trips(&instruction),
                None => unparsed.push(format!("{} with {what}", form.name)),
            };
        for (index, slot) in form.modifiers.iter().enumerate() {
            for (code, spelling) in slot.choices() {
                try_out(spelling.to_owned(), &|outline| outline.codes.0[index] = code);
            }
        }
        for (index, slot) in form.operands.iter().enumerate().filter(|(_, slot)| slot.group > 0) {
            try_out(slot.word.to_owned(), &|outline| outline.is_present[index] = true);
        }
    }
    assert_eq!(unparsed, [""; 0]);
}

#[test]
fn every_operand_has_a_role_and_every_address_an_entry() {
    for form in forms() {
        for instruction in instances(form, |_| {}).filter(|found| is_of(form, found)).take(8) {
            let view = instruction.view();
            let (operands, accesses) = (view.operands(), view.memory_accesses());
            assert!(
                operands.iter().map(|operand| operand.value).eq(view.values()),
                "{instruction}"
            );
            // An address that no entry describes is reported in an unknown space.
            assert!(
                accesses.iter().all(|access| access.space != MemorySpace::Unknown),
                "{instruction}"
            );
        }
    }
}

#[test]
fn nodes_stay_small() {
    use ptx_instructions::{AddressOperand, GeneralOperand, Statement};
    assert_eq!(size_of::<GeneralOperand>(), 24);
    assert_eq!(size_of::<Option<GeneralOperand>>(), 24);
    assert_eq!(size_of::<AddressOperand>(), 40);
    assert_eq!(size_of::<Instruction>(), 24);
    assert_eq!(size_of::<Statement<Instruction>>(), 64);
}
