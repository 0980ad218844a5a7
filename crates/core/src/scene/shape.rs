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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum GaugeStyle {
    Bar,
    /// A few dots, such as rounds won.
    Pips,
}
