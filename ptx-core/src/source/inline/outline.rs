//! Finding each `asm` in a file, with the function, template and `#if` that it stands in.
//!
//! There is no parser here. Brackets give the scopes, and the words before a `{` say what it opens.

use foldhash::HashMap;

use super::lexer::{Kind, Tokens, looks_like_macro};
use super::options::SourceLanguage;

/// Which processor a function is compiled for, as far as its declaration tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Side {
    Host,
    Device,
    #[default]
    Either,
}

/// Where an `asm` stands. Functions, blocks and branches go by the index of their first token.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub(super) keyword: usize,
    /// The outermost function or macro definition.
    pub(super) function: Option<usize>,
    pub(super) side: Side,
    pub(super) block: usize,
    /// The innermost branch of an `#if` that is no include guard.
    pub(super) branch: Option<usize>,
    /// Whether it is compiled whenever its block is: no `if`, `else` or macro governs it alone.
    pub(super) is_plain_statement: bool,
    /// Whether a build for some GPU may leave it out.
    pub(super) is_conditional: bool,
    /// Whether it is under `#if 0`.
    pub(super) is_disabled: bool,
    /// Whether an `#if` around it asks how wide pointers are.
    pub(super) may_have_narrow_pointers: bool,
    pub(super) is_in_macro_definition: bool,
    /// Whether it follows a declarator, where `asm("name")` names a symbol.
    pub(super) follows_declarator: bool,
}

#[derive(Default)]
pub(super) struct Outline<'a> {
    pub(super) sites: Vec<Site>,
    /// The token of each macro's name in its `#define`, or nothing if it has several meanings.
    pub(super) macros: HashMap<&'a [u8], Option<usize>>,
    pub(super) has_includes: bool,
}

impl<'a> Outline<'a> {
    pub(super) fn new(tokens: &Tokens<'a>) -> Self {
        let mut reader = Reader {
            tokens,
            outline: Outline::default(),
            scopes: vec![Scope::default()],
            kept_scopes: 1,
            state: State::default(),
            branches: Vec::new(),
            outside_macro: None,
        };
        let mut index = 0;
        while index < tokens.len() {
            index = reader.read(index) + 1;
        }
        reader.outline
    }
}

/// What the words since the last `;`, `{` or `}` say of the next block.
#[derive(Clone, Copy, Default)]
struct Heading {
    start: usize,
    /// It has a parameter list, and no `struct` or the like after that.
    is_function: bool,
    is_conditional: bool,
    has_device: bool,
    has_host: bool,
    has_macro: bool,
}

impl Heading {
    fn starting_at(start: usize) -> Self {
        Self { start, ..Self::default() }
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
    side: Side,
    is_conditional: bool,
    heading: Heading,
}

#[derive(Clone, Copy, Default)]
struct State {
    scope: usize,
    heading: Heading,
    /// The `(` of the parentheses that closed last.
    last_parenthesis: usize,
}

/// An open branch of an `#if`.
#[derive(Clone, Copy)]
struct Branch {
    id: Option<usize>,
    is_disabled: bool,
    tests_pointer_width: bool,
    /// Each branch starts from here, so that two which both open a block open one.
    before: State,
}

struct Reader<'t, 'a> {
    tokens: &'t Tokens<'a>,
    outline: Outline<'a>,
    /// A tree, since an `#else` returns to scopes that the branch before it may have closed.
    scopes: Vec<Scope>,
    /// How many of `scopes` a saved state may refer to.
    kept_scopes: usize,
    state: State,
    branches: Vec<Branch>,
    /// In a `#define`, the state to return to after it.
    outside_macro: Option<State>,
}

impl Reader<'_, '_> {
    /// Reads the token at `index`, and returns the index of the last that it consumed.
    fn read(&mut self, index: usize) -> usize {
        match self.tokens.kind(index) {
            Some(Kind::Word) if self.tokens.language == SourceLanguage::Rust => {
                self.rust_word(index);
            }
            Some(Kind::Word) => self.cpp_word(index),
            Some(Kind::Punctuation(b'(')) => self.open_parenthesis(index),
            Some(Kind::Punctuation(b')')) => {
                let scope = self.scope();
                if scope.block != self.state.scope {
                    self.state.last_parenthesis = scope.opener;
                    self.leave(self.state.scope);
                }
            }
            Some(Kind::Punctuation(b'{')) => self.open_block(index),
            Some(Kind::Punctuation(b'}')) => self.close_block(index),
            // The `]` is for Rust, where a parameter may have the type `[u8; 4]`.
            Some(Kind::Punctuation(b';'))
                if self.tokens.text(index + 1) != b"else"
                    && self.scope().block == self.state.scope
                    && !self.tokens.is(index + 2, b']') =>
            {
                self.state.heading = Heading::starting_at(index + 1);
            }
            Some(Kind::Directive) => return self.directive(index),
            Some(Kind::DirectiveEnd) => {
                self.state = self.outside_macro.take().unwrap_or(self.state);
            }
            _ => {}
        }
        index
    }

