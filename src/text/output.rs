//! Adapters that redirect a solver's [`io::Write`] output to a vector or a formatter.

use std::fmt;
use std::io::{self, Write};

/// The buffer length at which the solvers flush their output.
pub(crate) const WRITE_BUFFER_BYTES: usize = 1 << 16;

/// Returns the bytes that `write_output` writes.
///
/// # Panics
///
/// Panics if `write_output` returns an error. Writing to the vector itself never fails.
pub fn written(write_output: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_output(&mut bytes).expect("`write_output` must not fail when writing to a `Vec`");
    bytes
}

/// Streams the ASCII output of `write_output` to `formatter`, without buffering.
pub(crate) fn write_to_formatter(
    formatter: &mut fmt::Formatter,
    write_output: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> fmt::Result {
    write_output(&mut FormatterAdapter(formatter)).map_err(|_| fmt::Error)
}

struct FormatterAdapter<'a>(&'a mut dyn fmt::Write);

impl Write for FormatterAdapter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        self.0.write_str(text).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
