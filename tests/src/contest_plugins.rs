//! Games and bots for the tests of tournaments and reports.
