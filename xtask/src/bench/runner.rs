//! Times commands with hyperfine in a temporary directory. A failing command aborts the benchmark.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use gridgold::text::escape;

/// The index of the `median` column in hyperfine's CSV export.
const MEDIAN_COLUMN_INDEX: usize = 3;

pub struct BenchmarkRunner {
    directory: tempfile::TempDir,
}

impl BenchmarkRunner {
    /// Creates a temporary directory in which `./gridgold` is a symlink to `gridgold_path`.
    pub fn new(gridgold_path: &Path) -> Result<Self> {
        let directory = tempfile::tempdir()?;
        std::os::unix::fs::symlink(gridgold_path, directory.path().join("gridgold"))?;
        Ok(Self { directory })
    }

    pub fn write_file(&self, relative_path: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.directory.path().join(relative_path);
        fs::create_dir_all(path.with_file_name(""))?;
        Ok(fs::write(path, contents)?)
    }

    /// Runs `command` once with `sh -c`, and returns its stdout.
    pub fn run_shell_command(&self, command: &str) -> Result<Vec<u8>> {
        self.run_program("sh", &["-c", command]).with_context(|| format!("`{command}` failed"))
    }

    /// Times `gridgold` with `arguments`, then each named command in `comparisons`, and prints the
    /// results as the table row `label`.
    pub fn measure_and_print_row(
        &self,
        label: &str,
        arguments: &str,
        comparisons: &[(&str, String)],
        run_count: usize,
    ) -> Result<()> {
        let gridgold_seconds =
            self.measure_median_seconds(&format!("./gridgold {arguments}"), run_count)?;
        let mut ratios = Vec::new();
        for (name, command) in comparisons {
            let ratio = self.measure_median_seconds(command, run_count)? / gridgold_seconds;
            ratios.push(format!("{name} {ratio:.2}"));
        }
        println!("| {label} | {:.1} ms | {} |", gridgold_seconds * 1000.0, ratios.join("; "));
        Ok(())
    }

    /// Returns the median wall-clock time of `command`, run without a shell and with stdout piped.
    fn measure_median_seconds(&self, command: &str, run_count: usize) -> Result<f64> {
        let runs_option = format!("--runs={run_count}");
        let options =
            ["--shell=none", "--output=pipe", "--export-csv=times", "--command-name=benchmark"];
        let arguments = [&options[..], &[&runs_option, command]].concat();
        self.run_program("hyperfine", &arguments).with_context(|| format!("`{command}` failed"))?;
        let csv = fs::read_to_string(self.directory.path().join("times"))?;
        let median = csv.lines().nth(1).and_then(|row| row.split(',').nth(MEDIAN_COLUMN_INDEX));
        Ok(median
            .with_context(|| format!("hyperfine reported no median for `{command}`"))?
            .parse()?)
    }

    fn run_program(&self, program: &str, arguments: &[&str]) -> Result<Vec<u8>> {
        let mut command = Command::new(program);
        // The `LD_LIBRARY_PATH` that Cargo sets would slow down every process startup.
        command.args(arguments).current_dir(self.directory.path()).env_remove("LD_LIBRARY_PATH");
        let output = command.output().with_context(|| format!("cannot run {program}"))?;
        let stderr = escape(output.stderr.trim_ascii());
        ensure!(output.status.success(), "{program} terminated with {}: {stderr}", output.status);
        Ok(output.stdout)
    }
}

/// Shell-quotes `path`, which is a file or the name of a program on the `PATH`. A file's path is
/// made absolute, because commands run in the temporary directory.
pub fn quote_path(path: &Path) -> Result<String> {
    let path = if path.is_file() { std::path::absolute(path)? } else { path.into() };
    Ok(format!("'{}'", path.to_string_lossy().replace('\'', r"'\''")))
}
