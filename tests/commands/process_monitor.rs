//! Portable synchronization on the start_time and exit of a process.
//!
//! The fake program's step `connect PORT` opens a TCP connection to the test. The connection closes
//! only when that process exits.

use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use crate::TEST_TIMEOUT;

pub struct ProcessMonitor(TcpListener);

/// The connection from one fake program process.
pub struct Connection(TcpStream);

/// Polls until `is_done` returns true. Panics after [`TEST_TIMEOUT`].
#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start_time = Instant::now();
    while !is_done() {
        assert!(
            start_time.elapsed() < TEST_TIMEOUT,
            "`is_done` is still false after {TEST_TIMEOUT:?}"
        );
        thread::sleep(Duration::from_millis(1));
    }
}

impl ProcessMonitor {
    pub fn new() -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    /// Returns the fake program step that connects to this monitor.
    pub fn format_connect_step(&self) -> String {
        format!("connect {}", self.0.local_addr().unwrap().port())
    }

    /// Returns steps that connect three processes: the fake program and two children that hang, the
    /// second in a new process group. The parent connects last, after the children have written
    /// the files `a` and `b`.
    pub fn format_process_tree_steps(&self) -> String {
        let connect_step = self.format_connect_step();
        format!(
            "spawn {connect_step} store a hang end \
             spawn-detached {connect_step} store b hang end \
             wait-for-file a wait-for-file b {connect_step}"
        )
    }

    /// Accepts all pending connections without blocking.
    pub fn accept_connections(&self) -> Vec<Connection> {
        self.0.incoming().map_while(Result::ok).map(Connection).collect()
    }

    #[track_caller]
    pub fn wait_for_connections(&self, connection_count: usize) -> Vec<Connection> {
        let mut connections = Vec::new();
        wait_until(|| {
            connections.extend(self.accept_connections());
            connections.len() >= connection_count
        });
        connections
    }
}

impl Connection {
    /// Unblocks the step `wait-for-reply`. Ignores write errors, as the process may have exited.
    pub fn send_reply(&mut self) {
        _ = self.0.write_all(b"!");
    }
}

#[track_caller]
pub fn assert_all_exited(connections: Vec<Connection>) {
    for Connection(mut stream) in connections {
        stream.set_nonblocking(false).unwrap();
        stream.set_read_timeout(Some(TEST_TIMEOUT)).unwrap();
        if let Err(error) = stream.read_to_end(&mut Vec::new()) {
            assert_eq!(error.kind(), ErrorKind::ConnectionReset, "a process is still running");
        }
    }
}
