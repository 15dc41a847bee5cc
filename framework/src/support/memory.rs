//! How much memory the system will let this process have.

use std::fs;
use std::sync::LazyLock;

/// A list reserves up to twice what it holds, and a limit on address space counts that too.
const RESERVED_PER_BYTE: usize = 3;

/// `wanted`, or less if a limit such as `ulimit -v` would end the process before that.
/// Only Linux says what its limits are.
pub fn affordable(wanted: usize) -> usize {
    static LIMIT: LazyLock<Option<usize>> = LazyLock::new(|| {
        let limits =
            ["Max address space", "Max data size"].map(|name| number_in("/proc/self/limits", name));
        limits.into_iter().flatten().min()
    });
    let Some(limit) = *LIMIT else {
        return wanted;
    };
    let used = number_in("/proc/self/status", "VmSize:").unwrap_or(0) << 10;
    let mebibytes = (limit.saturating_sub(used) / RESERVED_PER_BYTE) >> 20;
    wanted.min(mebibytes.max(1) << 20)
}

fn number_in(file: &str, label: &str) -> Option<usize> {
    let text = fs::read_to_string(file).ok()?;
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}
