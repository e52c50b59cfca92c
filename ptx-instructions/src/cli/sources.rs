//! Finding the source files in folders.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use crate::source::inline::SourceLanguage;
use ignore::{WalkBuilder, WalkState};

use crate::cli::file::is_standard_input;
use crate::cli::output::{Problem, TOOL};

pub struct Source {
    pub path: PathBuf,
    pub language: SourceLanguage,
}

/// Returns each file of `paths`, and in place of a folder its source files, sorted by name.
///
/// A file that is named is taken whatever ignores it, and as C++ unless it ends in `.rs`.
pub fn find(paths: &[PathBuf]) -> Vec<Result<Source, Problem>> {
    let sources = |path: &PathBuf| match !is_standard_input(path) && path.is_dir() {
        true => in_folder(path),
        false => {
            let language = SourceLanguage::from_path(path).unwrap_or(SourceLanguage::Cpp);
            vec![Ok(Source { path: path.clone(), language })]
        }
    };
    paths.iter().flat_map(sources).collect()
}

fn in_folder(folder: &Path) -> Vec<Result<Source, Problem>> {
    let ((sender, found), has_links) = (mpsc::channel(), AtomicBool::new(false));
    // An unpacked archive has a `.gitignore` too, and no repository.
    WalkBuilder::new(folder).require_git(false).follow_links(true).build_parallel().run(|| {
        Box::new(|entry| {
            if entry.as_ref().is_ok_and(|entry| entry.path_is_symlink()) {
                has_links.store(true, Ordering::Relaxed);
            }
            let source = match entry {
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                    language(entry.path())
                        .map(|language| Ok(Source { path: entry.into_path(), language }))
                }
                Err(error) if hides_sources(&error) => {
                    Some(Err(Problem::usage(TOOL, &format!("cannot read {error}"))))
                }
                _ => None,
            };
            let sent = source.map(|source| sender.send(source));
            if let Some(Err(_)) = sent { WalkState::Quit } else { WalkState::Continue }
        })
    });
    let mut sources: Vec<_> = found.try_iter().collect();
    sources.sort_by_cached_key(|source| match source {
        Ok(source) => Ok(source.path.clone().into_os_string()),
        Err(problem) => Err(problem.text("error")),
    });
    if !has_links.into_inner() {
        return sources;
    }
    // Links may lead to one file by several paths.
    let mut seen = HashSet::new();
    let real_path = |source: &Result<Source, _>| source.as_ref().ok()?.path.canonicalize().ok();
    sources.retain(|source| real_path(source).is_none_or(|path| seen.insert(path)));
    sources
}

/// Whether `error` may leave sources unchecked. A loop of links does not, nor does a broken link
/// whose name has no source extension.
fn hides_sources(error: &ignore::Error) -> bool {
    match error {
        ignore::Error::Loop { .. } => false,
        ignore::Error::WithDepth { err, .. } => hides_sources(err),
        ignore::Error::WithPath { path, .. } => {
            path.try_exists().unwrap_or(true) || SourceLanguage::from_path(path).is_some()
        }
        _ => true,
    }
}

fn language(path: &Path) -> Option<SourceLanguage> {
    if path.extension().is_some() {
        return SourceLanguage::from_path(path);
    }
    let mut start = Vec::new();
    File::open(path).ok()?.take(256).read_to_end(&mut start).ok()?;
    SourceLanguage::from_start(&start)
}
