//! Discovers the cases of a suite in a directory, an input file or a CodinGame contribution.

mod alternatives;
mod contribution;
mod directory;
mod keywords;
mod layout;
mod listing;
mod package;
mod pairing;
mod siblings;
mod single_case;
mod substitution;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub use layout::Layout;

use super::files::{InputFile, decode_text, escape_path, format_read_error};
use super::format_truncated_list;

const ARCHIVE_EXTENSIONS: [&str; 9] = ["gz", "bz2", "xz", "zst", "lz4", "zip", "7z", "rar", "tgz"];
const ARCHIVE_MESSAGE: &str = "is an archive: extract it first";

/// The user's options for case discovery.
#[derive(Clone, Copy, Default)]
pub struct DiscoveryOptions<'a> {
    /// The file name patterns. If empty, files are paired by the keywords in their paths.
    pub layouts: &'a [Layout],
    /// Whether an input file without an answer file counts as a case.
    pub are_answers_optional: bool,
    /// The extensions of the files that belong to `NAME.in`, but are never an input or an expected
    /// output. The first one marks `NAME.in` and `NAME.out` as a pair that the caller wrote, so a
    /// layout that matches only one of the two causes no error.
    pub sidecar_extensions: &'a [&'a str],
}

/// The files of a suite, classified as cases, errors or unused files.
#[derive(Debug, Default)]
pub struct Suite {
    /// The cases, in natural order.
    pub cases: Vec<SuiteCase>,
    /// The errors that prevent files from forming a case.
    pub errors: Vec<SuiteError>,
    /// The paths of the files that belong to no case. Hidden files and backups are listed last.
    pub unused_files: Vec<String>,
}

/// An input and its expected output.
#[derive(Clone, Debug)]
pub struct SuiteCase {
    /// The display name in reports. Not necessarily unique.
    pub name: String,
    /// The input's path relative to the suite, with `/` as the separator. Unique within the suite.
    pub path: String,
    /// The program's input.
    pub input: Content,
    /// The expected output, if it is stored.
    pub expected: Option<Content>,
    /// A note that describes the purpose of the case.
    pub note: Option<Content>,
}

/// A discovery error: a file that is an archive, is unpaired, or has an ambiguous pairing.
#[derive(Clone, Debug)]
pub struct SuiteError {
    /// The name that the file's case would have.
    pub name: String,
    /// The file's path relative to the suite.
    pub path: String,
    /// The error message, with control characters escaped.
    pub message: String,
    /// For an ambiguous pairing, the layout that selects each candidate.
    pub layouts: Vec<Layout>,
}

/// Text that is loaded lazily, so that a large suite uses little memory.
#[derive(Clone, Debug)]
pub enum Content {
    /// Text in the file at this path.
    File(PathBuf),
    /// Text in memory.
    Bytes(Vec<u8>),
}

/// Returns the suite at `path`, with at least one case or one error. `path` is a directory, a
/// CodinGame contribution's JSON file, or the input file of one case.
pub fn discover_suite(path: &Path, options: DiscoveryOptions) -> Result<Suite> {
    let escaped_path = escape_path(path);
    let metadata = fs::metadata(path).with_context(|| format_read_error(path))?;
    let suite = if metadata.is_dir() {
        directory::read_suite(path, options)?
    } else {
        ensure!(metadata.is_file(), "{escaped_path} is neither a directory nor a regular file");
        read_file_suite(path, options)?
    };
    if suite.cases.is_empty() && suite.errors.is_empty() {
        if let Some(file) = suite.unused_files.iter().map(Path::new).find(|file| is_archive(file)) {
            bail!("found no case in {escaped_path}, but {} {ARCHIVE_MESSAGE}", escape_path(file));
        }
        ensure!(!suite.unused_files.is_empty(), "found no case in {escaped_path}, which is empty");
        bail!(
            "found no case in {escaped_path}, among {}. Expected pairs such as 1.in and 1.out, \
             or a matching --layout, such as 'Q*.txt=A*.txt'",
            format_truncated_list(&suite.unused_files, ", ")
        );
    }
    Ok(suite)
}

/// Reads the file at `path` as a contribution if its contents are one, and otherwise as an input.
fn read_file_suite(path: &Path, options: DiscoveryOptions) -> Result<Suite> {
    let escaped_path = escape_path(path);
    ensure!(
        !is_archive(path) || single_case::find_appended_answer(path).is_some(),
        "{escaped_path} {ARCHIVE_MESSAGE}"
    );
    // As a relative path, `-` would denote standard input.
    let file = InputFile::read_text(&listing::to_absolute_path(path)?)?;
    match contribution::parse_cases(&file.bytes) {
        Ok(cases) => contribution::create_suite(path, &cases),
        Err(parse_error) => single_case::read_suite(path, options)?.ok_or_else(|| {
            parse_error.context(format!(
                "{escaped_path} is neither an input with an expected output file \
                 nor a CodinGame contribution's JSON"
            ))
        }),
    }
}

fn is_archive(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ARCHIVE_EXTENSIONS
        .iter()
        .any(|archive_extension| extension.eq_ignore_ascii_case(archive_extension))
}

/// Sorts `cases` in natural order, in which `case2` precedes `case10`.
pub fn sort_cases(cases: &mut [SuiteCase]) {
    cases.sort_by(|first, second| {
        let name_ordering = alphanumeric_sort::compare_str(&first.name, &second.name);
        name_ordering.then_with(|| first.path.cmp(&second.path))
    });
}

impl DiscoveryOptions<'_> {
    /// Returns whether `file` is `NAME.in` or `NAME.out`, and both exist with a marker file.
    fn is_in_marked_pair(&self, file: &Path) -> bool {
        let pair = ["in", "out"].map(|extension| file.with_extension(extension));
        pair.iter().any(|path| path == file)
            && pair.iter().all(|path| path.is_file())
            && self.has_marker_file(&file.with_extension(""))
    }

    /// Returns whether `base_path` exists with the first of `sidecar_extensions` appended.
    fn has_marker_file(&self, base_path: &Path) -> bool {
        let marker_extension = self.sidecar_extensions.first();
        marker_extension
            .is_some_and(|extension| base_path.with_added_extension(extension).is_file())
    }
}

impl SuiteCase {
    /// Returns the total bytes of the input and expected output. An unreadable file counts as 0.
    pub fn count_bytes(&self) -> u64 {
        self.expected.iter().chain([&self.input]).flat_map(Content::count_bytes).sum()
    }

    /// Creates a case with the path `{name}.in`, and without an expected output or a note.
    pub fn from_name(name: &str, input: Content) -> Self {
        Self { name: name.into(), path: format!("{name}.in"), input, expected: None, note: None }
    }
}

impl Content {
    /// Returns the text, without a byte-order mark and with UTF-16 converted to UTF-8.
    pub fn read(&self) -> Result<Vec<u8>> {
        match self {
            Self::File(path) => {
                self.count_bytes()?;
                Ok(InputFile::read_text(path)?.bytes)
            }
            Self::Bytes(bytes) => Ok(decode_text(bytes.clone())),
        }
    }

    /// Returns the stored size in bytes. Rejects non-regular files, because opening a FIFO blocks.
    fn count_bytes(&self) -> Result<u64> {
        match self {
            Self::File(path) => {
                let metadata = fs::metadata(path).with_context(|| format_read_error(path))?;
                ensure!(metadata.is_file(), "{}: not a regular file", format_read_error(path));
                Ok(metadata.len())
            }
            Self::Bytes(bytes) => Ok(bytes.len() as u64),
        }
    }
}

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes)
    }
}