    fn scope(&self) -> Scope {
        self.scopes[self.state.scope]
    }

    fn enter(&mut self, scope: Scope) {
        self.state.scope = self.scopes.len();
        self.scopes.push(scope);
    }

    fn leave(&mut self, scope: usize) {
        self.state.scope = self.scopes[scope].parent;
        self.scopes.truncate(scope.max(self.kept_scopes));
    }

    fn save(&mut self) -> State {
        self.kept_scopes = self.scopes.len();
        self.state
    }

    fn cpp_word(&mut self, index: usize) {
        let (tokens, word) = (self.tokens, self.tokens.text(index));
        let is_auto_parameter = word == b"auto" && self.is_in_parameters();
        let heading = &mut self.state.heading;
        let follows = |word: &[u8]| tokens.text(index.wrapping_sub(1)) == word;
        match word {
            b"asm" | b"__asm" | b"__asm__" => self.note_site(index),
            b"template" => heading.is_conditional |= tokens.is(index + 1, b'<'),
            // A parameter of type `auto` makes a template.
            b"auto" => heading.is_conditional |= is_auto_parameter,
            b"constexpr" | b"target" => heading.is_conditional |= follows(b"if"),
            b"struct" | b"class" | b"union" | b"enum" | b"namespace" => {
                let is_parameter = self.scopes[self.state.scope].block != self.state.scope;
                heading.is_function &= is_parameter;
            }
            b"__device__" | b"__global__" => heading.has_device = true,
            b"__host__" => heading.has_host = true,
            _ if looks_like_macro(word) => {
                let has = |part: &[u8]| word.windows(part.len()).any(|window| window == part);
                heading.has_macro = true;
                heading.has_device |= word.ends_with(b"_DEVICE");
                heading.has_host |= has(b"HOST");
                heading.is_conditional |=
                    has(b"TEMPLATE") || has(b"CUDA_ARCH") || has(b"CONSTEXPR") && follows(b"if");
            }
            _ => {}
        }
    }

    /// Whether these parentheses are a function's or a lambda's, and not those of a `for`.
    fn is_in_parameters(&self) -> bool {
        let scope = self.scope();
        let is_lambda = self.tokens.is(scope.opener.wrapping_sub(1), b']');
        scope.block != self.state.scope && (scope.function.is_none() || is_lambda)
    }

    fn rust_word(&mut self, index: usize) {
        let (heading, tokens) = (&mut self.state.heading, self.tokens);
        match tokens.text(index) {
            b"asm" if tokens.is(index + 1, b'!') => self.note_site(index),
            b"fn" => {
                (heading.is_function, heading.has_macro) = (true, true);
                heading.is_conditional |= tokens.is(index + 2, b'<');
            }
            b"impl" => heading.is_conditional |= tokens.is(index + 1, b'<'),
            b"macro_rules" => (heading.is_function, heading.is_conditional) = (true, true),
            b"cfg" | b"cfg_attr" => {
                heading.is_conditional |= !selects_only_a_platform(tokens, index)
            }
            b"target_feature" => heading.is_conditional = true,
            _ => {}
        }
    }

    fn open_parenthesis(&mut self, index: usize) {
        let outer = self.scope();
        let word = self.tokens.word(index.wrapping_sub(1)).unwrap_or_default();
        if self.tokens.language == SourceLanguage::Cpp {
            self.state.heading.is_function |= !matches!(word, b"alignas" | b"__align__");
        }
        // A macro such as `NV_IF_TARGET` may drop its arguments.
        let is_conditional = outer.is_conditional || looks_like_macro(word);
        self.enter(Scope { opener: index, parent: self.state.scope, is_conditional, ..outer });
    }

    fn open_block(&mut self, index: usize) {
        let (outer, heading) = (self.scope(), self.state.heading);
        let starts_function = outer.function.is_none() && heading.is_function;
        let side = match heading {
            Heading { has_device: true, has_host: false, .. } => Side::Device,
            Heading { has_device: true, .. } => Side::Either,
            _ if !starts_function => outer.side,
            Heading { has_macro: true, .. } => Side::Either,
            _ => Side::Host,
        };
        self.enter(Scope {
            opener: index,
            parent: self.state.scope,
            block: self.scopes.len(),
            function: if starts_function { Some(heading.start) } else { outer.function },
            side,
            is_conditional: outer.is_conditional || heading.is_conditional,
            heading,
        });
        self.state.heading = Heading::starting_at(index + 1);
    }

