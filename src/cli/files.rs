//! Reading and writing files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::args::Common;
use crate::diagnostic::{Error, Result, Span};
use crate::{examples, load};

/// `-` is standard input.
pub fn read(path: &Path, common: &Common) -> Result<Span> {
    let limits = common.limits();
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "<stdin>".to_owned() } else { path.display().to_string() };
    let mut bytes = Vec::new();
    // One byte past the limit is enough to refuse the file.
    let mut read = |reader: &mut dyn Read| reader.take(limits.file_size as u64 + 1).read_to_end(&mut bytes);
    let outcome = if is_stdin { read(&mut io::stdin()) } else { File::open(path).and_then(|mut file| read(&mut file)) };
    if let Err(cause) = outcome {
        let error = failure("read", path, &cause);
        let example = path.file_stem().and_then(|stem| stem.to_str()).filter(|stem| examples::get(stem).is_ok());
        return Err(match example {
            Some(stem) => error.with_help(format!("for the built-in game: nashmex example {stem} > {stem}.toml")),
            None => error,
        });
    }
    load::decode(&name, &bytes, common.encoding, &limits)
}

/// The paths, with each folder replaced by its TOML files other than `except`, in order of name.
pub fn with_folders_opened(paths: &[PathBuf], except: &Path) -> Result<Vec<PathBuf>> {
    let except = fs::canonicalize(except).ok();
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let listed = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut inside: Vec<PathBuf> = listed.map_err(|cause| failure("read", path, &cause))?;
        let is_toml = |file: &Path| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        inside.retain(|file| is_toml(file) && file.is_file() && fs::canonicalize(file).ok() != except);
        if inside.is_empty() {
            return Err(Error::input(format!("the folder {} has no .toml sheets", path.display())));
        }
        inside.sort();
        files.extend(inside);
    }
    Ok(files)
}

fn failure(verb: &str, path: &Path, cause: &io::Error) -> Error {
    let cause = if cause.kind() == io::ErrorKind::NotFound {
        "no such file or folder".into()
    } else {
        cause.kind().to_string()
    };
    Error::input(format!("cannot {verb} {}: {cause}", path.display()))
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|cause| failure("create", path, &cause))
}

/// Replaces a file in one step, so that a failure leaves the old one intact.
pub fn write(path: &Path, text: &str) -> Result<()> {
    replace(path, text).map_err(|cause| failure("write", path, &cause))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A device or a pipe is written to, never replaced.
        return fs::write(path, text);
    }
    let path = if existing.is_some() { &fs::canonicalize(path)? } else { path };
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened as any new file would be, not privately as a temporary one is.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
