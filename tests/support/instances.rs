//! Making instructions up from the tables, with the names that the preludes declare.

use fastrand::Rng;
use ptx_core::macro_support::{Codes, Expected, Form, Kinds, OperandKind, OperandSlot, type_bits};
use ptx_core::{MemorySpace, ScalarType};

/// The modifiers and operands that an instance has.
#[derive(Clone)]
pub struct Outline {
    /// The form.
    pub form: &'static Form,
    /// The value of each modifier slot.
    pub codes: Codes,
    /// Whether each operand slot is filled.
    pub is_present: Vec<bool>,
}

/// An instruction as its words and its comma-separated operands.
#[derive(Clone)]
pub struct Instance {
    /// The mnemonic and the modifiers.
    pub words: Vec<String>,
    /// The operands.
    pub operands: Vec<String>,
}

impl std::fmt::Display for Instance {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {};", self.words.concat(), self.operands.join(", "))
    }
}

/// One of `items`, which must not be empty.
pub fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.usize(..items.len())]
}

impl Outline {
    /// Any choice of modifiers and optional operands. It may break the form's rules.
    pub fn random(form: &'static Form, rng: &mut Rng) -> Self {
        let density = *pick(rng, &[0.2, 0.5, 0.8]);
        let present_groups = |rng: &mut Rng| {
            (0..=u8::MAX).map(|group| group == 0 || rng.f32() < density).collect::<Vec<bool>>()
        };
        let groups = present_groups(rng);
        let codes: Vec<u8> = form
            .modifiers
            .iter()
            .map(|slot| if groups[usize::from(slot.group)] { *pick(rng, slot.codes) } else { 0 })
            .collect();
        let groups = present_groups(rng);
        let is_present = form.operands.iter().map(|slot| groups[usize::from(slot.group)]).collect();
        Self { form, codes: Codes::new(&codes), is_present }
    }

    /// An instruction whose operands are of the kinds that the form expects.
    pub fn instance(&self, rng: &mut Rng) -> Instance {
        let expected =
            Expected::of_form(self.form, self.codes, &self.is_present, &mut || rng.u8(..3) == 0);
        let mut operands: Vec<String> = Vec::new();
        let mut open_bracket = 0;
        for ((slot, expected), _) in self
            .form
            .operands
            .iter()
            .zip(&expected)
            .zip(&self.is_present)
            .filter(|(_, is_present)| **is_present)
        {
            let modifier = slot
                .modifier
                .map(usize::from)
                .map_or("", |index| self.form.modifiers[index].spelling(self.codes.0[index]));
            let must_be_name = !modifier.is_empty()
                || slot.follows_pipe
                || (slot.bracket != 0 && slot.bracket != open_bracket);
            let text = operand(slot, expected, must_be_name, rng) + modifier;
            match operands.last_mut() {
                Some(last) if slot.follows_pipe => *last += &format!("|{text}"),
                Some(last) if slot.bracket != 0 && slot.bracket == open_bracket => {
                    last.insert_str(last.len() - 1, &format!(", {text}"))
                }
                _ if slot.bracket != 0 => operands.push(format!("[{text}]")),
                _ => operands.push(text),
            }
            open_bracket = slot.bracket;
        }
        Instance { words: self.form.words(self.codes).map(str::to_owned).collect(), operands }
    }
}

