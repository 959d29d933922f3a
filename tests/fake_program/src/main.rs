//! A portable fake program for the command tests. Executes its arguments as a sequence of steps.
//!
//! Steps fill, modify and print a shared buffer, for example `read solve maze replace T X print`.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::Path;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, hint, thread};

use anyhow::{Context, Result, bail, ensure};
use gridgold::harness::puzzles;

const MIB: usize = 1 << 20;

struct FakeProgram {
    arguments: env::Args,
    buffer: Vec<u8>,
    /// The connection to the test's `ProcessMonitor`. Closes when this process exits.
    connection: Option<TcpStream>,
}

fn main() -> Result<()> {
    let mut program = FakeProgram { arguments: env::args(), buffer: Vec::new(), connection: None };
    program.arguments.next();
    while let Some(step) = program.arguments.next() {
        program.execute_step(&step)?;
        io::stdout().flush()?;
    }
    Ok(())
}

impl FakeProgram {
    fn execute_step(&mut self, step: &str) -> Result<()> {
        match step {
            // Buffer and file operations.
            "read" => _ = io::stdin().read_to_end(&mut self.buffer)?,
            "read-by-size" => self.buffer = read_stdin_by_size()?,
            "load" => self.buffer = fs::read(self.take_argument()?)?,
            "set-buffer" => self.buffer = self.take_argument()?.into(),
            "solve" => {
                let name = self.take_argument()?;
                let puzzle = puzzles::find_puzzle(&name)
                    .with_context(|| format!("unknown puzzle `{name}`"))?;
                self.buffer = (puzzle.solve)(&self.buffer)?.output;
            }
            "replace" => {
                let text = String::from_utf8_lossy(&self.buffer).into_owned();
                let pattern = self.take_argument()?;
                let replacement = self.take_argument()?;
                self.buffer = text.replace(&pattern, &replacement).into();
            }
            "skip-lines" => {
                let line_count = self.parse_integer_argument()?;
                let lines = self.buffer.split_inclusive(|&byte| byte == b'\n');
                self.buffer = lines.skip(line_count).flatten().copied().collect();
            }
            "print" => io::stdout().write_all(&self.buffer)?,
            "print-stderr" => io::stderr().write_all(&self.buffer)?,
            "store" => fs::write(self.take_argument()?, &self.buffer)?,
            "append" => {
                let mut file =
                    File::options().append(true).create(true).open(self.take_argument()?)?;
                file.write_all(&self.buffer)?;
            }
            "store-without-truncating" => {
                let mut file = File::options().write(true).open(self.take_argument()?)?;
                file.write_all(&self.buffer)?;
            }
            "remove-file" => fs::remove_file(self.take_argument()?)?,
            "remove-directory" => fs::remove_dir_all(self.take_argument()?)?,
            "store-forever" => {
                let path = self.take_argument()?;
                loop {
                    fs::write(&path, &self.buffer)?;
                }
            }
            // Output that bypasses the buffer.
            "write-stdout" => print!("{}", self.take_argument()?),
            "write-byte" => io::stdout().write_all(&[self.take_argument()?.parse()?])?,
            "write-stderr" => eprint!("{}", self.take_argument()?),
            "flood-stdout" => write_filler_lines(io::stdout(), self.parse_integer_argument()?)?,
            "flood-stderr" => write_filler_lines(io::stderr(), self.parse_integer_argument()?)?,
            // Termination and failure modes.
            "exit" => process::exit(self.take_argument()?.parse()?),
            "fail-once" => ensure!(
                File::create_new("has-failed").is_err(),
                "`fail-once` fails on the first run"
            ),
            "abort" => process::abort(),
            "hang" => thread::sleep(Duration::MAX),
            "allocate-mib" => {
                _ = hint::black_box(vec![1_u8; self.parse_integer_argument()? * MIB]).leak()
            }
            "assert-absent" => {
                let path = self.take_argument()?;
                ensure!(!Path::new(&path).exists(), "{path} exists");
            }
            // Process control. A child process executes the steps up to `end`.
            "run" => _ = self.create_child_command()?.status()?,
            "spawn" => _ = self.create_child_command()?.spawn()?,
            "spawn-detached" => _ = detach_process_group(self.create_child_command()?).spawn()?,
            // Without a controlling terminal, a process reads key events and the window size from
            // its standard streams.
            #[cfg(unix)]
            "setsid" => _ = nix::unistd::setsid()?,
            #[cfg(unix)]
            "exec" => {
                let mut command = Command::new(self.take_argument()?);
                bail!(std::os::unix::process::CommandExt::exec(
                    command.args(self.take_block_arguments())
                ));
            }
            // Synchronization.
            "connect" => {
                self.connection =
                    Some(TcpStream::connect((Ipv4Addr::LOCALHOST, self.take_argument()?.parse()?))?)
            }
            "wait-for-reply" => self
                .connection
                .as_ref()
                .context("`wait-for-reply` requires a prior `connect`")?
                .read_exact(&mut [0])?,
            "wait-for-file" => wait_for_file(self.take_argument()?.as_ref()),
            "record-run" => _ = create_next_counter_file(self.take_argument()?.as_ref())?,
            // Blocks until two processes have executed this step with the same directory.
            "wait-at-barrier" => {
                let directory = self.take_argument()?;
                create_next_counter_file(directory.as_ref())?;
                wait_for_file(&Path::new(&directory).join("2"));
            }
            _ => bail!("unknown step `{step}`"),
        }
        Ok(())
    }

    fn take_argument(&mut self) -> Result<String> {
        self.arguments.next().context("the last step is missing an argument")
    }

    fn parse_integer_argument(&mut self) -> Result<usize> {
        Ok(self.take_argument()?.parse()?)
    }

    /// Consumes the arguments up to the next `end`, and returns them without the `end`.
    fn take_block_arguments(&mut self) -> Vec<String> {
        self.arguments.by_ref().take_while(|argument| argument != "end").collect()
    }

    fn create_child_command(&mut self) -> Result<Command> {
        let mut command = Command::new(env::current_exe()?);
        command.args(self.take_block_arguments());
        Ok(command)
    }
}

/// Configures `command` to start a new process group. Does nothing on other platforms, because the
/// judge detects processes outside the program's group only on Linux.
#[cfg(target_os = "linux")]
fn detach_process_group(mut command: Command) -> Command {
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}

#[cfg(not(target_os = "linux"))]
fn detach_process_group(command: Command) -> Command {
    command
}

/// Reads stdin into a buffer sized from its metadata, as fast I/O templates do. Requires stdin to
/// be a regular file.
fn read_stdin_by_size() -> Result<Vec<u8>> {
    let stdin = same_file::Handle::stdin()?;
    let mut file = stdin.as_file();
    let mut bytes = vec![0; file.metadata()?.len() as usize];
    file.seek(SeekFrom::Start(0))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn write_filler_lines(mut writer: impl Write, size_mib: usize) -> io::Result<()> {
    let lines = b"yes sir\n".repeat(MIB / 8);
    for _ in 0..size_mib {
        writer.write_all(&lines)?;
    }
    Ok(())
}

/// Creates the first missing file of `1`, `2`, ... in `directory`, to count the runs.
fn create_next_counter_file(directory: &Path) -> Result<File> {
    fs::create_dir_all(directory)?;
    let mut attempts =
        (1..10_000).map(|run_number| File::create_new(directory.join(run_number.to_string())));
    attempts
        .find_map(Result::ok)
        .with_context(|| format!("cannot create a counter file in {}", directory.display()))
}

fn wait_for_file(path: &Path) {
    while !path.exists() {
        thread::sleep(Duration::from_millis(1));
    }
}
