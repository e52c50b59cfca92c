//! Finding each `asm` in a file, with the function and template that it stands in.
//!
//! There is no parser here. Brackets give the scopes, and the words before a `{` say what it opens.

use std::ops::Range;

use super::heading::Heading;
use super::options::{SourceLanguage, SourceOptions};
use super::preprocess::condition::{Truth, meets};
use super::token::{Kind, Token, looks_like_macro, text_at};
use crate::vocabulary::target::Architecture;

/// Which processor a function is compiled for, as far as its declaration tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Side {
    Host,
    Device,
    #[default]
    Either,
}

/// Where an `asm` or a call stands. Functions and blocks go by the index of their first token.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    /// The `asm`, or the name that is called.
    pub(super) keyword: usize,
    /// The outermost function or macro definition.
    pub(super) function: Option<usize>,
    /// The function's name, if it is one word.
    pub(super) name: Option<usize>,
    /// Whether the function is neither a kernel nor marked as never inlined.
    pub(super) is_inlinable: bool,
    /// Whether it is in a lambda, or in a loop that may be unrolled.
    pub(super) may_repeat: bool,
    pub(super) side: Side,
    pub(super) block: usize,
    /// The last `#if`, `#else` or `#endif` before it.
    pub(super) arm: usize,
    /// Whether it is a statement of its block, and not the body of an `if` or a macro's argument.
    pub(super) is_plain_statement: bool,
    /// Whether a template, `if constexpr` or unknown macro around it may leave it out.
    pub(super) is_conditional: bool,
    /// Whether it follows a declarator, where `asm("name")` names a symbol.
    pub(super) follows_declarator: bool,
}

/// What a file has, in order.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) statements: Vec<Site>,
    /// Each word in a function that is spelt like a call.
    pub(super) calls: Vec<Site>,
    /// The name in each function's definition, and in each declaration that forbids inlining.
    pub(super) function_names: Vec<usize>,
}

impl Outline {
    /// Reads the preprocessed `tokens` of `source`. It lists the calls only if it `notes_calls`.
    pub(super) fn new(
        source: &[u8],
        tokens: &[Token<'_>],
        options: SourceOptions,
        notes_calls: bool,
    ) -> Self {
        let (is_rust, target) = (options.language == SourceLanguage::Rust, options.target);
        let scopes = vec![Scope::default()];
        let mut reader =
            Reader { source, tokens, is_rust, target, notes_calls, scopes, ..Reader::default() };
        (0..tokens.len()).for_each(|index| reader.read(index));
        let Reader { mut outline, do_loops, .. } = reader;
        for site in outline.statements.iter_mut().chain(&mut outline.calls) {
            let next = do_loops.get(do_loops.partition_point(|body| body.end < site.keyword));
            site.may_repeat |= next.is_some_and(|body| body.contains(&site.keyword));
        }
        outline
    }
}

/// What lies between two braces or two parentheses.
#[derive(Clone, Copy, Default)]
struct Scope {
    opener: usize,
    parent: usize,
    /// This scope, or for parentheses the nearest block around them.
    block: usize,
    function: Option<usize>,
    name: Option<usize>,
    is_never_inlined: bool,
    may_repeat: bool,
    side: Side,
    is_conditional: bool,
    /// In an `NV_IF_TARGET`, whether the argument after the next comma is compiled.
    next_argument: Option<Truth>,
    heading: Heading,
}

#[derive(Clone, Copy, Default)]
struct State {
    scope: usize,
    heading: Heading,
    /// The `(` of the parentheses that closed last.
    last_parenthesis: usize,
}

#[derive(Default)]
struct Reader<'a> {
    source: &'a [u8],
    tokens: &'a [Token<'a>],
    is_rust: bool,
    target: Option<Architecture>,
    notes_calls: bool,
    outline: Outline,
    arm: usize,
    /// The bodies of the outermost `do` loops.
    do_loops: Vec<Range<usize>>,
    /// A tree, since an `#else` returns to scopes that the arm before it may have closed.
    scopes: Vec<Scope>,
    state: State,
    /// The state at each open `#if` and `#define`. Each arm starts from that state, so a brace that
    /// both arms open counts once.
    saved: Vec<State>,
}

