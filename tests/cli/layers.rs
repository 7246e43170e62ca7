//! The order of the modules, as docs/architecture.md gives it.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may use only those in earlier rows.
const ROWS: [&[&str]; 17] = [
    &["num", "limits", "parallel", "sort"],
    &["diagnostic"],
    &["examples"],
    &["linalg"],
    &["polytope"],
    &["algebra"],
    &["formula"],
    &["region"],
    &["input", "document"],
    &["marking"],
    &["kind"],
    &["strategic", "combinatorial"],
    &["extensive"],
    &["load"],
    &["api"],
    &["cli"],
    &["lib", "main"],
];

fn row(module: &str) -> usize {
    ROWS.iter().position(|row| row.contains(&module)).unwrap_or_else(|| panic!("`{module}` has no row"))
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// Each file's top module, its path, and its code without comments and tests.
fn sources() -> Vec<(String, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let source = |path: PathBuf| {
        let relative = path.strip_prefix(&root).unwrap().with_extension("");
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
        let module = relative.iter().next().unwrap().to_string_lossy().into_owned();
        (!relative.iter().any(|part| part == "tests"))
            .then(|| (module, relative.display().to_string(), code.join("\n")))
    };
    files(&root).into_iter().filter_map(source).collect()
}

/// The top modules in `crate::a::b` or `crate::{a, b::c}`, given what follows `crate::`.
fn modules_named(path: &str) -> Vec<&str> {
    fn first_word(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let Some(group) = path.strip_prefix('{') else { return vec![first_word(path)] };
    let mut depth = 0;
    let parts = group.split(';').next().unwrap().split(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    });
    parts.map(first_word).filter(|word| !word.is_empty()).collect()
}

#[test]
fn modules_use_only_earlier_rows() {
    // The program names only what the crate's root exports, as tests/api proves.
    for (module, path, code) in sources().into_iter().filter(|source| source.0 != "cli") {
        for used in code.split("crate::").skip(1).flat_map(modules_named) {
            assert!(used == module || row(used) < row(&module), "{path} uses `{used}`");
        }
    }
}

#[test]
fn engines_know_nothing_of_files_or_prose() {
    for (_, path, code) in sources().into_iter().filter(|source| source.1.contains("/engine")) {
        for used in code.split("crate::").skip(1).flat_map(modules_named) {
            assert!(!["input", "document", "marking", "kind"].contains(&used), "{path} uses `{used}`");
        }
        for layer in ["::report::", "::render::", "::check::", "::load::"] {
            assert!(!code.contains(layer), "{path} uses {layer}");
        }
    }
}

#[test]
fn only_the_command_line_touches_the_outside_world() {
    for (module, path, code) in sources().into_iter().filter(|source| !matches!(&*source.0, "cli" | "main")) {
        for banned in
            ["std::fs", "std::env", "std::process", "std::time", "std::thread", "println!", "stdin()", "stdout()"]
        {
            assert!(!code.contains(banned), "{path} uses {banned}");
        }
        assert!(module == "parallel" || !code.contains("rayon"), "{path} uses threads directly");
    }
}
