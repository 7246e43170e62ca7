//! Each file in tests/bad-games has its message beside it. `SNAPSHOTS=overwrite cargo test` rewrites the messages.

use std::fs;
use std::path::Path;

use crate::harness::run_in;

#[test]
fn bad_games_get_the_recorded_messages() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bad-games");
    let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().unwrap() != "stderr") {
        let outcome = run_in(&folder, &["solve", path.file_name().unwrap().to_str().unwrap()], b"");
        assert_eq!(outcome.stdout, "");
        let expected = snapbox::Data::read_from(&path.with_extension("stderr"), None).raw();
        snapbox::assert_data_eq!(format!("{}exit {}\n", outcome.stderr, outcome.code), expected);
    }
}
