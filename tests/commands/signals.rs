//! Handling of termination and job control signals.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use rand::RngExt;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};

use crate::judge::{CORRECT_STEPS, create_suite};
use crate::process_monitor::{ProcessMonitor, assert_all_exited, wait_until};
use crate::special_files::create_fifo;
use crate::{CommandOutput, GRIDGOLD_PATH, TestDirectory, split_arguments};

/// A child process that leads a new process group, like a shell job.
struct Job(Child);

impl Job {
    fn spawn_command(mut command: Command) -> Self {
        // The test process may ignore these signals, for example as a script's background job. A
        // child inherits `SIG_IGN` but not a handler, so installing handlers restores the defaults.
        for signal in [SIGINT, SIGQUIT, SIGHUP] {
            signal_hook::flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
        }
        Self(command.process_group(0).spawn().unwrap())
    }

    fn get_pid(&self) -> Pid {
        Pid::from_raw(self.0.id().cast_signed())
    }

    fn send_signal(&self, signal: Signal) {
        killpg(self.get_pid(), signal).unwrap();
    }

    /// Sends `signal`, and asserts that the job is terminated by that signal. A normal exit with
    /// code 130 wouldn't stop a shell loop.
    fn assert_terminated_by(self, signal: Signal) {
        self.send_signal(signal);
        assert_eq!(CommandOutput::wait_for_child(self.0).status.signal(), Some(signal as i32));
    }

    fn suspend_and_wait(&self) {
        self.send_signal(Signal::SIGTSTP);
        let flags = WaitPidFlag::WUNTRACED | WaitPidFlag::WNOHANG;
        wait_until(|| {
            matches!(waitpid(self.get_pid(), Some(flags)).unwrap(), WaitStatus::Stopped(..))
        });
    }

    /// Sends `SIGCONT`, then replies to each connection to `monitor` until the job exits.
    fn resume_and_wait(mut self, monitor: &ProcessMonitor) -> CommandOutput {
        self.send_signal(Signal::SIGCONT);
        let mut connections = Vec::new();
        wait_until(|| {
            for mut connection in monitor.accept_connections() {
                connection.send_reply();
                connections.push(connection);
            }
            self.0.try_wait().unwrap().is_some()
        });
        CommandOutput::wait_for_child(self.0)
    }
}

#[test]
fn interrupt_kills_process_tree_and_restores_user_files() {
    for (command, signal) in [
        ("judge maze", Signal::SIGINT),
        ("judge maze", Signal::SIGQUIT),
        ("judge continents", Signal::SIGHUP),
        ("stress maze", Signal::SIGTERM),
    ] {
        let test_dir = TestDirectory::with_files(&[
            ("411-MAP.IN", "original map"),
            ("412-MAZE.IO", "original maze"),
        ]);
        let monitor = ProcessMonitor::new();
        let arguments = format!(
            "{command} --files --jobs 1 --timeout 999 -- fake-program {} hang",
            monitor.format_process_tree_steps()
        );
        let job = Job::spawn_command(test_dir.create_gridgold_command(&arguments));
        let connections = monitor.wait_for_connections(3);
        job.assert_terminated_by(signal);
        assert_all_exited(connections);
        assert_eq!(test_dir.list_names(), ["411-MAP.IN", "412-MAZE.IO", "a", "b"], "{signal}");
        assert_eq!(
            [test_dir.read_file("411-MAP.IN"), test_dir.read_file("412-MAZE.IO")],
            ["original map", "original maze"]
        );
    }
}

