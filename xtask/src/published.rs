//! The manifest `cases/published.tsv`, which records each official case's title and checksums.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use gridgold::harness::case_path::quote_path;
use gridgold::harness::files::{compute_checksum, escape_path};
use gridgold::harness::stored::StoredCase;
use gridgold::harness::tree::CaseCategory;
use gridgold::text::escape;

use crate::changes::{FileChange, apply_changes};
use crate::{CaseTree, TaskReport};

pub const MANIFEST_FILE: &str = "published.tsv";
const MANIFEST_HEADER: &str = "case\ttitle\tsha256 of .in\tsha256 of .out";
const MISSING_MANIFEST_MESSAGE: &str =
    "cases/published.tsv is missing: restore it, or create it with `cargo xtask list-published`";

#[derive(Default)]
pub struct Manifest {
    /// The entries by case name, such as `maze/official/412-maz1`.
    entries: BTreeMap<String, ManifestEntry>,
}

pub struct ManifestEntry {
    title: String,
    input_checksum: String,
    output_checksum: String,
}

/// Implements `cargo xtask list-published`. Never overwrites an existing manifest, because new
/// checksums would mask a modified case.
pub fn create_manifest(tree: &CaseTree) -> Result<TaskReport> {
    let _lock = tree.acquire_lock()?;
    ensure!(
        Manifest::read_file(tree)?.is_none(),
        "cases/{MANIFEST_FILE} already exists: add entries with `cargo xtask new-case`"
    );
    let mut manifest = Manifest::default();
    for path in list_official_inputs(tree)? {
        manifest.add_case(&tree.read_case(&path)?, None)?;
    }
    apply_changes(&tree.root, &[manifest.to_change()])?;
    let case_count = manifest.entries.len();
    Ok(TaskReport::from_success(format!(
        "wrote cases/{MANIFEST_FILE}; published cases: {case_count}\n"
    )))
}

/// Returns a message for each mismatch between the manifest and the official cases in `tree`.
pub fn find_manifest_errors(tree: &CaseTree) -> Result<Vec<String>> {
    let mut manifest = match Manifest::read_file(tree) {
        Ok(Some(manifest)) => manifest,
        Ok(None) => return Ok(vec![MISSING_MANIFEST_MESSAGE.into()]),
        Err(error) => return Ok(vec![format!("{error:#}")]),
    };
    let mut errors = Vec::new();
    for path in list_official_inputs(tree)? {
        let case = tree.read_case(&path)?;
        let Some(entry) = manifest.entries.remove(&format_case_name(&case)) else {
            errors.push(format!(
                "{}: not in {MANIFEST_FILE}: move it out of the tree, and add it with \
                 `cargo xtask new-case`",
                case.format_path("in")
            ));
            continue;
        };
        for (extension, contents, expected_checksum) in [
            ("in", Some(&case.input), entry.input_checksum),
            ("out", case.expected.as_ref(), entry.output_checksum),
        ] {
            if contents.is_none_or(|contents| compute_checksum(contents) != expected_checksum) {
                let display_path = case.format_path(extension);
                errors.push(format!(
                    "{display_path}: checksum mismatch with {MANIFEST_FILE}: restore the file"
                ));
            }
        }
    }
    for case_name in manifest.entries.keys() {
        errors.push(format!(
            "cases/{}.in: listed in {MANIFEST_FILE}, but missing: restore it, or run \
             `cargo xtask remove-case {} --force`",
            escape(case_name.as_bytes()),
            quote_path(case_name.as_ref())
        ));
    }
    Ok(errors)
}

impl Manifest {
    /// Reads the manifest in `tree`. If the file is missing, returns an empty manifest,
    /// provided that the tree has no official case.
    pub fn load_for_update(tree: &CaseTree) -> Result<Self> {
        if let Some(manifest) = Self::read_file(tree)? {
            return Ok(manifest);
        }
        ensure!(list_official_inputs(tree)?.is_empty(), MISSING_MANIFEST_MESSAGE);
        Ok(Self::default())
    }

    /// Adds an entry for `case`. `title` defaults to the file stem of `case.path`.
    pub fn add_case(&mut self, case: &StoredCase, title: Option<&str>) -> Result<()> {
        let title = match title {
            Some(title) => title.to_owned(),
            None => escape_path(case.path.file_stem().unwrap_or_default().as_ref()),
        };
        ensure!(
            !title.trim().is_empty() && !title.contains(char::is_control),
            "found the title '{title}', expected one line of text without a tab"
        );
        let Some(expected) = &case.expected else {
            bail!("{} is missing", case.format_path("out"));
        };
        let input_checksum = compute_checksum(&case.input);
        let output_checksum = compute_checksum(expected);
        self.insert_entry(case, ManifestEntry { title, input_checksum, output_checksum })
    }

    /// Adds `entry` for `case`. Fails if `case` already has an entry.
    pub fn insert_entry(&mut self, case: &StoredCase, entry: ManifestEntry) -> Result<()> {
        let case_name = format_case_name(case);
        ensure!(
            !self.entries.contains_key(&case_name),
            "{case_name} is already in cases/{MANIFEST_FILE}: restore its files, or run \
             `cargo xtask remove-case --force` on it"
        );
        self.entries.insert(case_name, entry);
        Ok(())
    }

    /// Removes and returns the entry of `case`, if any.
    pub fn remove_case(&mut self, case: &StoredCase) -> Option<ManifestEntry> {
        self.entries.remove(&format_case_name(case))
    }

    /// Returns the change that writes the manifest.
    pub fn to_change(&self) -> FileChange {
        let mut tsv = format!("{MANIFEST_HEADER}\n");
        for (case_name, ManifestEntry { title, input_checksum, output_checksum }) in &self.entries {
            _ = writeln!(tsv, "{case_name}\t{title}\t{input_checksum}\t{output_checksum}");
        }
        FileChange::Write(MANIFEST_FILE.into(), tsv.into_bytes())
    }

    fn read_file(tree: &CaseTree) -> Result<Option<Self>> {
        match fs::read_to_string(tree.root.join(MANIFEST_FILE)) {
            Ok(tsv) => Ok(Some(Self::from_tsv(&tsv)?)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).context(format!("cannot read cases/{MANIFEST_FILE}")),
        }
    }

    fn from_tsv(tsv: &str) -> Result<Self> {
        let mut manifest = Self::default();
        for (line_index, line) in tsv.lines().enumerate() {
            if line == MANIFEST_HEADER || line.is_empty() {
                continue;
            }
            let location = format!("cases/{MANIFEST_FILE}:{}", line_index + 1);
            let fields: Vec<&str> = line.split('\t').collect();
            let [case_name, title, input_checksum, output_checksum] = fields[..] else {
                bail!("{location}: expected 4 tab-separated fields: case, title and two checksums");
            };
            let entry = ManifestEntry {
                title: title.into(),
                input_checksum: input_checksum.into(),
                output_checksum: output_checksum.into(),
            };
            let duplicate = manifest.entries.insert(case_name.into(), entry);
            ensure!(
                duplicate.is_none(),
                "{location}: duplicate entry for '{}'",
                escape(case_name.as_bytes())
            );
        }
        Ok(manifest)
    }
}

fn list_official_inputs(tree: &CaseTree) -> Result<Vec<PathBuf>> {
    let mut input_paths = tree.list_inputs()?;
    input_paths.retain(|path| {
        CaseCategory::from_path(path) == Some(CaseCategory::Official)
            && tree.create_case(path).is_ok()
    });
    Ok(input_paths)
}

fn format_case_name(case: &StoredCase) -> String {
    escape_path(&case.path.with_extension(""))
}
