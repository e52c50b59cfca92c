//! Labels, guards, and the labelled directives of indirect calls and branches.

use crate::base::error::Parsed;
use crate::base::span::Span;
use crate::lex::name::Name;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::tree::flow::{BranchTargets, CallPrototype, CallTargets, ListedName};
use crate::tree::function::FunctionKind;
use crate::tree::statement::{Guard, Label};

impl PtxParser for Label {
    #[inline]
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        let name = Name::parse(stream)?;
        stream.expect(b':')?;
        Ok(Self { name, span: stream.span_from(start) })
    }
}

impl Guard {
    #[inline]
    pub(crate) fn parse_if_next(stream: &mut PtxTokenStream<'_>) -> Parsed<Option<Self>> {
        match stream.peek() {
            b'@' => Self::parse(stream).map(Some),
            _ => Ok(None),
        }
    }
}

impl PtxParser for Guard {
    #[inline]
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        stream.expect(b'@')?;
        let negated = stream.eat(b'!');
        match stream.eat_name() {
            Some(predicate) => Ok(Self { predicate, negated }),
            None => Err(stream.unexpected("a predicate register after `@`")),
        }
    }
}

impl PtxParser for CallPrototype {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let label = Label::parse(stream)?;
        stream.expect_word(".callprototype")?;
        let returns = stream.parameters()?;
        stream.expect_word("_")?;
        let parameters = stream.parameters()?;
        let directives = stream.function_directives(FunctionKind::Func)?;
        stream.expect_calling_convention(&directives)?;
        stream.expect(b';')?;
        Ok(Self {
            label: label.name,
            returns,
            parameters,
            directives,
            span: stream.span_from(label.span.start()),
        })
    }
}

impl PtxParser for ListedName {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        Ok(Self { name: Name::parse(stream)?, count: stream.name_count()? })
    }
}

fn target_list(
    stream: &mut PtxTokenStream<'_>,
    keyword: &str,
) -> Parsed<(Name, Vec<ListedName>, Span)> {
    let label = Label::parse(stream)?;
    stream.expect_word(keyword)?;
    let targets = stream.comma_list(ListedName::parse)?;
    stream.close_list(b';')?;
    Ok((label.name, targets, stream.span_from(label.span.start())))
}

impl PtxParser for CallTargets {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let (label, targets, span) = target_list(stream, ".calltargets")?;
        Ok(Self { label, targets, span })
    }
}

impl PtxParser for BranchTargets {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let (label, targets, span) = target_list(stream, ".branchtargets")?;
        Ok(Self { label, targets, span })
    }
}
