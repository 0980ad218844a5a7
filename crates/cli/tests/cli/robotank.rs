//! robotank.
