//! The programs that come with the game, as source.

pub struct HouseProgram {
    pub name: &'static str,
    pub about: &'static str,
    pub source: &'static str,
}

/// The name and source of the file that any program may include.
pub const STANDARD_INCLUDE: (&str, &str) = ("std.asm", include_str!("../programs/std.asm"));

/// The files that lie beside the house bots.
pub const HOUSE_INCLUDES: &[(&str, &str)] = &[
    ("tracker.asm", include_str!("../programs/tracker.asm")),
    ("team.asm", include_str!("../programs/team.asm")),
];

pub const HOUSE: [HouseProgram; 5] = [
    HouseProgram { name: "idle", about: "halts at once", source: include_str!("../programs/idle.asm") },
    HouseProgram {
        name: "random",
        about: "drives and fires at random",
        source: include_str!("../programs/random.asm"),
    },
    HouseProgram {
        name: "rookie",
        about: "ambles about, and fires at where it last saw something",
        source: include_str!("../programs/rookie.asm"),
    },
    HouseProgram {
        name: "veteran",
        about: "tracks its target and leads it, while driving between waypoints",
        source: include_str!("../programs/veteran.asm"),
    },
    HouseProgram {
        name: "champion",
        about: "weaves, leads curving targets, avoids holes, and shares targets by radio",
        source: include_str!("../programs/champion.asm"),
    },
];