fn operand(slot: &OperandSlot, expected: &Expected, must_be_name: bool, rng: &mut Rng) -> String {
    let kinds = expected.kinds;
    let length = expected.length.unwrap_or_else(|| *pick(rng, &[1, 1, 2, 4]));
    let is_vector =
        length != 1 || !kinds.has(Kinds::SCALAR) || matches!(slot.kind, OperandKind::Vector(_));
    match slot.kind {
        OperandKind::Number => String::new(),
        OperandKind::Sink => "_".to_owned(),
        OperandKind::List => "()".to_owned(),
        OperandKind::Sum => "gvar+4".to_owned(),
        OperandKind::Address => address(expected, rng),
        OperandKind::Predicate if rng.bool() => "!%p1".to_owned(),
        OperandKind::Signed if rng.u8(..4) == 0 => format!("-{}", register(expected, rng)),
        _ if kinds.has(Kinds::LABEL) => "L1".to_owned(),
        _ if kinds.has(Kinds::BRANCH_TARGETS) => "targets".to_owned(),
        _ if kinds.has(Kinds::PACKED) && rng.u8(..3) == 0 => {
            let halves = [(".b16", "{%b1, %b2}"), (".b32", "{%h1, %h2}"), (".b64", "{%r1, %r2}")];
            let found = halves.iter().find(|(type_, _)| expected.types.contains(type_));
            found.map_or("{%rd1, %rd2}", |(_, vector)| vector).to_owned()
        }
        _ if is_vector && !kinds.has(Kinds::REGISTER) => format!(
            "{{{}}}",
            (0..length).map(|_| constant(expected, rng)).collect::<Vec<_>>().join(", ")
        ),
        _ if is_vector => {
            let (prefix, count) = bank(expected, rng);
            format!(
                "{{{}}}",
                (0..length)
                    .map(|index| format!("{prefix}{}", index % count))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
        _ if must_be_name || expected.is_result => register(expected, rng),
        _ if !kinds.has(Kinds::REGISTER)
            || (kinds.has(Kinds::INTEGER | Kinds::DOUBLE) && rng.u8(..4) == 0) =>
        {
            constant(expected, rng)
        }
        _ if kinds.has(Kinds::LANES) && rng.bool() => {
            register(expected, rng) + *pick(rng, &[".b3210", ".b7654", ".b0000", ".b7531"])
        }
        _ => register(expected, rng),
    }
}

/// The prefix and the size of a bank of registers that fits.
fn bank(expected: &Expected, rng: &mut Rng) -> (&'static str, i64) {
    let word = match &expected.types[..] {
        [] if expected.kinds.has(Kinds::ANY) => ".b32",
        [] => ".b64",
        types => pick(rng, types),
    };
    match type_bits(word).unwrap_or(64) {
        1 => ("%p", 16),
        ..=8 if !expected.kinds.has(Kinds::WIDER) => ("%b", 16),
        ..=16 => ("%h", 32),
        32 if word == ".f32" => ("%f", 256),
        32 => ("%r", 256),
        64 if word == ".f64" => ("%fd", 32),
        64 => ("%rd", 64),
        _ => ("%q", 8),
    }
}

fn register(expected: &Expected, rng: &mut Rng) -> String {
    for (type_, name) in [(ScalarType::Texref, "tex0"), (ScalarType::Surfref, "surf0")] {
        if expected.kinds.has(Kinds::declared(type_)) && rng.bool() {
            return name.to_owned();
        }
    }
    format!("{}{}", bank(expected, rng).0, rng.u8(1..8))
}

fn constant(expected: &Expected, rng: &mut Rng) -> String {
    if !expected.values.is_empty() {
        let [first, last, step] = *pick(rng, expected.values);
        // The ends of a range, where mistakes are, come up most.
        let steps = last.saturating_sub(first) / step;
        return (first + step * [0, steps, rng.i64(0..=steps)][rng.usize(..3)]).to_string();
    }
    let literals: &[&str] = if expected.kinds.has(Kinds::INTEGER) {
        &["0", "1", "16", "32"]
    } else {
        &["0f3F800000", "0.5"]
    };
    (*pick(rng, literals)).to_owned()
}

fn address(expected: &Expected, rng: &mut Rng) -> String {
    let variable = match expected.space {
        MemorySpace::Global | MemorySpace::Generic => Some("gvar"),
        MemorySpace::Shared | MemorySpace::SharedCluster => Some("svar"),
        MemorySpace::Const => Some("cvar"),
        MemorySpace::Local => Some("lvar"),
        _ => None,
    };
    let base = match variable {
        Some(variable) if expected.kinds.has(Kinds::VARIABLE) && rng.u8(..4) == 0 => {
            variable.to_owned()
        }
        _ => register(expected, rng),
    };
    let has_offset = expected.kinds.has(Kinds::OFFSET) && base.starts_with('%') && rng.u8(..4) == 0;
    format!("[{base}{}]", if has_offset { "+128" } else { "" })
}
