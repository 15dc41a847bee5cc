use framework::{GameSetup, Referee, Rng};
use rstest::rstest;

use crate::support::*;

fn read(game: &str, written: &str) -> Result<String, String> {
    let mut referee = Referee::new(&GameSetup::parse(game).unwrap(), 0);
    referee
        .play_written(written)
        .map_err(|error| error.to_string())?;
    let moves: Vec<String> = referee
        .history()
        .iter()
        .map(|ply| ply.mv.to_string())
        .collect();
    Ok(moves.join(" "))
}

#[rstest]
fn the_cases(#[values(0, 1, 2, 3, 4, 5, 6, 7)] number: usize) {
    let all: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../cases/move-lists.json")).unwrap();
    let text = |key: &str| all[number][key].as_str();
    assert_eq!(all.len(), 8);
    assert_eq!(
        read(text("game").unwrap(), text("written").unwrap())
            .ok()
            .as_deref(),
        text("means")
    );
}

#[rstest]
#[case("chess", "1.e4 e5 2. Nf3 2... Nc6", "e2e4 e7e5 g1f3 b8c6")]
#[case("checkers", "1. 11-15 22-18; 2. 15x22", "11-15 22-18 15x22")]
#[case("alak:size=12", "1,12,2", "1 12 2")]
#[case("javelin", "9,4, @9,3, 8,4", "9,4 @9,3 8,4")]
#[case(
    "othello",
    "d3 c3 b3 b2 f5 a3 a1 c1 e3",
    "d3 c3 b3 b2 f5 a3 a1 c1 pass e3"
)]
#[case("othello", "d3c3b3b2f5a3a1c1PASSe3", "d3 c3 b3 b2 f5 a3 a1 c1 pass e3")]
#[case("pig", "Roll@4hold", "roll @4 hold")]
#[case("sticks", "312", "3 1 2")]
#[case("connect-four", "4453.", "4 4 5 3")]
#[case("connect-four", "4 4 5 3.", "4 4 5 3")]
#[case("connect-four", "1. 4 1... 4 2. 5", "4 4 5")]
#[case("connect-four", "1.4 4 2.5 3", "4 4 5 3")]
#[case("othello", "1.f5,d6,2.c3.", "f5 d6 c3")]
#[case("chess", "23. E4 e5 24. nf3 25.", "e2e4 e7e5 g1f3")]
fn more_lists(#[case] game: &str, #[case] written: &str, #[case] means: &str) {
    assert_eq!(read(game, written).as_deref(), Ok(means));
}

#[rstest]
#[case(
    "alak:size=12",
    "5 112",
    "move 2, \"112\": it can be read as \"11 2\" or as \"1 12\""
)]
#[case("othello", "f5d6a1", "after \"f5 d6\", no legal move starts \"a1\"")]
#[case("javelin", "9,4,77", "no legal move starts")]
#[case("alak:size=1", "1 1", "already over")]
#[case(
    "connect-four",
    "4 4. 5",
    "move 2, \"4.\": it could be a move or a move number"
)]
#[case("connect-four", "44. 5", "a move or a move number")]
#[case("connect-four", "1. 4 4 2.", "a move or a move number")]
#[case("connect-four", "4 1.5", "no legal move starts \".5\"")]
#[case("chess", "d4 e5 Bd2 e4 a3 Bb4 h3 Bc3 BXC3", "b2c3 or d2c3")]
#[case("chess", "Nf3 a6 d3 a5 Nd2", "b1d2 or f3d2")]
fn nothing_is_guessed_or_dropped(#[case] game: &str, #[case] written: &str, #[case] message: &str) {
    let error = read(game, written).unwrap_err();
    assert!(error.contains(message), "{error}");
}

#[rstest]
fn any_game_reads_back_with_commas_and_numbers(#[values("", ",", " ,")] separator: &str) {
    for game in GAMES {
        let (mut referee, mut rng) = (referee(game, ""), Rng::new(1));
        while referee.outcome().is_none() && referee.history().len() < 80 {
            let moves = framework::Game::legal_moves(referee.position());
            referee.play(&moves[rng.below(moves.len())]).unwrap();
        }
        let moves: Vec<String> = referee
            .history()
            .iter()
            .map(|ply| ply.mv.to_string())
            .collect();
        let written: String = (1..)
            .zip(&moves)
            .map(|(number, mv)| format!("{number}. {}{separator} ", mv.to_uppercase()))
            .collect();
        assert_eq!(read(game, &written), Ok(moves.join(" ")), "{game}");
    }
}
