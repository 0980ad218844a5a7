use std::sync::Arc;

use serde::Serialize;

use super::{Num, Sketch};

/// Something that stays in the picture until a later scene changes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Shape {
    /// The world runs from (0, 0) to (`width`, `height`). Every scene has one.
    Stage { width: Num, height: Num, view: View },
    /// Ground seen from the side. `heights[i]` is the height at x = i, and it runs straight in between.
    Terrain { heights: Vec<Num> },
    /// Squares of side `cell` seen from above, whose south-west corner is (`x`, `y`). Rows run north first:
    /// `.` is bare ground, `#` a wall, `~` water, `O` a hole, `@` a base, and `1` to `9` an obstacle with that
    /// many ninths of its strength left. Keep the `Arc` between scenes, and comparing them costs nothing.
    Tiles { x: Num, y: Num, cell: Num, rows: Arc<Vec<String>> },
    Sprite {
        sprite: Sprite,
        x: Num,
        y: Num,
        /// The body's length.
        size: Num,
        /// Where the body points. Seen from the side, that is the slope it stands on.
        heading: Num,
        /// Where the gun points, whatever the heading.
        turret: Num,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        shielded: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        wrecked: bool,
    },
    /// A state that shows on its seat's sprite.
    Badge { badge: Badge },
    /// A wedge whose point is at its seat's sprite. `width` is the whole angle, about `direction`.
    Sector { style: SectorStyle, direction: Num, width: Num, radius: Num },
    /// A shot in flight, seen from above.
    Shell { x: Num, y: Num, heading: Num },
    /// Packages that lie on unit squares.
    Piles { piles: Arc<Vec<Pile>> },
    /// Where the packages that its seat carries must go.
    Destinations { piles: Arc<Vec<Pile>> },
    /// An amount out of `max`, on its seat's panel. A seat's first bar also floats over its sprite.
    Gauge { label: &'static str, value: Num, max: Num, style: GaugeStyle },
    /// A labelled fact, on its seat's panel or, with no seat, in the headline.
    Readout { label: &'static str, text: String },
    /// Blows toward +x when positive. `max` is the strongest that it can be.
    Wind { value: Num, max: Num },
    #[serde(untagged)]
    Sketch(Sketch),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum View {
    Side,
    Top,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Sprite {
    /// A tank seen from the side. Its position is the middle of the underside of its tracks.
    SideTank,
    /// This and the rest are seen from above, and their position is their centre.
    Tank,
    LaserTank,
    Rover,
    Courier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Badge {
    Thinking,
    Boosting,
    Cloaked,
    /// It carries something.
    Laden,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SectorStyle {
    /// Obstacles cast shadows in it.
    Vision,
    Radar,
    /// A scan that found nothing. Its radius is its reach.
    Scan,
    /// A scan that found something at its radius.
    Contact,
}

/// Packages on the unit square whose south-west corner is (`x`, `y`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Pile {
    pub x: u32,
    pub y: u32,
    pub count: u32,
    pub weight: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum GaugeStyle {
    Bar,
    /// A few dots, such as rounds won.
    Pips,
}
