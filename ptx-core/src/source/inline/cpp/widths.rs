//! Follows a function's variables, to check each constraint against the type of its expression.
//!
//! `nvcc` converts nothing: `"r"` takes only an integer of 32 bits. With no compiler at hand, a type
//! is known only for a literal, a cast, or a variable that the function declares with a built-in
//! type. Anything else is left alone.

use foldhash::{HashMap, HashSet};

use super::constraint::letter_of;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::source::inline::assembly::{Assembly, Mode, Operand, Value};
use crate::source::inline::token::{Kind, Token, bracketed, span_of, text_at};
use crate::vocabulary::types::ScalarType::{self, B8, B16, B32, B64, F32, F64, Pred};

/// The most tokens in a type that is read.
const LONGEST_TYPE: usize = 8;

/// By default, a type that is not known.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Type {
    /// The register that would hold the type without its pointers, if that is known.
    base: Option<ScalarType>,
    /// The levels of pointers and arrays.
    pointers: usize,
}

impl Type {
    fn element(self) -> Option<Self> {
        Some(Self { pointers: self.pointers.checked_sub(1)?, ..self })
    }
}

#[derive(Clone, Copy, Default)]
struct Variable {
    type_: Type,
    /// Whether it is surely no constant expression.
    is_run_time: bool,
}

/// The variables of the current function, as far as it has been read.
#[derive(Default)]
pub(crate) struct Widths<'a> {
    function: Option<usize>,
    next: usize,
    parentheses: usize,
    /// A name that is declared twice with different types, or whose block has ended, is unknown.
    variables: HashMap<&'a [u8], Variable>,
    /// The names that each open block declares.
    blocks: Vec<Vec<&'a [u8]>>,
    /// The names that have been given a value since they were last declared.
    assigned: HashSet<&'a [u8]>,
}

