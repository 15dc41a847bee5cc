//! The `walk` tool.

use framework::{Error, Game, Result, ToolOutput, register_tool};
use serde_json::json;

use super::game::WalkingBoard;

fn step_count(place: usize, word: &str) -> Result<u64> {
    word.parse().map_err(|_| {
        let fault = match word.parse::<f64>() {
            Ok(number) if number < 0.0 => "cannot be negative".to_owned(),
            _ => format!("must be a whole number from 0 to {}", u64::MAX),
        };
        Error::new(format!("step count {place}, \"{word:.30}\", {fault}"))
    })
}

fn walk(game: &WalkingBoard, arguments: &[String]) -> Result<ToolOutput> {
    let words = arguments
        .iter()
        .flat_map(|argument| argument.split_whitespace());
    let counts: Vec<u64> = (1..)
        .zip(words)
        .map(|(place, word)| step_count(place, word))
        .collect::<Result<_>>()?;
    let mut walk = game.state().clone();
    let scores = walk.walk(&counts);
    let board = walk.board();
    let mut text = board.to_string();
    for (seat, score) in scores.iter().enumerate() {
        text += &format!("\n{}: {score} points", game.seat_name(seat));
    }
    let position = [board.position().x, board.position().y];
    let json = json!({ "scores": scores, "tiles": board.tiles(), "position": position });
    Ok(ToolOutput::new(text, json.to_string()))
}

register_tool!(
    WalkingBoard,
    "walk",
    "COUNT...",
    "Gives the step counts to the players in turn",
    walk
);
