//! Going on after a mistake, at a place where the next error will be an independent one.

use foldhash::HashSet;

use crate::base::diagnostic::Code;
use crate::base::error::{Parsed, PtxParseError};
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::base::span::Spanned;
use crate::lex::bytes::is_name_start;
use crate::lex::name::Name;
use crate::lex::stream::PtxTokenStream;
use crate::tree::variable::Linkage;

/// The names in the declarations that could not be parsed.
#[derive(Clone, Default)]
pub(crate) struct BrokenNames(HashSet<Box<str>>);

impl<'a> FromIterator<&'a str> for BrokenNames {
    fn from_iter<T: IntoIterator<Item = &'a str>>(names: T) -> Self {
        Self(names.into_iter().map(Box::from).collect())
    }
}

impl BrokenNames {
    pub(crate) fn merge(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    /// Whether a broken declaration may have meant `name`, itself or as one of `name<N>`.
    pub(crate) fn covers(&self, name: &Name) -> bool {
        let name = name.as_str();
        self.0.contains(name)
            || self.0.contains(name.trim_end_matches(|last: char| last.is_ascii_digit()))
    }
}

/// The errors so far. Each method gives its error back when the parse must end with it.
pub(crate) struct Mistakes {
    pub(crate) errors: Vec<PtxParseError>,
    pub(crate) broken_names: BrokenNames,
    /// How many more errors the parse may survive.
    room: usize,
}

impl Mistakes {
    /// The first error ends the parse.
    pub(super) fn strict() -> Self {
        Self { errors: Vec::new(), broken_names: BrokenNames::default(), room: 0 }
    }

    pub(crate) fn gathering() -> Self {
        Self { room: MAX_DIAGNOSTICS - 1, ..Self::strict() }
    }

    pub(crate) fn report(&mut self, error: PtxParseError) -> Parsed<()> {
        // After these the rest of the text cannot be read: it is too deep, it needs the
        // preprocessor, or it is inside a comment or string.
        let is_final = error.code() == Code::Limit
            || matches!(error.found().as_bytes(), [b'#', _, ..] | b"/*" | b"\"");
        if self.room == 0 || is_final {
            return Err(self.give_up(error));
        }
        self.room -= 1;
        self.errors.push(error);
        Ok(())
    }

    fn give_up(&mut self, error: PtxParseError) -> PtxParseError {
        self.room = 0;
        error
    }

    /// Reports `error`, and gives the offset of its token. One at the end of the text is the last.
    fn report_inside(
        &mut self,
        error: PtxParseError,
        stream: &PtxTokenStream<'_>,
    ) -> Parsed<usize> {
        let offset = error.span().start();
        if offset >= stream.source().len() {
            return Err(self.give_up(error));
        }
        self.report(error)?;
        Ok(PtxTokenStream::starting_at(stream.source(), offset).position())
    }

    pub(super) fn skip_header(
        &mut self,
        error: PtxParseError,
        stream: &mut PtxTokenStream<'_>,
    ) -> Parsed<()> {
        // Text with no version may not be PTX at all.
        if error.expected() == Some("`.version`") {
            return Err(self.give_up(error));
        }
        self.report_inside(error, stream)?;
        self.skip_to_item(stream);
        Ok(())
    }

    fn skip_to_item(&mut self, stream: &mut PtxTokenStream<'_>) {
        while !stream.is_at_end() && !starts_item(stream) {
            self.note_name(stream);
            skip_token(stream);
        }
    }

    fn note_name(&mut self, stream: &PtxTokenStream<'_>) {
        if is_name_start(stream.peek()) {
            self.broken_names.0.insert(stream.peek_word().into());
        }
    }

    /// Moves past the broken item at `start`, and tells whether a body follows that is its own.
    pub(super) fn skip_item(
        &mut self,
        error: PtxParseError,
        start: usize,
        stream: &mut PtxTokenStream<'_>,
    ) -> Parsed<bool> {
        stream.resume_at(start);
        let (first, keyword) = (stream.peek(), stream.peek_word());
        // Embedded source text cannot be told from PTX once its frame is broken.
        if keyword == ".nv_intermediate_source_section" {
            return Err(self.give_up(error));
        }
        let mistake = self.report_inside(error, stream)?;
        if first == b'.' && keyword != ".section" {
            self.skip_tokens(mistake, stream);
        } else if matches!(first, b';' | b'}' | b'#') {
            skip_token(stream);
        } else if first != b'{' {
            // Statements outside any body are one mistake, however many they are.
            skip_token(stream);
            self.skip_to_item(stream);
        }
        Ok(stream.peek() == b'{')
    }

