//! Laser tanks, whose bots pay for thinking with time.
