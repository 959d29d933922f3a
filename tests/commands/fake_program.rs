//! Locates the fake program. It is a separate package, so `cargo test -p gridgold` doesn't build it.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{self, Command};
use std::sync::LazyLock;

use crate::{FAKE_PROGRAM_NAME, GRIDGOLD_PATH};

/// Cargo sets this variable to [`GRIDGOLD_PATH`] when it runs the tests.
const GRIDGOLD_PATH_VARIABLE: &str = "CARGO_BIN_EXE_gridgold";

/// Returns the path of the fake program, which Cargo builds in the directory of `gridgold`.
///
/// If the file is missing, prints one error and exits, because nearly every test would fail.
pub fn get_fake_program_path() -> PathBuf {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        let gridgold_path = env::var_os(GRIDGOLD_PATH_VARIABLE).unwrap_or(GRIDGOLD_PATH.into());
        let file_name = format!("{FAKE_PROGRAM_NAME}{}", env::consts::EXE_SUFFIX);
        let path = PathBuf::from(gridgold_path).with_file_name(file_name);
        if !path.exists() {
            // The test harness captures `eprintln!`, and would lose the message on exit.
            _ = writeln!(
                io::stderr(),
                "\nerror: {} is missing: run `cargo test --workspace`, which builds it",
                path.display()
            );
            process::exit(1);
        }
        path
    });
    PATH.clone()
}

#[test]
fn missing_fake_program_is_reported_once() {
    let empty_directory = tempfile::tempdir().unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .arg("judge::")
        .env(GRIDGOLD_PATH_VARIABLE, empty_directory.path().join("gridgold"))
        .output()
        .unwrap();
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{stdout}{stderr}");
    assert_eq!(stderr.matches("run `cargo test --workspace`").count(), 1, "{stderr}");
    assert!(!stdout.contains("FAILED"), "{stdout}");
}