    fn close_block(&mut self, index: usize) {
        let block = self.scope().block;
        let Scope { heading, parent, .. } = self.scopes[block];
        // The heading goes on after an initialiser in braces, and governs an `else` too.
        self.state.heading = match self.tokens.text(index + 1) {
            b"," | b"{" | b")" | b">" | b"else" => heading,
            _ => Heading::starting_at(index + 1),
        };
        // The file and each macro definition are their own parents.
        if parent != block {
            self.leave(block);
        }
    }

    fn directive(&mut self, index: usize) -> usize {
        let (tokens, end) = (self.tokens, self.tokens.directive_end(index));
        let outer = self.branches.iter().rev();
        let is_false = tokens.text(index + 1) == b"0" && end == index + 2;
        match tokens.text(index) {
            b"if" | b"ifdef" | b"ifndef" => {
                let outer = self.branches.last().copied();
                let is_guard = outer.is_none() && is_include_guard(tokens, index, end);
                let is_disabled = is_false || outer.is_some_and(|outer| outer.is_disabled);
                let tests_pointer_width = outer.is_some_and(|outer| outer.tests_pointer_width)
                    || (index..end).any(|at| names_pointer_width(tokens.text(at)));
                let (id, before) = ((!is_guard).then_some(index), self.save());
                self.branches.push(Branch { id, is_disabled, tests_pointer_width, before });
            }
            b"else" | b"elif" | b"elifdef" | b"elifndef" => {
                let is_disabled = is_false || outer.skip(1).take(1).any(|outer| outer.is_disabled);
                if let Some(branch) = self.branches.last_mut() {
                    (branch.id, branch.is_disabled) = (Some(index), is_disabled);
                    self.state = branch.before;
                }
            }
            b"endif" => _ = self.branches.pop(),
            b"include" => self.outline.has_includes = true,
            b"undef" => _ = self.outline.macros.insert(tokens.text(index + 1), None),
            b"define" if end > index + 1 => {
                let entry = self.outline.macros.entry(tokens.text(index + 1));
                entry.and_modify(|meaning| *meaning = None).or_insert(Some(index + 1));
                self.outside_macro = Some(self.save());
                let own = self.scopes.len();
                self.enter(Scope {
                    opener: index,
                    parent: own,
                    block: own,
                    function: Some(index),
                    is_conditional: true,
                    ..Scope::default()
                });
                self.state.heading = Heading::starting_at(index + 2);
                return index + 1;
            }
            _ => {}
        }
        end
    }

    fn note_site(&mut self, keyword: usize) {
        let (tokens, scope, branch) = (self.tokens, self.scope(), self.branches.last());
        let previous = keyword.wrapping_sub(1);
        let before_parentheses = tokens.text(self.state.last_parenthesis.wrapping_sub(1));
        let id = branch.and_then(|branch| branch.id);
        self.outline.sites.push(Site {
            keyword,
            function: scope.function,
            side: scope.side,
            block: scope.opener,
            branch: id,
            is_plain_statement: scope.block == self.state.scope
                && self.state.heading.start == keyword,
            is_conditional: scope.is_conditional
                || self.state.heading.is_conditional
                || id.is_some(),
            is_disabled: branch.is_some_and(|branch| branch.is_disabled),
            may_have_narrow_pointers: branch.is_some_and(|branch| branch.tests_pointer_width),
            is_in_macro_definition: self.outside_macro.is_some(),
            follows_declarator: match tokens.text(previous) {
                b")" => !matches!(before_parentheses, b"if" | b"for" | b"while" | b"constexpr"),
                b"else" | b"do" => false,
                other => other == b"]" || tokens.word(previous).is_some(),
            },
        });
    }
}

/// Whether the `#if` at `index` asks if a name is undefined, and the next line defines it.
fn is_include_guard(tokens: &Tokens<'_>, index: usize, end: usize) -> bool {
    let name = tokens.text(end + 2);
    let condition: Vec<_> = (index..end).take(7).map(|at| tokens.text(at)).collect();
    let tested = match condition[..] {
        [b"ifndef", tested]
        | [b"if", b"!", b"defined", tested]
        | [b"if", b"!", b"defined", b"(", tested, b")"] => tested,
        _ => return false,
    };
    tokens.text(end + 1) == b"define" && name == tested
}

/// Whether `word` is a macro such as `__LP64__`, `_WIN64` or `__SIZEOF_POINTER__`.
fn names_pointer_width(word: &[u8]) -> bool {
    let parts: [&[u8]; 5] = [b"64", b"32", b"i386", b"POINTER", b"PTR"];
    let has = |part: &&[u8]| word.windows(part.len()).any(|window| window == *part);
    looks_like_macro(word) && !word[0].is_ascii_digit() && parts.iter().any(has)
}

/// Whether the `cfg` at `index` is like `cfg(target_os = "cuda")`, which holds for every GPU.
fn selects_only_a_platform(tokens: &Tokens<'_>, index: usize) -> bool {
    matches!(tokens.text(index + 2), b"target_os" | b"target_arch") && tokens.is(index + 5, b')')
}
