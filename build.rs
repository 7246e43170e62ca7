//! Builds every file in `games/` into the library, so that adding a game takes no other change.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=games");
    let mut names = Vec::new();
    for entry in fs::read_dir("games")? {
        names.extend(entry?.file_name().to_str().and_then(|name| name.strip_suffix(".toml")).map(str::to_owned));
    }
    names.sort();
    let mut list = String::new();
    for name in names {
        let path = format!("/games/{name}.toml");
        writeln!(list, "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("games.rs"), format!("&[{list}]"))?)
}
