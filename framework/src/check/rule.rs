//! The rules that every game must keep.

use strum::{Display, EnumMessage};

/// A rule of the [`Game`](crate::Game) contract. Its `Display` states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text states it")]
pub enum Rule {
    #[strum(
        to_string = "an unfinished game must have a move",
        message = "return Turn::Over from `turn` here, or offer a pass"
    )]
    HasMoves,
    #[strum(
        to_string = "no move may be listed twice",
        message = "have `moves` push each move once"
    )]
    DistinctMoves,
    #[strum(
        to_string = "notation must not be ambiguous",
        message = "have the move's Display show all that sets it apart"
    )]
    UniqueNotation,
    #[strum(
        to_string = "notation must be one word, with no white space",
        message = "join the parts in the move's Display with `-` or `,`"
    )]
    OneWordNotation,
    #[strum(
        to_string = "notation must parse back to its move",
        message = "have `parse_move` accept what the move's Display writes, or remove it"
    )]
    NotationParses,
    #[strum(
        to_string = "a seat must be in range",
        message = "count seats from 0, and have `seats` give their number, the same all game"
    )]
    SeatInRange,
    #[strum(
        to_string = "play must be deterministic",
        message = "make randomness a Turn::Chance with a move for each result, and do not depend on a HashMap's order or on global state"
    )]
    Deterministic,
    #[strum(
        to_string = "a clone must not share state",
        message = "keep what changes in plain fields, and not behind an Arc or a static"
    )]
    IndependentClones,
    #[strum(
        to_string = "Eq and Hash must agree",
        message = "derive both, or have both cover the same fields"
    )]
    HashMatchesEq,
    #[strum(
        to_string = "equal positions must behave alike",
        message = "have Eq and Hash cover every field that changes, the seat to move too"
    )]
    EqualPositionsAgree,
    #[strum(
        to_string = "a chance move must have a weight above zero",
        message = "leave impossible results out of `moves`, and keep the weights' sum within 64 bits"
    )]
    PositiveWeights,
    #[strum(
        to_string = "payoffs must be shares that add up to 1",
        message = "mend `payoff`, or remove it and let the scores decide"
    )]
    PayoffsAddUp,
    #[strum(
        to_string = "a game must not panic",
        message = "look at the line that is named"
    )]
    Panic,
    #[strum(
        to_string = "a game must end",
        message = "make sure that play can always reach Turn::Over, or add a limit to the rules"
    )]
    Ends,
    #[strum(
        to_string = "a hook must agree with the plain rules",
        message = "mend the hook that is named, or remove it: hooks are optional"
    )]
    HooksAgree,
    #[strum(
        to_string = "a method must answer",
        message = "look for a loop in it that never ends at this position"
    )]
    Answers,
    #[strum(
        to_string = "payoffs must fit the game's scoring",
        message = "give teammates their team's `score`, and have `scoring` state the same teams and least score all game"
    )]
    ScoringFits,
    #[strum(
        to_string = "a secret must not be shown",
        message = "have `seen_by` take back all that the move has changed, the deck and counts too; if the move is shown as it is made, as the last of simultaneous moves is, have `is_secret` say false"
    )]
    SecretsHidden,
    #[strum(
        to_string = "a hidden move must be marked as secret",
        message = "have `is_secret` say true for each seat that does not learn the move, and never for the seat that makes it"
    )]
    SecretsMarked,
    #[strum(
        to_string = "what a seat sees must be settled",
        message = "have `seen_by` give Some from the first position on, and change nothing when it is applied again"
    )]
    SightSettled,
    #[strum(
        to_string = "whose turn it is, and that seat's moves, must not depend on a secret",
        message = "give an idle seat a pass rather than skip it, and have `seen_by` keep all that the seat's own moves depend on"
    )]
    TurnsPublic,
    #[strum(
        to_string = "what a seat sees must be enough to imagine a whole position",
        message = "have `turn` and `moves` make again whatever `seen_by` takes back, with nothing else changed, or write `imagine`"
    )]
    Imaginable,
    #[strum(
        to_string = "a view's clicks must lead to the moves that they claim",
        message = "give each move its own tiles in the order that they are clicked, where x counts from the left and y from the top"
    )]
    ClicksLead,
}

impl Rule {
    /// How to mend a game that breaks it.
    pub fn advice(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }
}

/// A rule, and what was seen that breaks it.
pub(super) type Breach = (Rule, String);

/// Returns a [`Breach`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $rule:ident, $($detail:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(($crate::check::rule::Rule::$rule, format!($($detail)+)));
        }
    };
}
pub(super) use require;