    /// Moves past the broken statement at `start`.
    pub(crate) fn skip_statement(
        &mut self,
        error: PtxParseError,
        start: usize,
        stream: &mut PtxTokenStream<'_>,
    ) -> Parsed<()> {
        let mistake = self.report_inside(error, stream)?;
        stream.resume_at(start);
        self.skip_tokens(mistake, stream);
        Ok(())
    }

    /// Moves past the broken line of a section at `start`.
    pub(super) fn skip_data_line(
        &mut self,
        error: PtxParseError,
        start: usize,
        stream: &mut PtxTokenStream<'_>,
    ) -> Parsed<()> {
        stream.resume_at(start);
        if starts_item(stream) {
            return Err(self.give_up(error.with_help("close the section above with `}`")));
        }
        self.report_inside(error, stream)?;
        skip_token(stream);
        while !stream.is_at_end() && stream.peek() != b'}' && !stream.starts_line() {
            skip_token(stream);
        }
        Ok(())
    }

    /// Consumes the tokens of one statement or item, at least one, and notes the names it declares.
    fn skip_tokens(&mut self, mistake: usize, stream: &mut PtxTokenStream<'_>) {
        let start = stream.position();
        let ends_with_line = stream.peek() == b'#'
            || matches!(
                stream.peek_word(),
                ".loc" | ".loc_intermediate" | ".file" | ".target" | ".version" | ".address_size"
            );
        let is_declaration = stream.peek() == b'.';
        let (mut braces, mut parentheses, mut previous) = (0_usize, 0_usize, 0);
        while !stream.is_at_end() {
            let (position, next) = (stream.position(), stream.peek());
            if position > start && position >= mistake && stream.starts_line() {
                let lacks_semicolon = position == mistake
                    && (braces, parentheses) == (0, 0)
                    && previous != b','
                    && starts_statement(stream);
                if ends_with_line || lacks_semicolon || (parentheses == 0 && starts_item(stream)) {
                    return;
                }
            }
            match next {
                // Before the mistake, the parser has taken it as a vector or a list.
                b'{' if position < mistake || braces > 0 => braces += 1,
                b'{' if matches!(previous, b',' | b'=') || opens_vector(stream) => braces += 1,
                b'}' if braces > 0 => braces -= 1,
                // The end of a vector whose `{` is missing.
                b'}' if matches!(stream.byte_after(1), b',' | b';') => {}
                b'{' | b'}' => return,
                b'(' => parentheses += 1,
                b')' => parentheses = parentheses.saturating_sub(1),
                // The first word may be a label that lacks its colon.
                _ if is_declaration || position == start => self.note_name(stream),
                _ => {}
            }
            skip_token(stream);
            // In a parameter list, a semicolon was meant as a comma.
            let is_in_list = is_declaration && parentheses > 0;
            let list_goes_on = stream.peek() == b')' || stream.peek_word() == ".param";
            if next == b';' && !(is_in_list && list_goes_on) {
                return;
            }
            previous = next;
        }
    }
}

fn skip_token(stream: &mut PtxTokenStream<'_>) {
    let length = match stream.rest() {
        [b'/', b'*', ..] => stream.rest().len(),
        // A string that goes past its line is more likely a stray quote.
        [b'"', inside @ ..] => match memchr::memchr2(b'"', b'\n', inside) {
            Some(end) if inside[end] == b'"' => end + 2,
            _ => 1,
        },
        // Meant as a comment, so nothing in it counts.
        line @ [b'#', ..] => memchr::memchr(b'\n', line).unwrap_or(line.len()),
        _ => stream.token_span().range().len().max(1),
    };
    stream.advance(length);
}

/// Whether a word is next that only an item starts with.
pub(super) fn starts_item(stream: &PtxTokenStream<'_>) -> bool {
    let word = stream.peek_word();
    Linkage::from_spelling(word).is_some()
        || matches!(word, ".entry" | ".func" | ".file" | ".section")
        || (matches!(word, ".global" | ".const" | ".shared") && stream.starts_line())
}

fn starts_statement(stream: &PtxTokenStream<'_>) -> bool {
    match stream.peek() {
        b'@' => true,
        b'.' => super::statement::BODY_DIRECTIVES.contains(&stream.peek_word()),
        b'%' => stream.byte_after_word() == b':',
        first => is_name_start(first) && !matches!(stream.byte_after_word(), b',' | b'('),
    }
}

/// Whether the next `{` has operands after it, and not statements.
fn opens_vector(stream: &PtxTokenStream<'_>) -> bool {
    let mut ahead = stream.lookahead();
    ahead.advance(1);
    match ahead.peek() {
        b'%' => ahead.byte_after_word() != b':',
        b'0'..=b'9' | b'-' => true,
        first => is_name_start(first) && matches!(ahead.byte_after_word(), b',' | b'}'),
    }
}
