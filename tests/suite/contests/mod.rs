//! Tournaments, reports and outside engines.

mod analyze;
mod matches;
mod ugi;
