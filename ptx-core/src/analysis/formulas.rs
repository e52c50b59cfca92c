//! The formulas of a function's instructions, and their values for given inputs.

use super::body::Body;
use crate::instruction::rules::meaning::Meaning;
use crate::instruction::rules::rule::Effect;
use crate::instruction::view::formula::{Formula, Outline, Primitive};
use crate::instruction::view::parts::InstructionView;
use crate::symbols::resolved::ids::StatementId;
use crate::vocabulary::arithmetic::Comparison;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::types::TypeKind;

/// Gives the [formula](InstructionView::formula) of each instruction, reading the tables once for each head.
pub(crate) struct Formulas<'b> {
    body: &'b Body<'b>,
    heads: Vec<HeadFormula>,
}

enum HeadFormula {
    Shared(Option<Outline>),
    /// The operands decide which `computes` entry applies.
    Varying,
}

impl<'b> Formulas<'b> {
    pub fn new(body: &'b Body<'b>) -> Self {
        let of_head = |&view: &InstructionView<'_>| match depends_on_operands(view) {
            true => HeadFormula::Varying,
            false => HeadFormula::Shared(Outline::of(view)),
        };
        Self { body, heads: body.heads().iter().map(of_head).collect() }
    }

    pub fn get(&self, id: StatementId) -> Option<Formula<'b>> {
        match &self.heads[self.body.head_of(id)?] {
            HeadFormula::Shared(outline) => outline.as_ref()?.fill(self.body.instruction(id)?),
            HeadFormula::Varying => self.body.instruction(id)?.formula(),
        }
    }
}

fn depends_on_operands(view: InstructionView<'_>) -> bool {
    view.node.form().into_iter().flat_map(|form| form.rules).any(|rule| {
        matches!(rule.effect, Effect::Meaning(Meaning::Computes(..)))
            && rule.when.asks_about_operands()
    })
}

/// Returns the number that the low bits of `bits` stand for in `type_`.
pub(crate) fn number(bits: u64, type_: DataType) -> i128 {
    let unused = 64 - type_.bits();
    match type_.kind() {
        TypeKind::Signed => ((bits << unused) as i64 >> unused).into(),
        _ => (bits << unused >> unused).into(),
    }
}

impl Formula<'_> {
    /// Returns the bits of the result, given those of the inputs. A signed result has its sign extended.
    ///
    /// There is none for a division by zero, or where addresses or other lanes have a part.
    pub(crate) fn evaluate(&self, inputs: &[u64]) -> Option<u64> {
        let mut numbers = [0; Primitive::MOST_INPUTS];
        for ((slot, &bits), term) in numbers.iter_mut().zip(inputs).zip(self.inputs()) {
            *slot = number(bits, term.type_);
        }
        let [a, b, c] = numbers;
        let exact = match self.primitive {
            Primitive::Copy => a,
            Primitive::Negate => -a,
            Primitive::Add => a + b,
            Primitive::Subtract => a - b,
            Primitive::Multiply => a.wrapping_mul(b),
            Primitive::MultiplyAdd => a.wrapping_mul(b).wrapping_add(c),
            Primitive::Divide => a.checked_div(b)?,
            Primitive::Remainder => a.checked_rem(b)?,
            Primitive::Min => a.min(b),
            Primitive::Max => a.max(b),
            Primitive::ShiftLeft => a << b.clamp(0, 64),
            Primitive::ShiftRight => a >> b.clamp(0, 64),
            Primitive::Not => !a,
            Primitive::And => a & b,
            Primitive::Or => a | b,
            Primitive::Xor => a ^ b,
            Primitive::Extract => {
                let (field, unused) = (a >> (b & 0xFF).min(64), 128 - (c & 0xFF).min(64));
                match self.inputs()[0].type_.kind() {
                    _ if unused == 128 => 0,
                    TypeKind::Signed => field << unused >> unused,
                    _ => ((field as u128) << unused >> unused) as i128,
                }
            }
            Primitive::Select => [b, a][usize::from(c != 0)],
            Primitive::Compare => match self.comparison? {
                Comparison::Eq => a == b,
                Comparison::Ne => a != b,
                Comparison::Lt | Comparison::Lo => a < b,
                Comparison::Le | Comparison::Ls => a <= b,
                Comparison::Gt | Comparison::Hi => a > b,
                Comparison::Ge | Comparison::Hs => a >= b,
                _ => return None,
            }
            .into(),
            _ => return None,
        };
        Some(number(exact as u64, self.result.type_) as u64)
    }
}
