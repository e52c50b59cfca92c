//! Reading the operands of a form into a flat list.

use super::cursor::Cursor;
use super::modifiers::{literal, pieces, starts_definition};
use super::tokens::spell;
use crate::block::notation::{Operand, Word};
use crate::block::problem::Result;
use crate::table::OperandKind;

pub(in crate::block) fn operands(cursor: &mut Cursor<'_>) -> Result<Vec<Operand>> {
    let mut reader = Reader::default();
    reader.list(cursor, Scope::default())?;
    Ok(reader.operands)
}

#[derive(Default)]
struct Reader {
    operands: Vec<Operand>,
    /// The last number given to an optional group or a bracketed list.
    last_number: usize,
    /// Whether an operand has been read since the last comma.
    needs_comma: bool,
}

#[derive(Clone, Copy, Default)]
struct Scope {
    group: usize,
    bracket: usize,
}

impl Reader {
    fn fresh_number(&mut self) -> usize {
        self.last_number += 1;
        self.last_number
    }

    /// Reads operands and commas, up to the first token that can be neither.
    fn list(&mut self, cursor: &mut Cursor<'_>, scope: Scope) -> Result<()> {
        loop {
            if cursor.sees(",") {
                if !self.needs_comma
                    && !self.operands.last().is_some_and(|last| last.group > 0 && scope.group > 0)
                {
                    return Err(
                        cursor.hinted("there is no operand before this comma", "remove the comma")
                    );
                }
                cursor.bump();
                self.needs_comma = false;
                if cursor.sees(";") || (cursor.is_empty() && scope.group == 0) {
                    return Err(cursor
                        .previous
                        .hinted("there is no operand after this comma", "remove the comma"));
                }
            } else if let Some(inner) = cursor.peek_group('{').filter(is_optional_group) {
                cursor.bump();
                let scope = Scope { group: self.fresh_number(), ..scope };
                self.needs_comma |= inner.sees(",");
                let (count, at) = (self.operands.len(), inner.previous);
                inner.whole(|inner| self.list(inner, scope))?;
                if self.operands.len() == count {
                    return Err(at.hinted(
                        "this group is empty",
                        "put an operand in it, as in `{, b}`, or remove it",
                    ));
                }
            } else if self.needs_comma || ends_operands(cursor) {
                return Ok(());
            } else {
                self.operand(cursor, scope)?;
                self.needs_comma = true;
            }
        }
    }

    fn push(
        &mut self,
        word: Word,
        kind: OperandKind,
        elements: Vec<Word>,
        scope: Scope,
    ) -> &mut Operand {
        self.operands.push_mut(Operand {
            word,
            kind,
            group: scope.group,
            bracket: scope.bracket,
            follows_pipe: false,
            selector: Vec::new(),
            elements,
        })
    }

    fn operand(&mut self, cursor: &mut Cursor<'_>, scope: Scope) -> Result<()> {
        let mut kind = OperandKind::General;
        for (sign, signed_kind) in [("!", OperandKind::Predicate), ("-", OperandKind::Signed)] {
            if cursor.peek_group('{').is_some_and(|inner| inner.sees(sign) && inner.rest.len() == 1)
            {
                cursor.bump();
                kind = signed_kind;
            }
        }
        if let Some(inner) = cursor.peek_group('[').filter(|_| scope.bracket == 0) {
            cursor.bump();
            self.bracketed(inner, scope)?;
        } else if let Some(inner) = cursor.peek_group('(').filter(|_| scope.bracket == 0) {
            cursor.bump();
            self.push(
                inner.whole(|inner| inner.name("the name of a list"))?,
                OperandKind::List,
                Vec::new(),
                scope,
            );
        } else if let Some(inner) = cursor.eat_group('{') {
            self.vector(inner, scope)?;
        } else {
            self.named(cursor, kind, scope)?;
        }
        let selector = if starts_definition(cursor) { Vec::new() } else { pieces(cursor, true)? };
        if let Some(last) = self.operands.last_mut().filter(|_| !selector.is_empty()) {
            last.selector = selector;
        }
        if scope.bracket == 0 { self.second_result(cursor, scope) } else { Ok(()) }
    }

