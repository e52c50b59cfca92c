//! How the editor and the passes make up names.

use std::sync::LazyLock;

use foldhash::HashSet;

use crate::lex::name::Name;
use crate::tree::variable::{Declarator, Extent, VariableDeclaration, VectorSize};
use crate::vocabulary::special_register::SpecialRegister;
use crate::vocabulary::types::{ScalarType, StateSpace};

/// `ptxas` treats these names as special registers too, though the manual lists none of them.
const UNDOCUMENTED_SPECIAL_REGISTERS: [&str; 3] =
    ["%atexit_fragment_addr", "%devtool_at_exit_pc", "%sm_ctaid"];

/// Makes a name from text that is known to be one.
pub(super) fn generated(text: &str) -> Name {
    Name::from_lexed(text.as_bytes())
}

/// Returns `name` without its final digits: the prefix of any range that could declare it.
pub(super) fn stem(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit())
}

/// Returns what the registers of a type are called before their number, as compilers do.
pub(super) fn register_prefix(type_: ScalarType, vector: Option<VectorSize>) -> String {
    let usual = match type_ {
        ScalarType::Pred => "%p",
        ScalarType::B16 => "%rs",
        ScalarType::B32 => "%r",
        ScalarType::B64 => "%rd",
        ScalarType::F32 => "%f",
        ScalarType::F64 => "%fd",
        _ => "",
    };
    match vector {
        None if !usual.is_empty() => usual.to_owned(),
        // The underscore keeps the width apart from the number.
        _ => format!("%{}{type_}_", vector.map_or("", VectorSize::as_str)).replace('.', ""),
    }
}

/// Returns the special register that a declaration of `name`, or of `name<count>`, would cover.
///
/// `ptxas` accepts such a declaration in a body, but still reads the special register.
pub(crate) fn covered_special_register(name: &str, count: Option<u32>) -> Option<&'static str> {
    /// Those whose names end in a number, each with its stem and that number.
    static NUMBERED: LazyLock<Vec<(&str, u32, &str)>> = LazyLock::new(|| {
        let names = SpecialRegister::ALL.iter().map(|register| register.as_str());
        names.filter_map(|it| Some((stem(it), it[stem(it).len()..].parse().ok()?, it))).collect()
    });
    match count {
        None => (SpecialRegister::from_name(name).map(SpecialRegister::as_str))
            .or_else(|| UNDOCUMENTED_SPECIAL_REGISTERS.into_iter().find(|&it| it == name)),
        Some(count) => NUMBERED.iter().find(|it| it.0 == name && it.1 < count).map(|it| it.2),
    }
}

/// Whether a declarator gives registers nothing but a type, so that any other names would do as well.
pub(crate) fn is_plain_register(variable: &VariableDeclaration, declarator: &Declarator) -> bool {
    let count = match declarator.extent {
        Extent::Single => None,
        Extent::Parameterised(count) => Some(count),
        Extent::Array(_) => return false,
    };
    variable.space == StateSpace::Reg
        && variable.linkage.is_none()
        && declarator.initializer.is_none()
        && covered_special_register(declarator.name.as_str(), count).is_none()
}

/// Yields `{word}0_`, `{word}1_` and so on, but none that occurs in one of `texts`.
///
/// No declaration there can cover a name that holds such a tag, not even a range.
pub(super) fn unused_tags<'a>(
    word: &'static str,
    texts: impl IntoIterator<Item = &'a [u8]>,
) -> impl Iterator<Item = String> {
    let finder = memchr::memmem::Finder::new(word);
    let mut taken = HashSet::default();
    for text in texts {
        for start in finder.find_iter(text) {
            let rest = &text[start + word.len()..];
            taken.insert(&rest[..rest.iter().take_while(|byte| byte.is_ascii_digit()).count()]);
        }
    }
    let numbers = (0usize..).map(|number| number.to_string());
    let free = numbers.filter(move |number| !taken.contains(number.as_bytes()));
    free.map(move |number| format!("{word}{number}_"))
}
