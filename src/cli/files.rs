//! Reading and writing files.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::Result;
use super::args::Common;
use crate::{Error, Example};

/// A file that has been read.
pub struct Input {
    pub name: String,
    pub text: String,
}

/// `-` is standard input.
pub fn read(path: &Path, common: &Common) -> Result<Input> {
    let limits = common.limits();
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "<stdin>".to_owned() } else { path.display().to_string() };
    let mut bytes = Vec::new();
    // One byte past the limit is enough to refuse the file.
    let mut read = |reader: &mut dyn Read| reader.take(limits.file_size as u64 + 1).read_to_end(&mut bytes);
    let outcome = if is_stdin { read(&mut io::stdin()) } else { File::open(path).and_then(|mut file| read(&mut file)) };
    if let Err(cause) = outcome {
        let error = failure("read", path, &cause);
        let example = path.file_stem().and_then(|stem| stem.to_str()).filter(|stem| Example::named(stem).is_ok());
        return Err(match example {
            Some(stem) => error.with_help(format!("for the built-in game: nashmex example {stem} > {stem}.toml")),
            None => error,
        });
    }
    let text = crate::decode(&name, &bytes, common.encoding.map(|encoding| encoding.name()), &limits)?;
    Ok(Input { name, text })
}

/// The paths, with each folder replaced by its .toml and .txt files in order of name, and then what else the folders hold.
/// Hidden files and `except` are in neither list.
pub fn with_folders_opened(paths: &[PathBuf], except: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let (mut files, mut others) = (Vec::new(), Vec::new());
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let listed = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut inside: Vec<PathBuf> = listed.map_err(|cause| failure("read", path, &cause))?;
        let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        inside.retain(|file| !name(file).starts_with('.') && !is_same(file, except));
        inside.sort();
        let is_sheet = |file: &PathBuf| file.is_file() && [".toml", ".txt"].iter().any(|end| name(file).ends_with(end));
        if !inside.iter().any(is_sheet) {
            return Err(Error::input(format!("the folder {} has no .toml or .txt sheets", path.display())));
        }
        inside.into_iter().for_each(|file| if is_sheet(&file) { files.push(file) } else { others.push(file) });
    }
    Ok((files, others))
}

pub fn is_same(a: &Path, b: &Path) -> bool {
    identity(a).is_some_and(|a| identity(b) == Some(a))
}

/// What all the names of one file have in common.
#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).ok().map(|file| (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}

/// Whether the path names a stream that the program was started with, which may be a log that is being added to.
fn is_stream(path: &Path) -> bool {
    let is_standard = ["/dev/stdout", "/dev/stderr"].iter().any(|stream| is_same(path, Path::new(stream)));
    is_standard || path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd")
}

/// Refuses to write where one of the inputs is.
pub fn protect<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>, outputs: &[PathBuf]) -> Result<()> {
    let source = |path: &'a PathBuf| if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
    let inputs: HashSet<_> = inputs.into_iter().map(source).filter_map(identity).collect();
    let is_input = |path: &&PathBuf| path.is_file() && identity(path).is_some_and(|file| inputs.contains(&file));
    outputs.iter().find(is_input).map_or(Ok(()), |path| {
        Err(Error::input(format!("the output would replace the input {}", path.display()))
            .with_help("name another place"))
    })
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
    if let Some(metadata) = &existing {
        // Renaming over a file asks nothing of its own permissions, so opening it does that here.
        let mut file = File::options().append(true).open(path)?;
        if !metadata.is_file() || is_stream(path) {
            return file.write_all(text.as_bytes());
        }
        if metadata.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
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
