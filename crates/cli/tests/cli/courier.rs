//! Courier: the 2002 wire from both ends, and the judges' files and logs.

mod files;
mod logs;
mod wire;

use crate::support::Yard;

/// North first. The base is at (2,1).
const MAP: &str = "..#.\n.@.~\n";
const PACKAGES: &str =
    "[((2,1),[Mk {uid=3, dest=(1,1), weight=11},\n  Mk {uid=4, dest=(1,2), weight=45}])]\n";
const FILES: [&str; 4] = ["--map", "pond.map", "--packages", "pond.packs"];

fn yard() -> Yard {
    let yard = Yard::new();
    yard.write("pond.map", MAP).write("pond.packs", PACKAGES);
    yard
}
