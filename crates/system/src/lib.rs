//! All that differs between operating systems, so that no other crate asks which one it is on.
//!
//! `linux` and `portable` offer the same items. `portable` is for macOS and Windows, where a native bot is timed
//! by the clock and cannot be confined. Linux compiles it too for its tests, which run on real processes.

pub mod files;
#[cfg(target_os = "linux")]
mod linux;
pub mod pipes;
#[cfg(any(test, not(target_os = "linux")))]
#[cfg_attr(target_os = "linux", allow(dead_code, unused_imports, reason = "only its tests use it here"))]
mod portable;
mod resources;
mod stop;

#[cfg(target_os = "linux")]
use self::linux as this_system;
#[cfg(not(target_os = "linux"))]
use self::portable as this_system;
pub use self::resources::{Usage, allow_most_open_files, is_shortage};
pub use self::stop::StopSignals;
pub use self::this_system::{CAN_FORK_PYTHON, Core, Tree, confine, terminal};

/// Python's installer for Windows makes no `python3`.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// The calling convention of Windows wants it even for compiled WebAssembly.
pub const NEEDS_UNWIND_INFO: bool = cfg!(windows);
