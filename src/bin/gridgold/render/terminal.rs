//! Output to stdout, coloured on a terminal, and to stderr.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use gridgold::harness::{PipeStatus, to_exit_code};

use super::palette::{Palette, split_into_runs};

const BUFFER_BYTES: usize = 1 << 16;
#[cfg(target_os = "linux")]
const PIPE_CAPACITY_BYTES: usize = 1 << 20;

/// Writes `message` and a line break to stderr. Ignores write errors, which cannot be reported.
pub fn print_diagnostic(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

/// Calls `write_output` with a buffered stdout. On a terminal, colours grid rows with `palette`.
pub fn print_stdout(
    palette: Palette,
    write_output: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<PipeStatus> {
    let stdout = io::stdout().lock();
    // If stdout is a pipe, a larger capacity lets the reader and the writer run concurrently.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&stdout, PIPE_CAPACITY_BYTES);
    let result = if is_colour_enabled() {
        // anstream needs the raw stream to enable ANSI escape sequences on a Windows console.
        let writer = BufWriter::with_capacity(BUFFER_BYTES, AutoStream::always(stdout));
        let mut colour_writer = ColourWriter { palette, writer, line_buffer: Vec::new() };
        write_output(&mut colour_writer).and_then(|()| colour_writer.flush())
    } else {
        let mut writer = BufWriter::with_capacity(BUFFER_BYTES, stdout);
        write_output(&mut writer).and_then(|()| writer.flush())
    };
    PipeStatus::from_write_result(result)
}

fn is_colour_enabled() -> bool {
    io::stdout().is_terminal() && AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Prints `report` to stdout and `hints` to stderr, and returns the exit code for `has_passed`.
pub fn print_report(report: &str, hints: &[String], has_passed: bool) -> Result<ExitCode> {
    let unstyled_report = anstream::adapter::strip_str(report);
    print_stdout(&[], |writer| {
        if is_colour_enabled() {
            write!(writer, "{report}")
        } else {
            write!(writer, "{unstyled_report}")
        }
    })?;
    for hint in hints {
        print_diagnostic(format_args!("note: {hint}"));
    }
    Ok(to_exit_code(has_passed))
}

struct ColourWriter<W> {
    palette: Palette,
    writer: W,
    /// The bytes of the current, incomplete line.
    line_buffer: Vec<u8>,
}

impl<W: Write> ColourWriter<W> {
    fn write_line(&mut self) -> io::Result<()> {
        let line_break_index = self.line_buffer.iter().position(|byte| b"\r\n".contains(byte));
        let row = &self.line_buffer[..line_break_index.unwrap_or(self.line_buffer.len())];
        let mut remainder = &self.line_buffer[..];
        for square_run in split_into_runs(self.palette, row).unwrap_or_default() {
            let style = self.palette[square_run.style_index].to_ansi_style();
            style.write_to(&mut self.writer)?;
            self.writer.write_all(square_run.text)?;
            style.write_reset_to(&mut self.writer)?;
            remainder = &remainder[square_run.text.len()..];
        }
        self.writer.write_all(remainder)?;
        self.line_buffer.clear();
        Ok(())
    }
}

impl<W: Write> Write for ColourWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for chunk in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line_buffer.extend_from_slice(chunk);
            if chunk.ends_with(b"\n") {
                self.write_line()?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.write_line()?;
        self.writer.flush()
    }
}
