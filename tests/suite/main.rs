//! Every suite, in one program so that it links once.

mod support;

mod alak;
mod connect_four;
mod javelin;
mod othello;
mod pig;
mod tic_tac_toe;
mod walking_board;

mod bots;
mod conformance;
mod maze;
mod referee;
mod solver;

mod cli;
mod contests;
mod docs;
mod new;
mod outside;
mod play;
mod records;
mod serve;

use ::{games as _, tests as _};