    fn named(&mut self, cursor: &mut Cursor<'_>, kind: OperandKind, scope: Scope) -> Result<()> {
        let mut word = cursor.name("an operand")?;
        let mut elements = Vec::new();
        let kind = if word.text == "_" {
            OperandKind::Sink
        } else if word.text.starts_with(|first: char| first.is_ascii_digit()) {
            word.text = literal(&word)?.to_string();
            OperandKind::Number
        } else if cursor.eat("+") {
            elements = vec![word.clone(), cursor.name("the name of an offset")?];
            word.text = format!("{}-{}", word.text, elements[1].text);
            OperandKind::Sum
        } else {
            kind
        };
        self.push(word, kind, elements, scope);
        Ok(())
    }

    /// Reads `|p` or `[|p]`.
    fn second_result(&mut self, cursor: &mut Cursor<'_>, mut scope: Scope) -> Result<()> {
        let optional = cursor
            .peek_group('[')
            .or_else(|| cursor.peek_group('{'))
            .filter(|inner| inner.sees("|"));
        let word = if let Some(inner) = optional {
            cursor.bump();
            scope.group = self.fresh_number();
            inner.after(1).whole(|inner| inner.name("a second result"))?
        } else if cursor.eat("|") {
            cursor.name("a second result")?
        } else {
            return Ok(());
        };
        self.push(word, OperandKind::General, Vec::new(), scope).follows_pipe = true;
        Ok(())
    }

    /// Reads the inside of `[a]` or `[a, b]`.
    fn bracketed(&mut self, inner: Cursor<'_>, scope: Scope) -> Result<()> {
        if inner.is_empty() {
            return Err(inner.hinted("this address is empty", "name it, as in `[a]`"));
        }
        let (first, at) = (self.operands.len(), inner.previous);
        let bracket = self.fresh_number();
        inner.whole(|inner| self.list(inner, Scope { bracket, ..scope }))?;
        match &mut self.operands[first..] {
            [] => return Err(at.error("expected the name of an address in these brackets")),
            [address] => (address.kind, address.bracket) = (OperandKind::Address, 0),
            _ => {}
        }
        Ok(())
    }

    /// Reads the inside of `{a, b}`, or of `{ a }`, which is a vector of any length or none.
    fn vector(&mut self, inner: Cursor<'_>, mut scope: Scope) -> Result<()> {
        let at = inner.previous;
        if inner.is_empty() {
            return Err(at.hinted(
                "this group is empty",
                "put a modifier or an operand in it, or remove it",
            ));
        }
        let elements = inner
            .whole(|inner| inner.separated(",", |inner| inner.name("the name of an element")))?;
        let length = match elements.len() {
            1 => {
                scope.group = self.fresh_number();
                0
            }
            length => {
                u8::try_from(length).map_err(|_| at.error("a vector has at most 255 elements"))?
            }
        };
        let names: Vec<&str> = elements
            .iter()
            .map(|element| element.text.as_str())
            .filter(|name| *name != "_")
            .collect();
        let word = Word { text: names.join("-"), at };
        self.push(word, OperandKind::Vector(length), elements, scope);
        Ok(())
    }
}

/// Whether a brace group is `{, b}` or `{b,}`.
fn is_optional_group(inner: &Cursor<'_>) -> bool {
    inner.sees(",")
        || inner.rest.last().is_some_and(|last| spell(std::slice::from_ref(last)) == ",")
}

fn ends_operands(cursor: &Cursor<'_>) -> bool {
    cursor.is_empty()
        || cursor.sees(";")
        || cursor.sees("---")
        || cursor.peek_where().is_some()
        || starts_definition(cursor)
}