impl Reader<'_> {
    fn read(&mut self, index: usize) {
        let Token { kind, text, .. } = self.tokens[index];
        if matches!(kind, Kind::Fork | Kind::Else | Kind::Join) {
            self.arm = index;
        }
        if self.notes_calls && kind == Kind::Word {
            self.note_call(index);
        }
        match (kind, text) {
            (Kind::Word, b"asm") if self.is_rust && text_at(self.tokens, index + 1) == b"!" => {
                self.note_site(index)
            }
            (Kind::Word, _) if self.is_rust => self.state.heading.read_rust(self.tokens, index),
            (Kind::Word, _) => self.cpp_word(index),
            (Kind::Fork, _) => self.saved.push(self.state),
            (Kind::Else, _) => self.state = self.saved.last().copied().unwrap_or(self.state),
            (Kind::Join, _) => _ = self.saved.pop(),
            (Kind::Directive, _) => self.open_definition(index),
            (Kind::DirectiveEnd, _) => self.state = self.saved.pop().unwrap_or(self.state),
            (_, b"(") => self.open_parenthesis(index),
            (_, b")") if self.is_in_parentheses() => {
                self.state.last_parenthesis = self.scope().opener;
                self.state.scope = self.scope().parent;
            }
            (_, b",") if let Some(holds) = self.scope().next_argument => {
                let is_conditional = self.scopes[self.scope().parent].is_conditional
                    || self.state.heading.is_conditional
                    || holds != Truth::Yes;
                let scope = &mut self.scopes[self.state.scope];
                (scope.is_conditional, scope.next_argument) = (is_conditional, Some(!holds));
            }
            (_, b"{") => self.open_block(index),
            (_, b"}") => self.close_block(index),
            // The `]` is for Rust, where a parameter may have the type `[u8; 4]`.
            (_, b";")
                if !self.is_in_parentheses()
                    && text_at(self.tokens, index + 1) != b"else"
                    && text_at(self.tokens, index + 2) != b"]" =>
            {
                let Heading { name, is_never_inlined, .. } = self.state.heading;
                self.outline.function_names.extend(name.filter(|_| is_never_inlined));
                self.start_heading(index + 1);
            }
            _ => {}
        }
    }

    fn scope(&self) -> &Scope {
        &self.scopes[self.state.scope]
    }

    fn is_in_parentheses(&self) -> bool {
        self.scope().block != self.state.scope
    }

    fn enter(&mut self, scope: Scope) {
        self.state.scope = self.scopes.len();
        self.scopes.push(scope);
    }

    fn start_heading(&mut self, start: usize) {
        self.state.heading = Heading { start, ..Heading::default() };
    }

    fn cpp_word(&mut self, index: usize) {
        match self.tokens[index].text {
            _ if self.tokens[index].is_asm() => self.note_site(index),
            // A parameter of type `auto` makes a template.
            b"auto" => self.state.heading.is_conditional |= self.is_in_parameters(),
            b"for" | b"while" => self.state.heading.may_repeat |= self.may_be_unrolled(index),
            _ => {
                let is_in_parentheses = self.is_in_parentheses();
                self.state.heading.read_cpp(self.tokens, index, is_in_parentheses);
            }
        }
    }

    /// Whether no pragma forbids unrolling the loop whose keyword is at `index`.
    fn may_be_unrolled(&self, index: usize) -> bool {
        let before = self.source.get(..self.tokens[index].span.start()).unwrap_or_default();
        let follows = |pragma: &str| before.trim_ascii_end().ends_with(pragma.as_bytes());
        !["unroll 1", "unroll(1)", "nounroll"].into_iter().any(follows)
    }

    /// Whether these parentheses are a function's or a lambda's, and not those of a `for`.
    fn is_in_parameters(&self) -> bool {
        let scope = self.scope();
        let is_lambda = text_at(self.tokens, scope.opener.wrapping_sub(1)) == b"]";
        self.is_in_parentheses() && (scope.function.is_none() || is_lambda)
    }

    fn open_parenthesis(&mut self, index: usize) {
        let (outer, word) = (*self.scope(), text_at(self.tokens, index.wrapping_sub(1)));
        if !self.is_rust {
            let is_outermost = !self.is_in_parentheses();
            let heading = &mut self.state.heading;
            heading.is_function |= !matches!(word, b"alignas" | b"__align__");
            // The parameters of a lambda.
            heading.may_repeat |= word == b"]";
            if is_outermost
                && !looks_like_macro(word)
                && !matches!(word, b"" | b"alignas" | b"decltype")
            {
                heading.name.get_or_insert(index - 1);
            }
        }
        let next_argument = matches!(word, b"NV_IF_TARGET" | b"NV_IF_ELSE_TARGET")
            .then(|| meets(self.target, text_at(self.tokens, index + 1)));
        // A macro may drop its arguments.
        let is_conditional = outer.is_conditional || looks_like_macro(word);
        self.enter(Scope {
            opener: index,
            parent: self.state.scope,
            is_conditional,
            next_argument,
            ..outer
        });
    }

    fn open_block(&mut self, index: usize) {
        let (outer, heading) = (*self.scope(), self.state.heading);
        let starts_function = outer.function.is_none() && heading.is_function;
        let side = match heading {
            Heading { has_device: true, has_host: false, .. } => Side::Device,
            Heading { has_device: true, .. } => Side::Either,
            _ if !starts_function => outer.side,
            Heading { has_macro: true, .. } => Side::Either,
            _ => Side::Host,
        };
        let is_lambda = text_at(self.tokens, index.wrapping_sub(1)) == b"]";
        let mut inner =
            Scope { may_repeat: outer.may_repeat || heading.may_repeat || is_lambda, ..outer };
        if starts_function {
            let Heading { start, name, is_never_inlined, .. } = heading;
            inner =
                Scope { function: Some(start), name, is_never_inlined, may_repeat: false, ..inner };
            self.outline.function_names.extend(name);
        }
        self.enter(Scope {
            opener: index,
            parent: self.state.scope,
            block: self.scopes.len(),
            side,
            is_conditional: outer.is_conditional || heading.is_conditional,
            next_argument: None,
            heading,
            ..inner
        });
        self.start_heading(index + 1);
    }

    fn close_block(&mut self, index: usize) {
        let Scope { heading, parent, opener, .. } = self.scopes[self.scope().block];
        // Only its end tells a loop from the `do { … } while (0)` around a macro.
        if text_at(self.tokens, opener.wrapping_sub(1)) == b"do"
            && !matches!(text_at(self.tokens, index + 3), b"0" | b"false")
            && self.may_be_unrolled(opener - 1)
        {
            while self.do_loops.pop_if(|inner| inner.start >= opener).is_some() {}
            self.do_loops.push(opener..index);
        }
        // The heading goes on after an initialiser in braces, and governs an `else` too.
        match text_at(self.tokens, index + 1) {
            b"," | b"{" | b")" | b">" | b"else" => self.state.heading = heading,
            _ => self.start_heading(index + 1),
        }
        self.state.scope = parent;
    }

    /// Starts a macro's definition, which counts as a function. It is its own parent, so no `}` leaves it.
    fn open_definition(&mut self, opener: usize) {
        self.saved.push(self.state);
        let (block, function) = (self.scopes.len(), Some(opener + 1));
        let own = Scope { opener, parent: block, block, function, ..Scope::default() };
        self.enter(Scope { is_conditional: true, ..own });
        self.start_heading(opener + 1);
    }

    fn note_site(&mut self, keyword: usize) {
        self.outline.statements.push(self.site(keyword));
    }

    fn note_call(&mut self, word: usize) {
        // In Rust, `::<` starts the arguments of a generic function.
        let next = [1, 2, 3].map(|distance| text_at(self.tokens, word + distance));
        let is_call = matches!(next, [b"(" | b"<", ..] | [b":", b":", b"<"]);
        if is_call && self.scope().function.is_some() {
            self.outline.calls.push(self.site(word));
        }
    }

    fn site(&self, keyword: usize) -> Site {
        let (tokens, scope, heading) = (self.tokens, self.scope(), self.state.heading);
        let previous = tokens.get(keyword.wrapping_sub(1)).copied().unwrap_or_default();
        let before_parentheses = text_at(tokens, self.state.last_parenthesis.wrapping_sub(1));
        Site {
            keyword,
            function: scope.function,
            name: scope.name,
            is_inlinable: !scope.is_never_inlined,
            may_repeat: scope.may_repeat || heading.may_repeat,
            arm: self.arm,
            side: scope.side,
            block: scope.opener,
            is_plain_statement: !self.is_in_parentheses() && heading.start == keyword,
            is_conditional: scope.is_conditional || heading.is_conditional,
            follows_declarator: match previous.text {
                b")" => !matches!(before_parentheses, b"if" | b"for" | b"while" | b"constexpr"),
                b"else" | b"do" => false,
                other => other == b"]" || previous.kind == Kind::Word,
            },
        }
    }
}
