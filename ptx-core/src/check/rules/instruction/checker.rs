//! Checking instructions, with a cache of what each distinct head asks of its operands.

use foldhash::HashMap;

use super::fault::{Checked, fault};
use super::profile::{Key, Profile, Verdict};
use super::registers::Registers;
use super::site::Site;
use super::{guess, operand, vector};
use crate::base::diagnostic::Code;
use crate::check::context::Context;
use crate::check::rules::grammar::unmatched;
use crate::check::rules::machine::code::CodeFaults;
use crate::instruction::matcher::slots::Slots;
use crate::instruction::rules::expected::Expected;
use crate::instruction::rules::kinds::Kinds;
use crate::instruction::view::control::Call;
use crate::instruction::view::operand_ref::OperandRef;
use crate::instruction::view::parts::InstructionView;
use crate::operand::types::{AddressOperand, Operand};
use crate::tree::statement::Guard;
use crate::vocabulary::target::Architecture;
use crate::vocabulary::types::ScalarType;

/// The cache starts again at this size.
const MAX_PROFILES: usize = 4096;

#[derive(Default)]
pub(crate) struct InstructionChecker {
    profiles: Vec<Profile>,
    profile_indices: HashMap<Key, usize>,
    /// The index of each plain profile, by the id of the matcher's plan for that spelling.
    plain_profiles: Vec<Option<usize>>,
    target: Option<Architecture>,
    registers: Registers,
}

impl InstructionChecker {
    pub(in crate::check) fn check_guard(&mut self, context: &Context<'_>, guard: &Guard) {
        let (name, kinds) = (&guard.predicate, Kinds::REGISTER | Kinds::declared(ScalarType::Pred));
        if self.registers.range_of(&context.symbols, name, kinds).is_none()
            && let Some(symbol) = context.resolve(name)
            && symbol.scalar_type() != Some(ScalarType::Pred)
        {
            context.report_misuse(Code::OperandType, name, symbol, "a `.pred` register after `@`");
        }
    }

    /// Returns true if the operands are valid, and an earlier instruction of the same spelling left nothing else to check.
    #[inline]
    pub(in crate::check) fn accepts_unbuilt<'a>(
        &mut self,
        context: &Context<'a>,
        code: &mut CodeFaults<'a>,
        slots: &Slots<'_>,
    ) -> bool {
        let index = slots.plan_id().and_then(|plan_id| *self.plain_profiles.get(plan_id)?);
        let Some(index) = index.filter(|_| self.target == Some(context.dialect.target)) else {
            return false;
        };
        let profile = &self.profiles[index];
        // The matcher gives no id to a plan with a list or a pair.
        let mut has_packed = false;
        let mut operands = profile.operands.iter().zip(slots.written()).enumerate();
        operands.all(|(index, (expected, written))| {
            let value = match written {
                Some(Operand::General(value)) => OperandRef::General(value),
                Some(Operand::Address(value)) => OperandRef::Address(value),
                _ => return true,
            };
            self.registers.fit(&context.symbols, value, expected, &profile.traits)
                || check_operand(context, code, profile, index, value, &mut has_packed).is_ok()
        })
    }

    /// Checks an instruction. For a call it leaves the operands to the caller, and returns them.
    pub(in crate::check) fn check<'a, 'v>(
        &mut self,
        context: &Context<'a>,
        code: &mut CodeFaults<'a>,
        view: InstructionView<'v>,
        plan_id: Option<usize>,
    ) -> Option<Call<'v>> {
        let identity = view.node.identify();
        let Some(form) = identity.form else {
            if context.findings.has_room_for_warnings() {
                context.report(unmatched(view));
            }
            return None;
        };
        if self.target != Some(context.dialect.target) || self.profiles.len() == MAX_PROFILES {
            *self = Self { target: Some(context.dialect.target), ..Self::default() };
        }
        let site = Site { view, form };
        let present = form.operands.iter().enumerate().fold(0, |present, (index, slot)| {
            present | u32::from(slot.group == 0 || view.slot_value(form, index).is_some()) << index
        });
        let key = Key::new(form, present, identity.codes);
        let index = *self.profile_indices.entry(key).or_insert_with(|| {
            self.profiles.push(Profile::new(context, site));
            self.profiles.len() - 1
        });
        let profile = &mut self.profiles[index];
        if !profile.is_plain {
            // One mistake in the head tends to make the operands look wrong too.
            if !check_open_rules(context, site, profile) {
                return None;
            }
            code.check_head(context, &profile.traits);
            if form.is_bare() {
                guess::check_operands(context, site, &profile.operands);
                return None;
            } else if profile.is_call {
                return view.call();
            }
        } else if let Some(plan_id) = plan_id.filter(|plan_id| *plan_id < MAX_PROFILES) {
            self.plain_profiles.resize(self.plain_profiles.len().max(plan_id + 1), None);
            self.plain_profiles[plan_id] = Some(index);
        }
        let mut has_packed = false;
        for (index, expected) in profile.operands.iter().enumerate() {
            // An operand that the form fixes has no field, and nothing to check.
            if let Some(value) = view.node.operand(index)
                && !self.registers.fit(&context.symbols, value, expected, &profile.traits)
                && let Err(fault) =
                    check_operand(context, code, profile, index, value, &mut has_packed)
            {
                site.report_fault(context, index, &fault);
            }
        }
        None
    }
}

/// Checks one operand in full. `has_packed` tells whether an earlier one was a vector register that stands for a scalar.
fn check_operand<'a, 'o>(
    context: &Context<'a>,
    code: &mut CodeFaults<'a>,
    profile: &Profile,
    index: usize,
    value: OperandRef<'o>,
    has_packed: &mut bool,
) -> Checked<'o> {
    let (expected, traits) = (&profile.operands[index], &profile.traits);
    if let OperandRef::Address(AddressOperand::Based(address)) = value {
        let base = operand::based_address(context, address, expected)?;
        base.into_iter().for_each(|base| code.check_address(context, traits, address, base));
    } else {
        operand::check(context, profile.form.operands[index].kind, value, expected)?;
        if vector::is_packed_register(context, value, expected)
            && std::mem::replace(has_packed, true)
        {
            let complaint = "cannot be a vector too: to copy one, add `.v2` or `.v4`";
            return Err(fault(Code::OperandType, complaint));
        }
        code.check_value(context, traits, index, value);
    }
    Ok(())
}

/// Applies the rules that the head alone does not settle, and tells whether all of them hold.
fn check_open_rules(context: &Context<'_>, site: Site<'_>, profile: &mut Profile) -> bool {
    let mut late = Verdict::default();
    if !profile.open_rules.is_empty() || !profile.open_operands.is_empty() {
        site.with_facts(context, true, |facts| {
            profile.open_rules.iter().for_each(|rule| late.apply(rule, facts, context, site));
            for &index in &profile.open_operands {
                profile.operands[index] =
                    Expected::new(facts, index, &mut |when| facts.holds(when) == Some(true));
            }
        });
    }
    if let Some(breach) = profile.verdict.breach.as_ref().or(late.breach.as_ref()) {
        site.report_breach(context, breach);
        return false;
    }
    site.enforce_gates(context, profile.verdict.gates.iter().chain(&late.gates));
    true
}
