//! A plain picture of a scene, as a spectator sees it. The viewer draws the handsome one.

use std::collections::BTreeMap;

use botyard_core::Seat;
use botyard_core::math::Vec2;
use botyard_core::scene::{GaugeStyle, Num, Scene, Shape, Shown, Sketch, Sprite, View};
use tiny_skia::{
    Color, ColorU8, FillRule, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Point, Rect, Stroke, Transform,
};

const LONG_SIDE_PIXELS: f32 = 512.0;
/// A body is never drawn smaller, however large the world.
const LEAST_BODY_PIXELS: f32 = 7.0;

/// The viewer's colours for teams.
const TEAMS: [u32; 8] = [0x56b4e9, 0xe69f00, 0x1fbf92, 0xcc79a7, 0xf0e442, 0xe8702a, 0x5c8df0, 0xc9ced8];
const FLOOR: u32 = 0x18213a;
const SKY: u32 = 0x23345c;
const GROUND: u32 = 0x6b5b45;
const WRECK: u32 = 0x555b68;
const PARCEL: u32 = 0xd9b27c;
const WHITE: u32 = 0xf4f6fb;

/// Gives the shape and the bytes of an RGB array.
pub fn frame(scene: &Scene, team_size: usize) -> ([usize; 3], Vec<u8>) {
    let items = || scene.items.iter().map(|item| &item.shown).filter(|shown| !shown.belief);
    let mut canvas = items().find_map(Canvas::for_stage).expect("every scene has a stage");
    for shown in items() {
        if let (Shape::Sprite { x, y, size, .. }, Some(seat)) = (&shown.what, shown.seat) {
            let size = size.get().max(LEAST_BODY_PIXELS / canvas.scale);
            canvas.bodies.insert(seat, Body { at: point(*x, *y), size, has_bar: false });
        }
    }
    let mut layered = Vec::from_iter(items());
    layered.sort_by_key(|shown| match shown.what {
        Shape::Terrain { .. } | Shape::Tiles { .. } => 0,
        Shape::Sprite { .. } => 2,
        Shape::Gauge { .. } => 3,
        _ => 1,
    });
    for shown in layered {
        canvas.draw(shown, shown.seat.map_or(WHITE, |seat| TEAMS[seat / team_size % TEAMS.len()]));
    }
    let Canvas { pixmap, .. } = canvas;
    let pixels =
        Vec::from_iter(pixmap.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]));
    ([pixmap.height() as usize, pixmap.width() as usize, 3], pixels.into_flattened())
}

struct Canvas {
    pixmap: Pixmap,
    scale: f32,
    to_pixels: Transform,
    bodies: BTreeMap<Seat, Body>,
}

#[derive(Clone, Copy)]
struct Body {
    at: Point,
    size: f32,
    has_bar: bool,
}

impl Canvas {
    fn for_stage(shown: &Shown<Shape>) -> Option<Self> {
        let Shape::Stage { width, height, view } = shown.what else { return None };
        let scale = LONG_SIDE_PIXELS / width.get().max(height.get());
        // Video encoders want even sides.
        let [columns, rows] =
            [width, height].map(|side| ((side.get() * scale / 2.0).round() as u32 * 2).max(2));
        let mut pixmap = Pixmap::new(columns, rows)?;
        pixmap.fill(color(if view == View::Side { SKY } else { FLOOR }, 255));
        let to_pixels = Transform::from_row(scale, 0.0, 0.0, -scale, 0.0, rows as f32);
        Some(Self { pixmap, scale, to_pixels, bodies: BTreeMap::new() })
    }

