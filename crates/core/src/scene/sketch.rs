use serde::{Deserialize, Serialize};

use super::{Num, Point};

/// A plain mark, which a bot may draw too. With no `color` it takes its seat's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Sketch {
    Line {
        points: Vec<Point>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        color: Option<Color>,
    },
    Circle {
        x: Num,
        y: Num,
        radius: Num,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        color: Option<Color>,
    },
    /// (`x`, `y`) is the corner with the least coordinates.
    Rect {
        x: Num,
        y: Num,
        width: Num,
        height: Num,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        color: Option<Color>,
    },
    Text {
        x: Num,
        y: Num,
        text: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        color: Option<Color>,
    },
}

/// Names rather than values, so that the viewer can keep them apart for colour-blind people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Color {
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    White,
    #[serde(alias = "gray")]
    Grey,
}

impl Sketch {
    /// About the bytes that it takes to store.
    pub(crate) fn weight(&self) -> usize {
        64 + match self {
            Self::Line { points, .. } => 16 * points.len(),
            Self::Text { text, .. } => text.len(),
            Self::Circle { .. } | Self::Rect { .. } => 0,
        }
    }
}
