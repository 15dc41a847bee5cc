//! `serve`: every registered game, in a browser.

use clap::Args;
use framework::Result;

use crate::commands::flags::Common;
use crate::serve;

#[derive(Args)]
pub(crate) struct Serve {
    /// The port on this machine; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
}

impl Serve {
    pub(crate) fn run(self, common: Common) -> Result<()> {
        serve::run(self.port, common.seed, common.json)
    }
}
