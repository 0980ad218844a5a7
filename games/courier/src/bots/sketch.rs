//! A bot's plans, drawn for the viewer.

use botyard_core::Notebook;
use botyard_core::scene::{Color, Sketch};

use super::flood::Field;
use crate::{Square, draw};

/// These keep a long match within a notebook's room for drawings.
const MOST_STEPS: usize = 200;
const MOST_STOPS: usize = 8;

/// The path from the robot to the source of `field`.
pub fn way(notebook: &mut Notebook, field: &Field, from: Square) {
    if !notebook.is_kept() {
        return;
    }
    let mut corners: Vec<Square> = Vec::new();
    for square in field.path(from).take(MOST_STEPS) {
        if matches!(corners[..], [.., before, _] if before.x == square.x || before.y == square.y) {
            corners.pop();
        }
        corners.push(square);
    }
    line(notebook, &corners, None);
}

/// The next stops, joined in order: green where it will deliver, and yellow where it will fetch or look.
pub fn stops(notebook: &mut Notebook, stops: impl Iterator<Item = (Square, bool)>) {
    if !notebook.is_kept() {
        return;
    }
    let mut squares = Vec::new();
    for (square, delivers) in stops.take(MOST_STOPS) {
        let (middle, color) =
            (draw::middle(square), Some(if delivers { Color::Green } else { Color::Yellow }));
        notebook.draw(Sketch::Circle { x: middle.x.into(), y: middle.y.into(), radius: 0.45.into(), color });
        squares.push(square);
    }
    line(notebook, &squares, Some(Color::Grey));
}

/// Marks a turn on which tactics overrode the plan.
pub fn alarm(notebook: &mut Notebook, at: Square) {
    let [x, y] = [at.x, at.y].map(|along| (f64::from(along) - 1.0).into());
    notebook.draw(Sketch::Rect { x, y, width: 1.0.into(), height: 1.0.into(), color: Some(Color::Red) });
}

fn line(notebook: &mut Notebook, squares: &[Square], color: Option<Color>) {
    if squares.len() > 1 {
        let points = squares.iter().map(|&square| draw::middle(square).into()).collect();
        notebook.draw(Sketch::Line { points, color });
    }
}
