//! metered_bots.
