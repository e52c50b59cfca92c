//! Signatures: parameters, and the directives after them.

use super::variable::{declared_space, qualifiers};
use crate::base::diagnostic::Code;
use crate::base::error::{Parsed, PtxParseError};
use crate::base::span::Span;
use crate::base::suggest::nearest;
use crate::lex::name::Name;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::tree::function::FunctionDirectiveKind as Kind;
use crate::tree::function::{
    Alias, Dim3, FunctionDirective, FunctionKind, Language, Parameter, Pointee, Prototype,
    Signature,
};
use crate::tree::statement::Pragma;
use crate::tree::text::StringLiteral;
use crate::tree::variable::{ArraySize, Attribute, Linkage};
use crate::vocabulary::types::{ScalarType, StateSpace, TypeKind};

impl PtxParser for Signature {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        let linkage = stream.eat_keyword(Linkage::from_spelling);
        if linkage == Some(Linkage::Common) {
            let message = "only a variable can be `.common`";
            let error = stream.error(Code::Syntax, stream.span_from(start), message);
            return Err(error.with_help("write `.weak` or `.visible`"));
        }
        let kind = FunctionKind::parse(stream)?;
        let (attribute, returns) = match kind {
            FunctionKind::Func => (function_attribute(stream)?, stream.parameters()?),
            FunctionKind::Entry if stream.peek() == b'(' => {
                let help = "write its name here, and pass it an address to store results at";
                return Err(stream.refuse("a kernel cannot have results", help));
            }
            FunctionKind::Entry => (None, Vec::new()),
        };
        let name_start = stream.position();
        let name = stream.declared_name()?;
        let name_span = stream.span_from(name_start);
        let list_start = match stream.peek() {
            b'(' => stream.position(),
            _ => name_span.end(),
        };
        let parameters = stream.parameters()?;
        let parameters_span = stream.span_from(list_start);
        Ok(Self {
            linkage,
            kind,
            attribute,
            returns,
            name,
            parameters,
            directives: stream.function_directives(kind)?,
            name_span,
            parameters_span,
            span: stream.span_from(start),
        })
    }
}

fn function_attribute(stream: &mut PtxTokenStream<'_>) -> Parsed<Option<Attribute>> {
    let start = stream.position();
    if stream.peek_word() != ".attribute" {
        return Ok(None);
    }
    let mut ahead = stream.lookahead();
    if ahead.eat_word(".attribute") && ahead.eat(b'(') && ahead.eat_word(".unified_func_stub") {
        ahead.expect(b')')?;
        stream.advance(ahead.span_from(start).range().len());
        return Ok(Some(Attribute::UnifiedFuncStub));
    }
    match stream.attributes()?[..] {
        [unified @ Attribute::Unified(..)] => Ok(Some(unified)),
        _ => {
            let message = "the only attribute of a function is one `.unified(…)`";
            Err(stream.error(Code::Syntax, stream.span_from(start), message))
        }
    }
}

/// Where the directive stands among those of a `.func`, if it may stand there.
fn rank_in_function(kind: &Kind) -> Option<u8> {
    match kind {
        Kind::NoReturn => Some(0),
        Kind::AbiPreserve(_) | Kind::AbiPreserveControl(_) => Some(1),
        Kind::LocalMaxNReg(_) => Some(2),
        Kind::Language(_) => Some(3),
        _ => None,
    }
}

