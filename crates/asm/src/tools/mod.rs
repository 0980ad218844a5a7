//! Ways to look at a program as it runs.

pub mod alone;
pub mod debugger;
pub mod profiler;
