//! Access to the `cases` directory of a workspace.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridgold::harness::case_path::{CASE_EXTENSIONS, format_case_path};
use gridgold::harness::files::escape_path;
use gridgold::harness::puzzle::Puzzle;
use gridgold::harness::stored::StoredCase;
use gridgold::harness::tree::{self, EntryKind, TreeEntry};

/// The `cases` directory of a workspace, and the puzzles that its cases belong to.
pub struct CaseTree {
    pub(crate) root: PathBuf,
    build_directory: PathBuf,
    puzzles: &'static [Puzzle],
}

impl CaseTree {
    pub fn new(workspace_root: &Path, puzzles: &'static [Puzzle]) -> Self {
        let build_directory = workspace_root.join("target");
        Self { root: workspace_root.join("cases"), build_directory, puzzles }
    }

    /// Blocks until no other task changes the tree. The lock is held until the result is dropped.
    pub(crate) fn acquire_lock(&self) -> Result<File> {
        let path = self.build_directory.join("cases.lock");
        let result = fs::create_dir_all(&self.build_directory).and_then(|()| {
            let file = File::options().create(true).write(true).truncate(false).open(&path)?;
            file.lock()?;
            Ok(file)
        });
        result.with_context(|| format!("cannot lock {}", escape_path(&path)))
    }

    /// Creates an empty case for `path`, which is that of any of its files.
    pub(crate) fn create_case(&self, path: &Path) -> Result<StoredCase> {
        StoredCase::new(path, self.puzzles)
    }

    /// Creates an empty case for `case_name`, which has the form `PUZZLE/CATEGORY/NAME`.
    pub(crate) fn create_named_case(&self, case_name: &str) -> Result<StoredCase> {
        // `components` removes repeated separators, which the manifest's keys don't have.
        let input_path = PathBuf::from(format!("{case_name}.in"));
        self.create_case(&PathBuf::from_iter(input_path.components()))
    }

    pub(crate) fn read_case(&self, input_path: &Path) -> Result<StoredCase> {
        StoredCase::read(&self.root, input_path, self.puzzles)
    }

    pub(crate) fn list_entries(&self) -> Result<Vec<TreeEntry>> {
        tree::list_entries(&self.root).context("cannot list the cases")
    }

    pub(crate) fn list_inputs(&self) -> Result<Vec<PathBuf>> {
        tree::list_inputs(&self.root).context("cannot list the cases")
    }

    /// Returns the extensions of the existing files of `case`. Searches the directory listing, so
    /// that the name matches exactly on every file system and can't lead outside the tree.
    pub(crate) fn list_extensions(&self, case: &StoredCase) -> Result<Vec<&'static str>> {
        let entries = self.list_entries()?;
        let mut extensions = Vec::new();
        for extension in CASE_EXTENSIONS {
            let path = case.path.with_extension(extension);
            if let Some(entry) = entries.iter().find(|entry| entry.path == path) {
                ensure!(
                    entry.kind == EntryKind::File,
                    "{} is a directory, a symlink or hidden: move or remove it manually",
                    format_case_path(&path)
                );
                extensions.push(extension);
            }
        }
        Ok(extensions)
    }

    /// Returns an error if a case of the same puzzle, other than the one at `ignored_path`, has the
    /// input of `case`.
    pub(crate) fn reject_duplicate(&self, case: &StoredCase, ignored_path: &Path) -> Result<()> {
        for path in self.list_inputs()? {
            if path.starts_with(case.puzzle.name) && path != ignored_path {
                let display_path = format_case_path(&path);
                let input = fs::read(self.root.join(&path))
                    .with_context(|| format!("cannot read {display_path}"))?;
                ensure!(
                    input != case.input,
                    "{display_path} has the same input: change the input, or run \
                     `cargo xtask move-case` or `remove-case` on that case"
                );
            }
        }
        Ok(())
    }
}
