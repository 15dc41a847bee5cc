//! Games for the tests of the page.
