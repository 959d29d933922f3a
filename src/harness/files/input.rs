//! Reads input files with a size limit.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use same_file::Handle;

use super::encoding::decode_text;
use super::escape_path;
use crate::text::InputError;

/// The maximum size of an input or of a case file, in MiB.
pub const MAX_INPUT_MIB: u64 = 128;
/// [`MAX_INPUT_MIB`] in bytes.
pub const MAX_INPUT_BYTES: u64 = MAX_INPUT_MIB << 20;

const EOF_KEYS: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// The contents of a file, or of standard input for `-`.
pub struct InputFile {
    name: String,
    /// The handle that identifies the file. A console or a pipe may have none.
    handle: Option<Handle>,
    /// The file's contents.
    pub bytes: Vec<u8>,
}

impl InputFile {
    /// Reads `path` without decoding.
    pub fn read_bytes(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            if io::stdin().is_terminal() {
                writeln!(io::stderr(), "Type the input, then {EOF_KEYS} on an empty line.")?;
            }
            return Self::from_reader("<stdin>".into(), io::stdin().lock(), Handle::stdin().ok());
        }
        let name = escape_path(path);
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        let handle = file.try_clone().and_then(Handle::from_file).ok();
        Self::from_reader(name, file, handle)
    }

    /// Reads `path` and applies [`decode_text`].
    pub fn read_text(path: &Path) -> Result<Self> {
        let input = Self::read_bytes(path)?;
        Ok(Self { bytes: decode_text(input.bytes), ..input })
    }

    /// Parses `bytes` with `parser`, and prefixes an error with the file name.
    pub fn parse<T>(&self, parser: impl FnOnce(&[u8]) -> Result<T, InputError>) -> Result<T> {
        parser(&self.bytes).map_err(|error| anyhow!("{}:{error}", self.name))
    }

    /// Returns whether this input was read from the file that `handle` identifies.
    pub(super) fn is_same_file(&self, handle: &Handle) -> bool {
        self.handle.as_ref() == Some(handle)
    }

    fn from_reader(name: String, reader: impl Read, handle: Option<Handle>) -> Result<Self> {
        let metadata = handle.as_ref().and_then(|handle| handle.as_file().metadata().ok());
        let known_length = metadata.map_or(0, |metadata| metadata.len());
        let format_size_error = || {
            format!(
                "{name}: found more than {MAX_INPUT_MIB} MiB of input, \
                 expected at most {MAX_INPUT_MIB} MiB"
            )
        };
        ensure!(known_length <= MAX_INPUT_BYTES, format_size_error());

        let mut bytes = Vec::with_capacity(known_length as usize + 1);
        let mut limited_reader = reader.take(MAX_INPUT_BYTES + 1);
        limited_reader.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        ensure!(bytes.len() as u64 <= MAX_INPUT_BYTES, format_size_error());
        Ok(Self { name, handle, bytes })
    }
}