impl PtxTokenStream<'_> {
    /// Reads a list in parentheses, if one is next.
    pub(super) fn parameters(&mut self) -> Parsed<Vec<Parameter>> {
        if !self.eat(b'(') || self.eat(b')') {
            return Ok(Vec::new());
        }
        let parameters = self.comma_list(Parameter::parse)?;
        self.close_list(b')')?;
        Ok(parameters)
    }

    pub(super) fn function_directives(
        &mut self,
        owner: FunctionKind,
    ) -> Parsed<Vec<FunctionDirective>> {
        let mut directives = Vec::new();
        while Kind::KEYWORDS.contains(&self.peek_word()) {
            // After a `.func` with no semicolon, a pragma is the next item.
            if owner == FunctionKind::Func && self.peek_word() == ".pragma" {
                break;
            }
            let directive = FunctionDirective::parse(self)?;
            if let Some(message) = misplacement(&directive, owner, &directives) {
                return Err(self.error(Code::Syntax, directive.span, message));
            }
            directives.push(directive);
        }
        Ok(directives)
    }

    /// Refuses the directives that only a definition may have.
    pub(super) fn expect_calling_convention(&self, directives: &[FunctionDirective]) -> Parsed<()> {
        let Some(other) = directives.iter().find(|one| !one.is_calling_convention()) else {
            return Ok(());
        };
        let message = format!("`{}` needs a body after it", other.kind.keyword());
        let error = self.error(Code::Syntax, other.span, message);
        Err(error.with_help("write no `;` before the body, and leave it out of a prototype"))
    }

    /// Ends a signature that has no body. In a module, a `.func` needs no semicolon.
    pub(super) fn finish_prototype(
        &mut self,
        signature: Signature,
        needs_semicolon: bool,
    ) -> Parsed<Prototype> {
        let misspelt = nearest(self.peek_word(), Kind::KEYWORDS.iter().copied());
        let may_end_here = !needs_semicolon
            && !signature.is_kernel()
            && misspelt.is_none()
            && (self.is_at_end() || matches!(self.rest(), [b'.', ..] | [b'@', b'@', ..]));
        if !may_end_here && !self.eat(b';') {
            let error = self.unexpected("`{` or `;`");
            return Err(match misspelt {
                Some(keyword) => error.with_spelling(keyword),
                None => error,
            });
        }
        self.expect_calling_convention(&signature.directives)?;
        Ok(Prototype { span: self.span_from(signature.span.start()), signature })
    }
}

/// Why `directive` cannot follow `earlier` in the signature of `owner`.
fn misplacement(
    directive: &FunctionDirective,
    owner: FunctionKind,
    earlier: &[FunctionDirective],
) -> Option<String> {
    let keyword = directive.kind.keyword();
    if owner == FunctionKind::Entry {
        return directive
            .is_calling_convention()
            .then(|| format!("`{keyword}` is for a `.func`, not for a kernel"));
    }
    let Some(rank) = rank_in_function(&directive.kind) else {
        return Some(format!("`{keyword}` is for a kernel, not for a `.func`"));
    };
    earlier.iter().find_map(|other| match other.kind.keyword() {
        same if same == keyword => Some(format!("`{keyword}` is written twice")),
        later if rank_in_function(&other.kind) > Some(rank) => {
            Some(format!("`{keyword}` must come before `{later}`"))
        }
        _ => None,
    })
}

impl PtxParser for Prototype {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let signature = Signature::parse(stream)?;
        stream.finish_prototype(signature, false)
    }
}

impl PtxParser for Parameter {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        let is_hidden = stream.rest().starts_with(b".h") && stream.eat_word(".hidden");
        let qualifiers = qualifiers(stream, &[".param", ".reg"])?;
        let is_in_place = matches!(qualifiers.space, StateSpace::Param | StateSpace::Reg);
        if !is_in_place || !qualifiers.attributes.is_empty() {
            return Err(misqualified(stream, stream.span_from(start), is_in_place));
        }
        let pointee = stream.eat_word(".ptr").then(|| pointee(stream));
        let pointee_alignment = stream.alignment()?;
        if stream.peek() == b'.' {
            let help = "after the type, the order is `.ptr`, a state space, `.align`";
            return Err(stream.unexpected("the parameter's name").with_help(help));
        }
        let name = (!stream.eat_word("_")).then(|| stream.declared_name());
        let name = name.transpose()?;
        let array = (stream.peek() == b'[').then(|| ArraySize::parse(stream));
        Ok(Self {
            is_hidden,
            space: qualifiers.space,
            alignment: qualifiers.alignment,
            vector: qualifiers.vector,
            type_: qualifiers.type_,
            pointee,
            pointee_alignment,
            name,
            array: array.transpose()?,
            span: stream.span_from(start),
        })
    }
}

