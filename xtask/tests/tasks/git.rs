use std::process::Command;

use crate::{CommandOutput, TempRepository};

#[test]
#[cfg_attr(windows, ignore = "requires git.exe, which Wine lacks")]
fn git_tracks_case_files_despite_global_ignore_rules() {
    let repo = TempRepository::with_one_case();
    repo.write_file(".gitignore", include_str!("../../../.gitignore"));
    repo.write_file("global-ignore", "*.in\n*.out\n*.snap\n*.md\n");
    for name in ["one.md", "one.snap.new", "._one.in"] {
        repo.write_file(&format!("cases/dungeon/extra/{name}"), "");
    }
    let run_git = |arguments: &str| {
        let mut command = Command::new("git");
        command.args(arguments.split(' ')).current_dir(repo.resolve_path(""));
        // In a Git hook, these variables select the enclosing repository.
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        CommandOutput::from_command(&mut command).assert_exit_code(0)
    };
    run_git("init");
    let paths = run_git("-c core.excludesFile=global-ignore ls-files -o --exclude-standard cases");
    let expected_paths =
        ["in", "md", "out", "snap"].map(|extension| format!("cases/dungeon/extra/one.{extension}"));
    assert_eq!(Vec::from_iter(paths.lines()), expected_paths);
}
