//! Whole modules and their items.

use super::ahead::items_ahead;
use super::block::{BodyReader, block};
use super::recovery::Mistakes;
use super::section::section;
use super::statement::BODY_DIRECTIVES;
use super::variable::{declaration, starts_declaration};
use crate::base::encoding::decode;
use crate::base::error::{Parsed, PtxParseError};
use crate::base::suggest::{nearest, quoted};
use crate::instruction::matcher::parse::InstructionReader;
use crate::instruction::set::InstructionSet;
use crate::lex::bytes::is_name_start;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::tree::debug::{File, IntermediateSource};
use crate::tree::function::{Alias, Function, OneLine, Signature};
use crate::tree::header::Header;
use crate::tree::metadata::MetadataSection;
use crate::tree::module::{Item, Module};
use crate::tree::section::Dwarf;
use crate::tree::statement::{Block, Pragma, Statement};
use crate::tree::variable::Linkage;
use crate::vocabulary::types::ScalarType;

impl<I: InstructionSet> Module<I> {
    /// Parses a whole file, given as a string or as bytes.
    ///
    /// A byte-order mark, NUL at the end, and any bytes in comments are passed over. UTF-16 is
    /// read if it has a byte-order mark.
    pub fn parse_bytes(text: impl AsRef<[u8]>) -> Result<Self, PtxParseError> {
        let text = decode(text.as_ref());
        let mut stream = PtxTokenStream::new(&text);
        InstructionReader::lend_spare(&mut stream, I::scope());
        let module = Self::parse(&mut stream);
        InstructionReader::keep_spare(&mut stream);
        module
    }
}

impl<I: InstructionSet> PtxParser for Module<I> {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        stream.open_file()?;
        let header = Header::parse(stream)?;
        let mut items = items_ahead(stream, usize::MAX, BodyReader::whole);
        let mut bodies = BodyReader::whole();
        while !stream.is_at_end() {
            items.extend(item(stream, &mut bodies, &mut Mistakes::strict())?);
        }
        Ok(assemble(header, items, stream))
    }
}

pub(super) fn assemble<I>(
    header: Header,
    mut items: Vec<Item<I>>,
    stream: &PtxTokenStream<'_>,
) -> Module<I> {
    items.shrink_to_fit();
    Module { span: stream.span_from(header.span.start()), header, items }
}

impl<I: InstructionSet> PtxParser for Item<I> {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        item(stream, &mut BodyReader::whole(), &mut Mistakes::strict())?
            .ok_or_else(|| stream.declares_nothing())
    }
}

/// Reads an item, and gives nothing for a declaration without a name.
pub(super) fn item<I: InstructionSet>(
    stream: &mut PtxTokenStream<'_>,
    bodies: &mut BodyReader<I>,
    mistakes: &mut Mistakes,
) -> Parsed<Option<Item<I>>> {
    let mut ahead = stream.lookahead();
    let has_linkage = ahead.eat_keyword(Linkage::from_spelling).is_some();
    Ok(Some(match ahead.peek_word() {
        ".entry" | ".func" => {
            let signature = Signature::parse(stream)?;
            if stream.peek() != b'{' {
                return Ok(Some(stream.finish_prototype(signature, false)?.into()));
            }
            let body = block(stream, bodies, mistakes)?;
            define(signature, body, stream).into()
        }
        word if starts_declaration(word) => return Ok(declaration(stream)?.map(Into::into)),
        _ if has_linkage => {
            let choices = [".entry", ".func", ".global", ".const", ".shared"];
            return Err(ahead.unexpected_word("a kernel, function or variable", &choices));
        }
        ".file" => File::parse(stream)?.into(),
        ".section" => section(stream, mistakes)?.into(),
        ".alias" => Alias::parse(stream)?.into(),
        ".pragma" => Pragma::parse(stream)?.into(),
        ".nv_intermediate_source_section" => IntermediateSource::parse(stream)?.into(),
        ".metadata_section" => MetadataSection::parse(stream)?.into(),
        _ if stream.rest().starts_with(b"@@") => Dwarf::parse(stream)?.into(),
        _ => return Err(not_an_item(stream)),
    }))
}

impl<I: InstructionSet> PtxParser for Function<I> {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let signature = Signature::parse(stream)?;
        let body = Block::parse(stream)?;
        Ok(define(signature, body, stream))
    }
}

fn define<I>(signature: Signature, body: Block<I>, stream: &PtxTokenStream<'_>) -> Function<I> {
    let text = stream.source().get(body.span.range()).unwrap_or_default();
    let has_loc = || body.flattened().any(|statement| matches!(statement, Statement::Loc(_)));
    let one_line = OneLine(!text.contains(&b'\n') && has_loc());
    Function { span: stream.span_from(signature.span.start()), signature, body, one_line }
}

#[cold]
fn not_an_item(stream: &PtxTokenStream<'_>) -> PtxParseError {
    const DIRECTIVES: &[&str] = &[
        ".entry", ".func", ".visible", ".extern", ".weak", ".common", ".file", ".section", ".alias",
    ];
    let word = stream.peek_word();
    let (problem, help) = match (stream.peek(), word) {
        (b';', _) => return stream.stray_semicolon(),
        (b'}', _) => return stream.refuse("this `}` closes nothing", "remove it"),
        (b'{', _) => {
            let help = "remove the `;` after the signature above, if there is one";
            return stream.refuse("this body belongs to no function", help);
        }
        (_, ".version" | ".target" | ".address_size") => (
            "can stand only in the header",
            "a module has one header, at its start: `.version`, `.target`, `.address_size`",
        ),
        (_, ".loc" | ".loc_intermediate") => ("can stand only in a body", "move it into one"),
        _ if ScalarType::from_spelling(word).is_some() => {
            ("needs a state space before it", "write `.global`, `.const` or `.shared`")
        }
        (first, _) => {
            let error = stream.unexpected("a kernel, function, variable or directive");
            let known = DIRECTIVES.iter().chain(BODY_DIRECTIVES).copied();
            return match nearest(word, known.chain([".address_size"])) {
                _ if error.help().is_some() => error,
                Some(directive) => error.with_spelling(directive),
                None if is_name_start(first) || first == b'@' => error.with_help(
                    "instructions and labels stand inside a body; is there a `}` too many above?",
                ),
                None => error,
            };
        }
    };
    stream.refuse(format!("{} {problem}", quoted(word)), help)
}
