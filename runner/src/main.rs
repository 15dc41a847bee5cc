//! The command line, with the built-in games.

fn main() -> std::process::ExitCode {
    runner::main()
}
