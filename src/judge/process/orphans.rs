//! On Linux the judge is a child subreaper: orphan processes are reparented to it, so it can also
//! kill descendants that have left their process group.

use std::fs;
use std::sync::OnceLock;

use nix::sys::prctl;
use nix::sys::signal::{self, Signal};
use nix::sys::wait::waitpid;
use nix::unistd::{Pid, getpgid};

/// Child processes that existed at startup, such as a shell's `>(tee log)`. They are never killed.
static INHERITED_CHILDREN: OnceLock<Vec<Pid>> = OnceLock::new();

pub fn become_subreaper() {
    INHERITED_CHILDREN.get_or_init(|| list_children(Pid::this()));
    // This call fails under QEMU user mode, where each run's process group is still killed.
    _ = prctl::set_child_subreaper(true);
}

/// Kills every child process except `INHERITED_CHILDREN`. No run may be in progress.
pub fn kill_children() {
    let Some(inherited_children) = INHERITED_CHILDREN.get() else { return };
    // Killing an orphan reparents its children to the judge, so repeat until no child is killed.
    let mut has_killed = true;
    while has_killed {
        has_killed = false;
        for child in list_children(Pid::this()) {
            if !inherited_children.contains(&child) && signal::kill(child, Signal::SIGKILL).is_ok()
            {
                has_killed |= waitpid(child, None).is_ok();
            }
        }
    }
}

/// Lists the leader of `group_id`, the judge's other children in that process group, and all their
/// descendants. A parent precedes its children.
pub fn list_process_tree(group_id: Pid) -> Vec<Pid> {
    let mut process_ids = list_children(Pid::this());
    process_ids.retain(|&child| child != group_id && getpgid(Some(child)) == Ok(group_id));
    // Add the leader explicitly, because some kernels have no `children` file in `/proc`.
    process_ids.push(group_id);
    let mut parent_index = 0;
    while parent_index < process_ids.len() {
        process_ids.extend(list_children(process_ids[parent_index]));
        parent_index += 1;
    }
    process_ids
}

/// Lists the children of all threads of `parent`. The list is empty if `parent` has exited.
fn list_children(parent: Pid) -> Vec<Pid> {
    let mut children = Vec::new();
    let Ok(threads) = fs::read_dir(format!("/proc/{parent}/task")) else {
        return children;
    };
    for thread in threads.flatten() {
        let children_text = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        children.extend(children_text.split_whitespace().flat_map(str::parse).map(Pid::from_raw));
    }
    children
}
