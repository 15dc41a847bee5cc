use framework::{Game, Turn};
use proptest::prelude::*;
use rstest::rstest;

use crate::support::*;

#[test]
fn perft() {
    assert_perft(
        "connect-four",
        &[7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572],
    );
}

/// The values are John Tromp's.
#[rstest]
#[case(4, 4, 0.5)]
#[case(5, 4, 0.5)]
#[case(5, 5, 0.5)]
#[case(6, 4, 0.0)]
#[case(7, 4, 0.5)]
#[ignore = "minutes"]
#[case(7, 6, 1.0)]
fn solved_values(#[case] width: u8, #[case] height: u8, #[case] payoff: f64) {
    let solved = run(&format!(
        "solve connect-four:width={width},height={height} --outcome-only --json"
    ))
    .json();
    assert_eq!(solved["payoffs"][0], payoff);
}

#[rstest]
#[case::at_once("1 2 1 2 1 2", [1.0, 0.0], 1)]
#[case::an_open_three("4 4 3 3", [1.0, 0.0], 3)]
#[case::too_late("4 4 3 3 5", [1.0, 0.0], 2)]
fn forced_wins(#[case] moves: &str, #[case] payoffs: [f64; 2], #[case] plies: u32) {
    let solution = solve(&position("connect-four", moves));
    assert_eq!(
        (solution.payoffs, solution.plies),
        (payoffs.to_vec(), Some(plies))
    );
}

#[rstest]
#[case("show connect-four:width=8,height=8", "does not fit")]
#[case(
    "show connect-four:height=1 --moves '1 1'",
    "move 2, \"1\": That column is full!"
)]
fn refusals(#[case] command: &str, #[case] message: &str) {
    run(command).fails(2, message);
}

fn has_four(columns: &[Vec<usize>], seat: usize) -> bool {
    let owns = |x: i32, y: i32| {
        columns
            .get(x as usize)
            .and_then(|column| column.get(y as usize))
            == Some(&seat)
    };
    let mut cells =
        (0..columns.len()).flat_map(|x| (0..columns[x].len()).map(move |y| (x as i32, y as i32)));
    cells.any(|(x, y)| {
        [(1, 0), (0, 1), (1, 1), (1, -1)]
            .iter()
            .any(|(dx, dy)| (0..4).all(|n| owns(x + n * dx, y + n * dy)))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn bitboards_agree_with_lists_on_every_shape(width in 1..=32_usize, slack in 0..3_usize, picks in prop::collection::vec(any::<prop::sample::Index>(), 64)) {
        let height = (64 / width - 1).saturating_sub(slack).max(1);
        let (mut game, mut columns) = (position(&format!("connect-four:width={width},height={height}"), ""), vec![Vec::new(); width]);
        for (ply, pick) in picks.iter().enumerate() {
            let open: Vec<usize> = (0..width).filter(|&x| columns[x].len() < height).collect();
            let won = has_four(&columns, (ply + 1) % 2);
            prop_assert_eq!((game.turn() == Turn::Over, game.score((ply + 1) % 2)), (won || open.is_empty(), won.into()));
            if game.turn() == Turn::Over {
                break;
            }
            let moves = game.legal_moves();
            prop_assert!(moves.iter().map(ToString::to_string).eq(open.iter().map(|x| (x + 1).to_string())));
            columns[*pick.get(&open)].push(ply % 2);
            game.play(pick.get(&moves));
        }
    }
}
