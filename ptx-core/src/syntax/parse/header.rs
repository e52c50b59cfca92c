//! `.version`, `.target` and `.address_size`.

use memchr::memmem;

use super::recovery::Mistakes;
use crate::base::diagnostic::Code;
use crate::base::error::{Parsed, PtxParseError};
use crate::base::fix::Fix;
use crate::base::span::Span;
use crate::base::suggest::nearest;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::tree::header::{AddressSize, Header, Target, TargetEntry, TargetOption};
use crate::tree::variable::Linkage;
use crate::vocabulary::target::{Architecture, Version};

impl PtxParser for Header {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        header(stream, &mut Mistakes::strict())
    }
}

pub(super) fn header(stream: &mut PtxTokenStream<'_>, mistakes: &mut Mistakes) -> Parsed<Header> {
    let start = stream.position();
    if !stream.eat_word(".version") {
        return Err(missing_version(stream));
    }
    let gap = stream.span_from(start).end()..stream.position();
    if !stream.source()[gap].iter().all(|byte| b" \t".contains(byte)) {
        let message = "the version must follow `.version` on the same line";
        mistakes.report(stream.refuse(message, "leave only spaces between them"))?;
    }
    let version = Version::parse(stream)?;
    let version_span = stream.span_from(start);
    refuse_semicolon(stream, mistakes, ".version")?;

    if stream.peek_word() != ".target" {
        let help = "name the architecture right after `.version`, as in `.target sm_90`";
        return Err(missing(stream, ".target", help));
    }
    let mut targets = Vec::new();
    while stream.peek_word() == ".target" {
        let target = Target::parse(stream)?;
        if targets.is_empty() && matches!(target.entries[..], [TargetEntry::Option(_), ..]) {
            let message = "the first `.target` must start with an architecture";
            let error = stream.error(Code::Syntax, target.span, message);
            return Err(error.with_help("write options after it, as in `.target sm_90, debug`"));
        }
        targets.push(target);
        refuse_semicolon(stream, mistakes, ".target")?;
    }

    let (mut address_size, mut address_size_span) = (None, Span::default());
    let size_start = stream.position();
    if stream.eat_word(".address_size") {
        address_size = Some(AddressSize::parse(stream)?);
        address_size_span = stream.span_from(size_start);
        refuse_semicolon(stream, mistakes, ".address_size")?;
    }
    Ok(Header {
        version,
        targets,
        address_size,
        version_span,
        address_size_span,
        span: stream.span_from(start),
    })
}

#[cold]
fn missing_version(stream: &PtxTokenStream<'_>) -> PtxParseError {
    const HEADER: &str = ".version 8.5\n.target sm_90\n.address_size 64\n\n";
    let word = stream.peek_word();
    let has_version = memmem::find(stream.rest(), b".version").is_some();
    if has_version
        || !(matches!(word, ".entry" | ".func") || Linkage::from_spelling(word).is_some())
    {
        let help =
            "a module starts with its version and target, as in `.version 8.5` and `.target sm_90`";
        return missing(stream, ".version", help);
    }
    let help = "put one before it, such as `.version 8.5`, `.target sm_90` and `.address_size 64`";
    let start = Span::new(stream.position(), stream.position());
    let error = stream.refuse("this code has no module header", help);
    error.with_expected("`.version`").with_fixes([Fix::guess(start, HEADER)])
}

#[cold]
fn missing(stream: &PtxTokenStream<'_>, directive: &str, help: &str) -> PtxParseError {
    let error = stream.unexpected(&format!("`{directive}`"));
    match error.help() {
        Some(_) => error,
        None => error.with_help(help),
    }
}

fn refuse_semicolon(
    stream: &mut PtxTokenStream<'_>,
    mistakes: &mut Mistakes,
    directive: &str,
) -> Parsed<()> {
    if stream.peek() == b';' {
        let message = format!("`{directive}` does not end with a semicolon");
        let removal = Fix::certain(stream.token_span(), "");
        mistakes.report(stream.refuse(message, "remove the `;`").with_fixes([removal]))?;
        stream.advance(1);
    }
    Ok(())
}

impl PtxParser for AddressSize {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        Self::from_bits(stream.plain_integer("an address size")?).ok_or_else(|| {
            let message = "the address size must be 32 or 64";
            stream.error(Code::InvalidConstant, stream.span_from(start), message)
        })
    }
}

impl PtxParser for Target {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        stream.expect_word(".target")?;
        Ok(Self { entries: stream.comma_list(TargetEntry::parse)?, span: stream.span_from(start) })
    }
}

impl PtxParser for TargetEntry {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let entry = stream.eat_keyword(|word| match Architecture::from_name(word) {
            Some(architecture) => Some(Self::Architecture(architecture)),
            None => TargetOption::from_spelling(word).map(Self::Option),
        });
        entry.ok_or_else(|| {
            let options = TargetOption::ALL.iter().map(|option| option.as_str());
            let error = stream.unexpected("an architecture such as `sm_90`, or a target option");
            let word = stream.peek_word();
            // As in `sm90` or `SM_90`.
            let number = word.trim_start_matches(|first: char| !first.is_ascii_digit());
            let architecture = Architecture::from_name(&format!("sm_{number}"));
            match (nearest(word, options), architecture.filter(|a| a.first_version().is_some())) {
                _ if error.help().is_some() => error,
                (Some(option), _) => error.with_spelling(option),
                (None, Some(architecture)) => error.with_spelling(&architecture.to_string()),
                (None, None) => error,
            }
        })
    }
}