impl<'a> Widths<'a> {
    /// Adds to `assembly` the mistakes in its operands' types, and marks the operands that are assigned.
    ///
    /// The statements of a file must come in order.
    pub(crate) fn check(&mut self, tokens: &[Token<'a>], assembly: &mut Assembly<'_>) {
        let site = assembly.site;
        let Some(start) = site.function.filter(|_| !assembly.expansion.is_in_definition) else {
            return;
        };
        if self.function != site.function {
            // The arms of an `#if` may return to a function, whose start is not read again.
            *self = Self { function: site.function, next: start.max(self.next), ..Self::default() };
        }
        (self.next..site.keyword).for_each(|index| self.read(tokens, index));
        self.next = site.keyword;
        let found =
            Vec::from_iter(assembly.operands.iter().filter_map(|it| self.mismatch(assembly, it)));
        assembly.diagnostics.extend(found);
        for operand in &mut assembly.operands {
            operand.is_assigned =
                matches!(operand.expression, [name] if self.assigned.contains(name.text));
        }
    }

    fn mismatch(&self, assembly: &Assembly<'_>, operand: &Operand<'_>) -> Option<Diagnostic> {
        let error =
            |message: &str| Diagnostic::error(Code::InvalidConstraint, operand.constraint, message);
        let is_run_time = |name| self.variables.get(name).is_some_and(|it| it.is_run_time);
        match (operand.value, operand.expression) {
            // Clang takes a variable whose value it knows after inlining.
            (Value::Integer, [name]) if is_run_time(name.text) && !assembly.is_under_if() => {
                let error = error("`n` takes a constant expression, and this variable is none");
                return Some(error.with_help("make it `constexpr`, or a parameter of a template"));
            }
            (Value::Register(_), [only])
                if only.kind == Kind::Number && operand.mode != Mode::Input =>
            {
                return Some(error("an output must be a variable, but this is a number"));
            }
            _ => {}
        }
        let type_ = self.type_of(operand.expression)?;
        let found = if type_.pointers > 0 { B64 } else { type_.base? };
        let what = if type_.pointers > 0 { "a pointer".into() } else { described(found) };
        let (letter, wanted) = match operand.value {
            Value::Integer if type_.pointers > 0 || matches!(found, F32 | F64) => {
                ('n', "an integer".into())
            }
            _ if found == B64 && assembly.may_have_narrow_pointers => return None,
            Value::Register(Pred) if found == B8 => return None,
            Value::Register(wanted) if wanted != found => (letter_of(wanted)?, described(wanted)),
            _ => return None,
        };
        let help = match letter_of(found) {
            Some(fitting) => format!("convert the operand, or write `{fitting}`"),
            None => "convert the operand: no constraint takes 8 bits".into(),
        };
        let error =
            error(&format!("the constraint `{letter}` takes {wanted}, but this operand is {what}"));
        Some(
            error.with_note(span_of(operand.expression), format!("this is {what}")).with_help(help),
        )
    }

    /// The type of `-5`, `(T)x`, `static_cast<T>(…)` or `x`, with any `*` before and `[…]` after.
    fn type_of(&self, expression: &[Token<'_>]) -> Option<Type> {
        let stars = expression.iter().position(|token| !token.is("*"))?;
        let tokens = &expression[stars..];
        let (mut type_, mut rest) = match tokens {
            [cast, _, rest @ ..]
                if matches!(cast.text, b"static_cast" | b"reinterpret_cast" | b"const_cast") =>
            {
                let close = rest.iter().position(|token| token.is(">"))?;
                (read_type(&rest[..close])?, bracketed(&rest[close + 1..])?.1)
            }
            _ if let Some((name, value)) = bracketed(tokens) => {
                let is_all = value.len() == 1 || bracketed(value).is_some_and(|it| it.1.is_empty());
                (read_type(name).filter(|_| is_all)?, &[][..])
            }
            [sign, number] if sign.is("-") => (type_of_literal(number)?, &[][..]),
            [name, rest @ ..] if name.kind == Kind::Word => {
                (self.variables.get(name.text)?.type_, rest)
            }
            _ => (type_of_literal(&tokens[0])?, &tokens[1..]),
        };
        while text_at(rest, 0) == b"[" {
            (type_, rest) = (type_.element()?, bracketed(rest)?.1);
        }
        (0..stars).try_fold(type_, |type_, _| type_.element()).filter(|_| rest.is_empty())
    }

    /// Follows blocks, and notes the token at `index` if it may be the name in a declaration.
    fn read(&mut self, tokens: &[Token<'a>], index: usize) {
        match tokens[index].text {
            b"=" if index > 1 && tokens[index - 1].kind == Kind::Word => {
                let is_member = matches!(tokens[index - 2].text, b"." | b">");
                if !is_member && text_at(tokens, index + 1) != b"=" {
                    self.assigned.insert(tokens[index - 1].text);
                }
            }
            b"(" => self.parentheses += 1,
            b")" => self.parentheses = self.parentheses.saturating_sub(1),
            b"{" => self.blocks.push(Vec::new()),
            b"}" => {
                let ended = self.blocks.pop().into_iter().flatten();
                self.variables.extend(ended.map(|name| (name, Variable::default())));
            }
            name if tokens[index].kind == Kind::Word && may_be_declared(tokens, index) => {
                let declared = self.declared(tokens, index).unwrap_or_default();
                self.assigned.remove(name);
                let variable = self.variables.entry(name).or_insert(declared);
                variable.is_run_time &= declared.is_run_time;
                if variable.type_ != declared.type_ {
                    variable.type_ = Type::default();
                }
                self.blocks.last_mut().into_iter().for_each(|block| block.push(name));
            }
            _ => {}
        }
    }

    /// The variable whose name is at `index`, if the tokens before it start a declaration.
    fn declared(&self, tokens: &[Token<'_>], index: usize) -> Option<Variable> {
        let starts =
            |&at: &usize| matches!(tokens[at].text, b"(" | b"," | b";" | b"{" | b"}" | b"<");
        let before = (0..index).rev().take(LONGEST_TYPE + 1).find(starts)?;
        let (words, mut rest) = (&tokens[before + 1..index], &tokens[index + 1..]);
        let mut type_ = read_type(words)?;
        while text_at(rest, 0) == b"[" {
            let length = bracketed(&rest[..rest.len().min(LONGEST_TYPE)])?.0.len();
            (type_.pointers, rest) = (type_.pointers + 1, &rest[length + 2..]);
        }
        let is_parameter = self.blocks.is_empty() && self.parentheses == 1;
        let is_local = matches!(tokens[before].text, b";" | b"{" | b"}")
            || text_at(tokens, before.wrapping_sub(1)) == b"for";
        let is_constant = words.iter().any(|word| word.text.starts_with(b"const"));
        // The scope of a name in other parentheses, as of a `for`, is not followed.
        let type_ = if is_parameter || self.parentheses == 0 { type_ } else { Type::default() };
        let is_run_time = is_parameter || (is_local && !is_constant);
        matches!(text_at(rest, 0), b"," | b";" | b"=" | b")" | b">")
            .then_some(Variable { type_, is_run_time })
    }
}

fn described(type_: ScalarType) -> String {
    match type_ {
        F32 => "a `float`".into(),
        F64 => "a `double`".into(),
        Pred => "a `bool`".into(),
        _ => format!("an integer of {} bits", type_.bits()),
    }
}

/// Whether the word at `index` follows what may be a type, and is followed as a declarator is.
fn may_be_declared(tokens: &[Token<'_>], index: usize) -> bool {
    let ends_type = |at: usize| match tokens[at].text {
        b">" => text_at(tokens, at.wrapping_sub(1)) != b"-",
        text => tokens[at].kind == Kind::Word && !matches!(text, b"return" | b"else"),
    };
    let is_no_pointer = |&at: &usize| !matches!(tokens[at].text, b"*" | b"&" | b"&&");
    let (previous, next) = (text_at(tokens, index.wrapping_sub(1)), text_at(tokens, index + 1));
    let is_later_declarator = previous == b"," && matches!(next, b";" | b"=");
    matches!(next, b"," | b";" | b"=" | b")" | b"[" | b"(" | b"{" | b":" | b">")
        && (is_later_declarator
            || (0..index).rev().take(LONGEST_TYPE).find(is_no_pointer).is_some_and(ends_type))
}

/// The built-in type that `tokens` spell, with its qualifiers and pointers.
fn read_type(tokens: &[Token<'_>]) -> Option<Type> {
    let (mut base, mut pointers, mut longs) = (None, 0, 0);
    for token in tokens {
        match token.text {
            b"const" | b"volatile" | b"static" | b"constexpr" | b"__restrict__" | b"__restrict"
            | b"__shared__" | b"&" | b"std" | b":" | b"void" => {}
            b"*" => pointers += 1,
            b"long" => longs += 1,
            b"unsigned" | b"signed" | b"int" | b"int32_t" | b"uint32_t" => {
                base = base.or(Some(B32))
            }
            b"char" | b"bool" | b"int8_t" | b"uint8_t" => base = Some(B8),
            b"short" | b"int16_t" | b"uint16_t" => base = Some(B16),
            b"int64_t" | b"uint64_t" | b"size_t" | b"uintptr_t" => base = Some(B64),
            b"float" => base = Some(F32),
            b"double" => base = Some(F64),
            _ => return None,
        }
    }
    // `long` has 32 bits on Windows.
    let base = if longs == 0 { base } else { (longs == 2).then_some(B64) };
    (base.is_some() || pointers + longs > 0).then_some(Type { base, pointers })
}

fn type_of_literal(token: &Token<'_>) -> Option<Type> {
    let text = token.text.to_ascii_lowercase();
    let is_hexadecimal = text.starts_with(b"0x");
    let is_float =
        text.contains(&b'.') || text.contains(if is_hexadecimal { &b'p' } else { &b'e' });
    let base = match text[..] {
        _ if token.kind == Kind::String => return Some(Type { base: Some(B8), pointers: 1 }),
        [b'\'', _, b'\''] => B8,
        _ if token.kind != Kind::Number || text.contains(&b'_') => return None,
        [.., b'f'] if is_float => F32,
        [.., b'0'..=b'9' | b'.'] if is_float => F64,
        [.., b'l', b'l'] | [.., b'l', b'l', b'u'] => B64,
        _ if text.len() < 10 && !text.contains(&b'l') => B32,
        _ => return None,
    };
    Some(Type { base: Some(base), pointers: 0 })
}
