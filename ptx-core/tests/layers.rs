//! Each file of `src` imports from its own layer or a lower one, and from the module that defines a thing.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// From the lowest to the highest.
const LAYERS: [&str; 17] = [
    "base",
    "lex",
    "vocabulary",
    "operand",
    "instruction",
    "parallel",
    "tree",
    "syntax",
    "symbols",
    "analysis",
    "json",
    "check",
    "run",
    "edit",
    "diff",
    "source",
    "render",
];

/// These lie above all layers, and only re-export.
const FACADES: [&str; 2] = ["lib.rs", "macro_support.rs"];

type ModulePath = Vec<String>;

#[derive(Default)]
struct Crate {
    /// The names that each module's own `use` items bring in, with `*` for a glob.
    imports: HashMap<ModulePath, HashSet<String>>,
    /// Each path that starts with `crate` or `super`, made absolute, after the module that has it.
    mentions: Vec<(ModulePath, ModulePath)>,
}

impl Crate {
    fn read_folder(&mut self, folder: &Path, module: &[String]) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
            let inner = if stem == "mod" { module.to_vec() } else { [module, &[stem]].concat() };
            if path.is_dir() {
                self.read_folder(&path, &inner);
            } else if !(module.is_empty() && FACADES.iter().any(|name| path.ends_with(name))) {
                self.read_text(&fs::read_to_string(&path).unwrap(), &inner);
            }
        }
    }

    fn read_text(&mut self, text: &str, module: &[String]) {
        self.read_module(text.parse().unwrap(), module);
    }

    fn read_module(&mut self, stream: TokenStream, module: &[String]) {
        let tokens = Vec::from_iter(stream);
        let uses = (0..tokens.len()).filter(|&index| word(&tokens, index) == "use");
        // `use gate;`, with no `::`, gives a path to a macro that the module itself defines.
        let uses = uses.filter(|&index| word(&tokens, index + 2) != ";");
        // What a module takes from the grammar crate counts as defined there.
        let uses = uses.filter(|&index| word(&tokens, index + 1) != "ptx_grammar");
        let paths = uses.flat_map(|index| expand(&tokens[index + 1..], module.to_vec()));
        let paths = paths.filter(|path| !is_prelude(path));
        self.imports.insert(module.to_vec(), paths.filter_map(|mut path| path.pop()).collect());
        self.find_mentions(&tokens, module);
    }

    fn find_mentions(&mut self, tokens: &[TokenTree], module: &[String]) {
        for (index, token) in tokens.iter().enumerate() {
            let before = |distance: usize| word(tokens, index.wrapping_sub(distance));
            match token {
                TokenTree::Group(group)
                    if before(2) == "mod" && group.delimiter() == Delimiter::Brace =>
                {
                    self.read_module(group.stream(), &[module, &[before(1)]].concat());
                }
                TokenTree::Group(group) => {
                    self.find_mentions(&Vec::from_iter(group.stream()), module)
                }
                TokenTree::Ident(start)
                    if (start == "crate" || start == "super")
                        && word(tokens, index + 1) == ":"
                        && before(3) != "super"
                        // An exported macro expands in other crates, which see only public paths.
                        && !(before(1) == "$" && module.first().is_some_and(|it| it == "run")) =>
                {
                    let paths = expand(&tokens[index..], module.to_vec());
                    self.mentions.extend(paths.into_iter().map(|path| (module.to_vec(), path)));
                }
                _ => {}
            }
        }
    }

    fn is_re_export(&self, module: &[String], name: &str) -> bool {
        let imports = &self.imports[module];
        name == "*" || imports.contains(name) || imports.contains("*")
    }

    fn faults(&self) -> Vec<String> {
        let rank = |path: &[String]| {
            LAYERS.iter().position(|layer| Some(*layer) == path.first().map(String::as_str))
        };
        let strays = self.imports.keys().filter(|module| rank(module).is_none());
        let mut faults: Vec<_> =
            strays.map(|module| format!("{} is in no layer", module.join("::"))).collect();
        for (user, path) in &self.mentions {
            let depth = (0..=path.len()).rfind(|&depth| self.imports.contains_key(&path[..depth]));
            let fault = match depth.map(|depth| path.split_at(depth)) {
                // An exported macro lies at the root, wherever it is written.
                None if path.last().is_some_and(|name| name.starts_with("__")) => continue,
                None => "goes through the root",
                Some(_) if rank(path) > rank(user) => "is in a higher layer",
                Some(_) if is_prelude(path) && rank(path) == rank(user) => continue,
                // An inline module may take all of the file around it.
                Some((module, [name])) if name == "*" && user.starts_with(module) => continue,
                Some((module, [name, ..])) if self.is_re_export(module, name) => "is a re-export",
                Some(_) => continue,
            };
            faults.push(format!("{}: crate::{} {fault}", user.join("::"), path.join("::")));
        }
        faults.sort();
        faults
    }
}

/// Whether a path takes all the names that the macros of a layer need.
fn is_prelude(path: &[String]) -> bool {
    matches!(path, [_, module, name] if module == "prelude" && name == "*")
}

/// The text of the token at `index`, unless it is a group.
fn word(tokens: &[TokenTree], index: usize) -> String {
    match tokens.get(index) {
        None | Some(TokenTree::Group(_)) => String::new(),
        Some(token) => token.to_string(),
    }
}

/// The absolute paths that the path or `use` tree at the start of `tokens` stands for.
fn expand(tokens: &[TokenTree], mut path: ModulePath) -> Vec<ModulePath> {
    match tokens.first() {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
            let inside = Vec::from_iter(group.stream());
            let branches = inside.split(|token| token.to_string() == ",");
            let branches = branches.filter(|branch| !branch.is_empty());
            return branches.flat_map(|branch| expand(branch, path.clone())).collect();
        }
        Some(TokenTree::Ident(word)) if word == "crate" => path.clear(),
        Some(TokenTree::Ident(word)) if word == "super" => drop(path.pop()),
        Some(TokenTree::Ident(word)) if word == "self" => {}
        Some(token) => path.push(token.to_string()),
        None => {}
    }
    match tokens {
        [_, TokenTree::Punct(first), TokenTree::Punct(second), rest @ ..]
            if [first.as_char(), second.as_char()] == [':', ':'] =>
        {
            expand(rest, path)
        }
        _ => vec![path],
    }
}

#[test]
fn every_import_goes_down_to_a_definition() {
    let mut source = Crate::default();
    source.read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    assert!(source.mentions.len() > 1000, "only {} paths were found", source.mentions.len());
    let faults = source.faults();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_kind_of_wrong_import_is_found() {
    let mut source = Crate::default();
    let mut file = |path: &str, text| {
        source.read_text(text, &Vec::from_iter(path.split("::").map(str::to_owned)));
    };
    file("base", "pub use span::Span;");
    file("base::span", "pub struct Span; fn f() { crate::lex::token::lex(); }");
    file("lex::token", "use crate::{Span, base::{Span, span::Span}}; fn lex() {}");
    file("loose", "");
    assert_eq!(
        source.faults(),
        [
            "base::span: crate::lex::token::lex is in a higher layer",
            "lex::token: crate::Span goes through the root",
            "lex::token: crate::base::Span is a re-export",
            "loose is in no layer",
        ]
    );
}
