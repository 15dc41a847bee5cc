//! The runner as it ships. A package's tests can only start that package's own binaries.

fn main() -> std::process::ExitCode {
    runner::main()
}
