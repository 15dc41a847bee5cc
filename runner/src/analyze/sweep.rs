//! The values of one option that a report compares.

use std::str::FromStr;

use framework::{Error, GameSetup, OptionKind, Result};

const MAX_SWEEP_VALUES: i128 = 100;

#[derive(Clone)]
pub(crate) struct Sweep {
    key: String,
    first: i64,
    last: i64,
}

impl FromStr for Sweep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parsed = text.split_once('=').and_then(|(key, range)| {
            let (first, last) = range.split_once("..")?;
            let last = last.trim_start_matches('=');
            Some(Self {
                key: key.trim().to_owned(),
                first: first.trim().parse().ok()?,
                last: last.trim().parse().ok()?,
            })
        });
        let sweep = parsed.ok_or_else(|| {
            Error::new("expected KEY=A..B with whole numbers, such as size=5..15")
        })?;
        match i128::from(sweep.last) - i128::from(sweep.first) {
            ..0 => Err(Error::new(
                "the range is empty: put the smaller number first",
            )),
            MAX_SWEEP_VALUES.. => Err(Error::new(format!(
                "a sweep has at most {MAX_SWEEP_VALUES} values"
            ))),
            _ => Ok(sweep),
        }
    }
}

impl Sweep {
    pub(super) fn setups(
        &self,
        base: &GameSetup,
    ) -> Result<(Option<&'static str>, Vec<GameSetup>)> {
        let option = base.entry().option(&self.key)?;
        if !matches!(option.kind, OptionKind::Number(_) | OptionKind::Decimal(_)) {
            return Err(Error::new(format!(
                "{} is {}, and only a number can be swept",
                option.name, option.kind
            )));
        }
        let setups =
            (self.first..=self.last).map(|value| base.with(option.name, &value.to_string()));
        Ok((Some(option.name), setups.collect::<Result<_>>()?))
    }
}