#[test]
fn interrupt_removes_temporary_files() {
    // The command writes the SVG to a temporary file, then blocks until the FIFO has a reader.
    let test_dir = TestDirectory::with_files(&[("map", "G")]);
    create_fifo(&test_dir, "fifo");
    let job =
        Job::spawn_command(test_dir.create_gridgold_command("continents map --svg image -o fifo"));
    wait_until(|| test_dir.list_names().len() == 3);
    job.assert_terminated_by(Signal::SIGINT);
    assert_eq!(test_dir.list_names(), ["fifo", "map"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "requires permission to create namespaces"]
fn judge_as_pid_1_exits_with_128_plus_signal_number() {
    let test_dir = create_suite();
    let mut command = test_dir.create_command("unshare");
    command.args(split_arguments("--map-root-user --pid --fork --mount-proc gridgold judge s --"));
    command.args(["sh", "-c", "test $PPID = 1 && kill -TERM $PPID; sleep 60"]);
    assert_eq!(
        CommandOutput::wait_for_child(command.spawn().unwrap())
            .assert_exit_and_stdout_contains(143, &[])
            .stderr,
        ""
    );
}

#[test]
fn judge_ignores_sighup_under_nohup() {
    let test_dir = create_suite();
    let monitor = ProcessMonitor::new();
    let mut command = test_dir.create_command("nohup");
    let arguments = format!(
        "judge s --timeout 999 -- fake-program {} wait-for-reply {CORRECT_STEPS}",
        monitor.format_connect_step()
    );
    command.arg(GRIDGOLD_PATH).args(split_arguments(&arguments));
    let job = Job::spawn_command(command);
    let _connections = monitor.wait_for_connections(1);
    job.send_signal(Signal::SIGHUP);
    // If `SIGHUP` had terminated the judge, `suspend_and_wait` would fail.
    job.suspend_and_wait();
    job.resume_and_wait(&monitor).assert_exit_and_stdout_contains(0, &["1 of 1 passed"]);
}

#[test]
fn sigtstp_causes_no_false_timeout_or_false_pass() {
    const TIMEOUT: Duration = Duration::from_secs(1);
    let test_dir = create_suite();
    let spawn_suspended_job = |final_step: &str| {
        let monitor = ProcessMonitor::new();
        let steps = format!(
            "{} wait-for-reply {CORRECT_STEPS} {final_step}",
            monitor.format_connect_step()
        );
        let job = Job::spawn_command(
            test_dir
                .create_gridgold_command(&format!("judge s --timeout 1 -- fake-program {steps}")),
        );
        let connections = monitor.wait_for_connections(1);
        job.suspend_and_wait();
        assert_all_exited(connections);
        (job, monitor)
    };
    let (correct_job, correct_monitor) = spawn_suspended_job("");
    // `correct_job` stays suspended for longer than `TIMEOUT`, while `hanging_job` times out.
    let (hanging_job, hanging_monitor) = spawn_suspended_job("hang");
    let resume_time = Instant::now();
    hanging_job.resume_and_wait(&hanging_monitor).assert_exit_and_stdout_contains(1, &["timeout"]);
    assert!(resume_time.elapsed() >= TIMEOUT);
    correct_job
        .resume_and_wait(&correct_monitor)
        .assert_exit_and_stdout_contains(0, &["1 of 1 passed"]);
}

#[test]
fn run_restarts_after_sigstop_and_sigcont() {
    let test_dir = create_suite();
    let monitor = ProcessMonitor::new();
    let arguments = format!(
        "judge s -- fake-program {} wait-for-reply {CORRECT_STEPS}",
        monitor.format_connect_step()
    );
    let job = Job::spawn_command(test_dir.create_gridgold_command(&arguments));
    let connections = monitor.wait_for_connections(1);
    job.send_signal(Signal::SIGSTOP);
    job.send_signal(Signal::SIGCONT);
    assert_all_exited(connections);
    job.resume_and_wait(&monitor).assert_exit_and_stdout_contains(0, &["1 of 1 passed"]);
}

/// Covers the race in which `SIGTSTP` arrives while the judge spawns a process.
#[test]
#[ignore = "runs for about 60 s"]
fn sigtstp_at_100_random_times_causes_no_failure() {
    let test_dir = TestDirectory::with_files(&[]);
    for case_index in 0..400 {
        test_dir.write_file(&format!("s/{case_index}.in"), "x");
        test_dir.write_file(&format!("s/{case_index}.out"), "x");
    }
    let rng = &mut gridgold::rng(1);
    for _ in 0..100 {
        let job = Job::spawn_command(
            test_dir.create_gridgold_command("judge s --jobs 4 --timeout 0.4 -- sh -c cat"),
        );
        thread::sleep(Duration::from_micros(rng.random_range(10_000..100_000)));
        job.suspend_and_wait();
        thread::sleep(Duration::from_millis(500));
        job.send_signal(Signal::SIGCONT);
        assert!(
            CommandOutput::wait_for_child(job.0)
                .assert_exit_and_stdout_contains(0, &[])
                .stdout
                .starts_with("400 of 400 passed")
        );
    }
}
