//! Cargo builds a package's binary only for that package's tests. This test target is also named
//! `commands`, so `cargo test --test commands` also builds the fake program.

use std::process::Command;

#[test]
fn unknown_step_exits_with_error() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridgold-fake-program"));
    command.args(["write-stdout", "one", "unknown-step", "write-stdout", "two"]);
    let output = command.output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"one"[..]));
}