    fn draw(&mut self, shown: &Shown<Shape>, own: u32) {
        let body = shown.seat.and_then(|seat| self.bodies.get(&seat).copied());
        let dot = 2.5 / self.scale;
        match (&shown.what, body) {
            (Shape::Terrain { heights }, _) => {
                let ridge = heights.iter().enumerate().map(|(x, y)| Point::from_xy(x as f32, y.get()));
                let feet = [Point::from_xy(heights.len() as f32, 0.0), Point::zero()];
                self.fill(outline(ridge.chain(feet)), GROUND, 255);
            }
            (Shape::Tiles { x, y, cell, rows }, _) => self.tiles(point(*x, *y), cell.get(), rows),
            (
                &Shape::Sprite { sprite, heading, turret, shielded, wrecked, .. },
                Some(Body { at, size, .. }),
            ) => {
                let is_side = sprite == Sprite::SideTank;
                let at = if is_side { toward(at, heading.get() + 90.0, 0.2 * size) } else { at };
                let breadth = if is_side { 0.2 } else { 0.4 };
                let corner = |(along, across): (f32, f32)| {
                    toward(
                        toward(at, heading.get(), along * size),
                        heading.get() + 90.0,
                        across * breadth * size,
                    )
                };
                let hull = [(0.4, 1.0), (0.6, 0.0), (0.4, -1.0), (-0.5, -1.0), (-0.5, 1.0)].map(corner);
                self.fill(outline(hull), if wrecked { WRECK } else { own }, 255);
                if sprite != Sprite::Courier && !wrecked {
                    self.stroke(outline([at, toward(at, turret.get(), 0.8 * size)]), WHITE);
                }
                if shielded {
                    self.stroke(PathBuilder::from_circle(at.x, at.y, 0.8 * size), own);
                }
            }
            (&Shape::Sector { direction, width, radius, .. }, Some(Body { at, .. })) => {
                let width = width.get().max(0.5);
                let rim =
                    |step| toward(at, direction.get() + width * (step as f32 / 24.0 - 0.5), radius.get());
                self.fill(outline((0..=24).map(rim).chain([at])), own, 40);
            }
            (Shape::Shell { x, y, .. }, _) => {
                self.fill(PathBuilder::from_circle(x.get(), y.get(), dot), own, 255)
            }
            (Shape::Piles { piles } | Shape::Destinations { piles }, _) => {
                for pile in piles.iter() {
                    let (x, y, half) = (pile.x as f32 + 0.5, pile.y as f32 + 0.5, 0.3);
                    match shown.what {
                        Shape::Piles { .. } => {
                            self.fill(rect(x - half, y - half, 2.0 * half, 2.0 * half), PARCEL, 255)
                        }
                        _ => self.stroke(PathBuilder::from_circle(x, y, half), own),
                    }
                }
            }
            (Shape::Gauge { value, max, style: GaugeStyle::Bar, .. }, Some(body)) if !body.has_bar => {
                let Body { at, size, .. } = body;
                let bar = |share: f32| rect(at.x - size / 2.0, at.y + 0.9 * size, size * share, dot);
                self.fill(bar(1.0), WRECK, 255);
                self.fill(bar((value.get() / max.get()).clamp(0.0, 1.0)), own, 255);
                self.bodies.extend(shown.seat.map(|seat| (seat, Body { has_bar: true, ..body })));
            }
            (Shape::Sketch(Sketch::Line { points, .. }), _) => {
                self.stroke(outline(points.iter().map(|&[x, y]| point(x, y))), own);
            }
            (Shape::Sketch(Sketch::Circle { x, y, radius, .. }), _) => {
                self.stroke(PathBuilder::from_circle(x.get(), y.get(), radius.get()), own);
            }
            (Shape::Sketch(Sketch::Rect { x, y, width, height, .. }), _) => {
                self.stroke(rect(x.get(), y.get(), width.get(), height.get()), own);
            }
            _ => {}
        }
    }

    /// One pixel for each tile, stretched.
    fn tiles(&mut self, corner: Point, cell: f32, rows: &[String]) {
        let columns = rows.iter().map(String::len).max().unwrap_or(0);
        let Some(mut tiles) = Pixmap::new(columns as u32, rows.len() as u32) else { return };
        for (pixels, row) in tiles.pixels_mut().chunks_mut(columns).zip(rows.iter().rev()) {
            for (pixel, tile) in pixels.iter_mut().zip(row.bytes()) {
                let (rgb, alpha): (u32, u8) = match tile {
                    b'#' => (0x7d879e, 255),
                    b'~' => (0x1f5f9e, 255),
                    b'O' => (0x000000, 255),
                    b'@' => (0x3f7f5f, 255),
                    b'1'..=b'9' => (0x7d879e, 75 + 20 * (tile - b'0')),
                    _ => continue,
                };
                let [_, red, green, blue] = rgb.to_be_bytes();
                *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
            }
        }
        let placed = self.to_pixels.pre_translate(corner.x, corner.y).pre_scale(cell, cell);
        self.pixmap.draw_pixmap(0, 0, tiles.as_ref(), &PixmapPaint::default(), placed, None);
    }

    fn fill(&mut self, path: Option<Path>, rgb: u32, alpha: u8) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &paint(rgb, alpha), FillRule::Winding, self.to_pixels, None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, rgb: u32) {
        if let Some(path) = path {
            let stroke = Stroke { width: 2.0 / self.scale, ..Stroke::default() };
            self.pixmap.stroke_path(&path, &paint(rgb, 255), &stroke, self.to_pixels, None);
        }
    }
}

fn point(x: Num, y: Num) -> Point {
    Point::from_xy(x.get(), y.get())
}

fn toward(from: Point, degrees: f32, distance: f32) -> Point {
    let offset = Vec2::from_degrees(degrees.into()) * distance.into();
    from + Point::from_xy(offset.x as f32, offset.y as f32)
}

fn outline(points: impl IntoIterator<Item = Point>) -> Option<Path> {
    let (mut path, mut points) = (PathBuilder::new(), points.into_iter());
    let first = points.next()?;
    path.move_to(first.x, first.y);
    points.for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

fn rect(x: f32, y: f32, width: f32, height: f32) -> Option<Path> {
    Rect::from_xywh(x, y, width, height).map(PathBuilder::from_rect)
}

fn color(rgb: u32, alpha: u8) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, alpha)
}

fn paint(rgb: u32, alpha: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(color(rgb, alpha));
    paint
}
