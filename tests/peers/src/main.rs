//! Runs the framework beside its peers. `./run` builds and starts it; see `docs/performance.md`.

mod adapters;
mod alphabeta;
mod hookless;
mod mcts;
mod playouts;
mod race;
mod rules;
mod solving;

use std::env;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use framework::{AnyGame, GameSetup};
use rules::{Alak, ConnectFour, Rules};

fn start<R: Rules>() -> AnyGame {
    GameSetup::parse(R::SPEC).expect("a game").start().clone()
}

/// The output of the `runner` that was built without this benchmark's compiler flags.
fn runner(arguments: &[&str]) -> String {
    let output = Command::new(env::var_os("RUNNER").expect("RUNNER is set"))
        .args(arguments)
        .output();
    String::from_utf8_lossy(&output.expect("runner starts").stdout).into_owned()
}

fn main() -> ExitCode {
    let set = |name: &str| {
        PathBuf::from(env::var_os("PONS").expect("PONS names the folder of the Connect Four sets"))
            .join(name)
    };
    let limit = env::var("POSITIONS")
        .ok()
        .and_then(|limit| limit.parse().ok())
        .unwrap_or(usize::MAX);
    for measure in env::args().skip(1) {
        match measure.as_str() {
            "playouts" => {
                playouts::measure::<ConnectFour>(500_000);
                playouts::measure::<Alak<40>>(40_000);
            }
            "mcts" => {
                mcts::speed::<ConnectFour>(100_000);
                mcts::speed::<Alak<40>>(30_000);
            }
            "strength" => mcts::strength::<ConnectFour>(),
            "alphabeta" => {
                alphabeta::measure::<ConnectFour>(14);
                alphabeta::measure::<Alak<40>>(7);
            }
            "alak" => solving::retrograde::<Alak<14>>(),
            "bitbully" => ["Test_L2_R2", "Test_L1_R2"]
                .into_iter()
                .for_each(|name| solving::beside_bitbully(&set(name), limit)),
            name if name.starts_with("Test_") => {
                println!("Solving {name}");
                solving::solve_set(&set(name), limit);
            }
            _ => {
                eprintln!(
                    "{measure} is none of: playouts, mcts, strength, alphabeta, alak, bitbully, Test_L1_R1 and so on"
                );
                return ExitCode::from(2);
            }
        }
    }
    ExitCode::SUCCESS
}
