//! Tests that run `gridgold` in a pseudo-terminal and inspect the screen with a VT100 emulator.

use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};

use nix::pty::{Winsize, openpty};
use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{Termios, tcgetattr};
use nix::unistd::Pid;

use crate::{GRIDGOLD_PATH, TEST_TIMEOUT, TestDirectory, examples, get_fake_program_path};

const COLUMN_COUNT: u16 = 80;

struct PseudoTerminal {
    child: Child,
    pty_master: File,
    output_receiver: Receiver<u8>,
    emulator: vt100::Parser,
    initial_termios: Termios,
    /// The number of open squares in each completed animation frame.
    open_square_counts: Vec<usize>,
}

impl PseudoTerminal {
    fn spawn_gridgold(
        test_dir: &TestDirectory,
        arguments: &str,
        row_count: u16,
        no_color_value: &str,
    ) -> Self {
        let window_size =
            Winsize { ws_row: row_count, ws_col: COLUMN_COUNT, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = openpty(&window_size, None).unwrap();
        // `try_clone` sets close-on-exec, so other tests' processes don't inherit the clones.
        let pty_master = File::from(pty.master.try_clone().unwrap());
        let clone_slave = || pty.slave.try_clone().unwrap();
        let initial_termios = tcgetattr(&pty_master).unwrap();

        let mut command = test_dir.create_command(get_fake_program_path());
        command.args(["setsid", "exec", GRIDGOLD_PATH]).args(crate::split_arguments(arguments));
        command.env_clear().env("PATH", crate::build_search_path());
        command.env("TERM", "xterm-256color").env("NO_COLOR", no_color_value);
        let child = command
            .stdin(clone_slave())
            .stdout(clone_slave())
            .stderr(clone_slave())
            .spawn()
            .unwrap();

        let (sender, output_receiver) = channel();
        let reader = BufReader::new(pty_master.try_clone().unwrap());
        std::thread::spawn(move || {
            reader.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte))
        });
        let emulator =
            vt100::Parser::new(row_count.try_into().unwrap(), COLUMN_COUNT.try_into().unwrap(), 0);
        Self {
            child,
            pty_master,
            output_receiver,
            emulator,
            initial_termios,
            open_square_counts: Vec::new(),
        }
    }

    fn send_keys(&mut self, keys: &str) {
        self.pty_master.write_all(keys.as_bytes()).unwrap();
    }

    fn get_screen_text(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Passes output to `emulator` until `is_done` returns true or EOF. An upward cursor movement
    /// marks the end of a frame.
    fn read_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            let byte = match self.output_receiver.recv_timeout(TEST_TIMEOUT) {
                Err(RecvTimeoutError::Timeout) => {
                    panic!(
                        "no output within {TEST_TIMEOUT:?}; screen contents:\n{}",
                        self.get_screen_text()
                    )
                }
                Err(_) => return,
                Ok(byte) => byte,
            };
            let previous_row = self.emulator.screen().cursor_position().0;
            self.emulator.process(&[byte]);
            if self.emulator.screen().cursor_position().0 < previous_row {
                let screen_text = self.get_screen_text();
                let maze_rows = screen_text.lines().filter(|row| row.starts_with("[["));
                self.open_square_counts
                    .push(maze_rows.map(|row| row.replace('[', "").len() / 2).sum());
            }
        }
    }

    /// Waits for `child` to exit, and asserts that the terminal modes, cursor visibility and
    /// background colour are restored.
    fn wait_for_exit(&mut self) -> ExitStatus {
        self.read_until(|_| false);
        let status = self.child.wait().unwrap();
        assert_eq!(tcgetattr(&self.pty_master).unwrap(), self.initial_termios);
        assert!(!self.emulator.screen().hide_cursor());
        assert_eq!(self.emulator.screen().bgcolor(), vt100::Color::Default);
        status
    }

    fn is_row_coloured(&self, row_index: u16) -> bool {
        self.emulator.screen().cell(row_index, 0).unwrap().bgcolor() != vt100::Color::Default
    }
}

fn capture_piped_stdout(arguments: &str) -> String {
    TestDirectory::with_files(&[]).run_gridgold(arguments, "").stdout.trim_end().into()
}

#[test]
fn menu_animation_opens_one_square_per_frame() {
    let test_dir = TestDirectory::with_files(&[]);
    let mut terminal = PseudoTerminal::spawn_gridgold(&test_dir, "maze", 50, "");
    terminal.send_keys("2\r1\r3\r");
    terminal.read_until(|terminal| {
        terminal.open_square_counts.len() == 36 && !terminal.emulator.screen().hide_cursor()
    });
    terminal.read_until(|terminal| terminal.get_screen_text().ends_with("q quit): "));
    terminal.send_keys("q\r");
    assert!(terminal.wait_for_exit().success());
    assert_eq!(terminal.open_square_counts, Vec::from_iter(1..=36));
    assert_eq!(terminal.get_screen_text().matches("10 8\n").count(), 1);
}

#[test]
fn key_press_skips_animation() {
    let arguments = "maze new 9 9 --seed 1 --delay 60000";
    let test_dir = TestDirectory::with_files(&[]);
    let mut terminal = PseudoTerminal::spawn_gridgold(&test_dir, arguments, 24, "");
    terminal.read_until(|terminal| terminal.open_square_counts == [1]);
    terminal.send_keys("x");
    assert!(terminal.wait_for_exit().success());
    assert_eq!(terminal.get_screen_text(), capture_piped_stdout(arguments));
}

#[test]
fn ctrl_c_and_sigterm_restore_terminal() {
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let test_dir = TestDirectory::with_files(&[]);
        let mut terminal =
            PseudoTerminal::spawn_gridgold(&test_dir, "maze new 9 9 --delay 60000", 24, "");
        terminal.read_until(|terminal| terminal.open_square_counts == [1]);
        assert!(terminal.emulator.screen().hide_cursor());
        if signal == Signal::SIGINT {
            terminal.send_keys("\x03");
        } else {
            let pid = Pid::from_raw(terminal.child.id().cast_signed());
            kill(pid, signal).unwrap();
        }
        assert_eq!(terminal.wait_for_exit().signal(), Some(signal as i32));
    }
}

#[test]
fn small_terminal_disables_animation() {
    let test_dir = TestDirectory::with_files(&[]);
    let mut terminal =
        PseudoTerminal::spawn_gridgold(&test_dir, "maze new 9 9 --delay 60000", 10, "");
    assert!(terminal.wait_for_exit().success());
    assert!(terminal.open_square_counts.is_empty() && terminal.get_screen_text().contains("T "));
}

#[test]
fn colour_preserves_text_and_respects_no_color() {
    for (command, input) in [
        ("dungeon", examples::DUNGEON),
        ("continents", &examples::build_unknown_map()),
        ("maze solve", examples::MAZE),
    ] {
        let test_dir = TestDirectory::with_files(&[("input", input)]);
        let arguments = format!("{command} input");
        for no_color_value in ["", "1"] {
            let mut terminal =
                PseudoTerminal::spawn_gridgold(&test_dir, &arguments, 40, no_color_value);
            assert!(terminal.wait_for_exit().success());
            assert_eq!(
                terminal.get_screen_text(),
                test_dir.run_gridgold(&arguments, "").stdout.trim_end()
            );
            assert_eq!(terminal.is_row_coloured(1), no_color_value.is_empty());
        }
    }
}
