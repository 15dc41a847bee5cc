//! The runner with this crate's plugins, as any plugin author builds it.

use tests as _;

fn main() -> std::process::ExitCode {
    runner::main()
}