#[cold]
fn misqualified(stream: &PtxTokenStream<'_>, span: Span, is_in_place: bool) -> PtxParseError {
    if is_in_place {
        return stream.error(Code::Syntax, span, "a parameter cannot have an attribute");
    }
    let message = "a parameter must be in the state space `.param` or `.reg`";
    let error = stream.error(Code::WrongStateSpace, span, message);
    error.with_help("to say where a pointer leads, write `.param .u64 .ptr .global name`")
}

fn pointee(stream: &mut PtxTokenStream<'_>) -> Pointee {
    let word = stream.peek_modifier();
    let pointee = match (declared_space(word), ScalarType::from_spelling(word)) {
        (Some((_, Some(bank))), _) => Pointee::ConstBank(bank),
        (Some((StateSpace::Reg | StateSpace::Param | StateSpace::Tex, _)), _) => Pointee::Generic,
        (Some((space, _)), _) => Pointee::Space(space),
        (_, Some(type_)) if type_.kind() == TypeKind::Opaque => Pointee::Opaque(type_),
        _ => Pointee::Generic,
    };
    if pointee != Pointee::Generic {
        stream.advance(word.len());
    }
    pointee
}

impl PtxParser for FunctionDirective {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        let keyword = stream.peek_word();
        if keyword == ".pragma" {
            let pragma = Pragma::parse(stream)?;
            return Ok(Self { span: pragma.span, kind: Kind::Pragma(pragma) });
        }
        stream.advance(keyword.len());
        let count = |stream: &mut PtxTokenStream<'_>| stream.plain_integer("a count");
        let kind = match keyword {
            ".maxnreg" => Kind::MaxNReg(count(stream)?),
            ".local_maxnreg" => Kind::LocalMaxNReg(count(stream)?),
            ".maxntid" => Kind::MaxNTid(Dim3::parse(stream)?),
            ".reqntid" => Kind::ReqNTid(Dim3::parse(stream)?),
            ".minnctapersm" => Kind::MinNCtaPerSm(count(stream)?),
            ".maxnctapersm" => Kind::MaxNCtaPerSm(count(stream)?),
            ".minperctamemory" => Kind::MinPerCtaMemory(count(stream)?),
            ".reqnctapercluster" => Kind::ReqNCtaPerCluster(Dim3::parse(stream)?),
            ".explicitcluster" => Kind::ExplicitCluster,
            ".maxclusterrank" => Kind::MaxClusterRank(count(stream)?),
            ".blocksareclusters" => Kind::BlocksAreClusters,
            ".noreturn" => Kind::NoReturn,
            ".abi_preserve" => Kind::AbiPreserve(count(stream)?),
            ".abi_preserve_control" => Kind::AbiPreserveControl(count(stream)?),
            ".language" => Kind::Language(stream.comma_list(Language::parse)?),
            _ => {
                stream.resume_at(start);
                return Err(stream.unexpected_word("a function's directive", Kind::KEYWORDS));
            }
        };
        Ok(Self { kind, span: stream.span_from(start) })
    }
}

impl PtxParser for Dim3 {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        match stream.comma_list(|stream| stream.plain_integer("a size"))?[..] {
            [x] => Ok(Self::new(x, 1, 1)),
            [x, y] => Ok(Self::new(x, y, 1)),
            [x, y, z] => Ok(Self::new(x, y, z)),
            _ => {
                let message = "a shape has at most three sizes";
                Err(stream.error(Code::Syntax, stream.span_from(start), message))
            }
        }
    }
}

impl PtxParser for Language {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        match stream.peek() {
            b'"' => StringLiteral::parse(stream).map(Self::Name),
            _ => stream.plain_integer("a language").map(Self::Code),
        }
    }
}

impl PtxParser for Pragma {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        stream.expect_word(".pragma")?;
        let strings = stream.comma_list(StringLiteral::parse)?;
        stream.close_list(b';')?;
        Ok(Self { strings, span: stream.span_from(start) })
    }
}

impl PtxParser for Alias {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        stream.expect_word(".alias")?;
        let alias = Name::parse(stream)?;
        stream.expect(b',')?;
        let aliasee = Name::parse(stream)?;
        stream.expect(b';')?;
        Ok(Self { alias, aliasee, span: stream.span_from(start) })
    }
}
