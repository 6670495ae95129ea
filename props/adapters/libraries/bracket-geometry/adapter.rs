//! bracket-geometry's distances, rectangles and Bresenham lines.

use bracket_geometry::prelude as bracket;
use plumbline_adapter::{get, Adapter, Answer, Line, Point, Rect, Value};

fn to_bracket(Point { x, y }: Point) -> bracket::Point {
    bracket::Point { x, y }
}

fn from_bracket(bracket::Point { x, y }: bracket::Point) -> Point {
    Point { x, y }
}

fn point(args: &Value, key: &str) -> Answer<bracket::Point> {
    get(args, key).map(to_bracket)
}

fn rect(args: &Value, key: &str) -> Answer<bracket::Rect> {
    let Rect { x, y, w, h } = get(args, key)?;
    Ok(bracket::Rect::with_size(x, y, w, h))
}

fn manhattan(args: &Value) -> Answer<f64> {
    let distance = bracket::DistanceAlg::Manhattan.distance2d(point(args, "a")?, point(args, "b")?);
    Ok(distance.into())
}

fn rect_cells(args: &Value) -> Answer<Vec<Point>> {
    let limit: usize = get(args, "limit")?;
    let mut cells = Vec::new();
    rect(args, "rect")?.for_each(|cell| {
        if cells.len() < limit {
            cells.push(from_bracket(cell));
        }
    });
    Ok(cells)
}

fn line_cells(args: &Value) -> Answer<Vec<Point>> {
    let Line { from, to } = get(args, "line")?;
    let cells = bracket::BresenhamInclusive::new(to_bracket(from), to_bracket(to));
    Ok(cells.take(get(args, "limit")?).map(from_bracket).collect())
}

fn main() -> std::io::Result<()> {
    Adapter::new("bracket-geometry 0.8.7")
        .declare("center_rule", "corner_mean")
        .declare("lazy_lines", true)
        .on("point.manhattan", manhattan)
        .on("rect.contains", |args| {
            Ok(rect(args, "rect")?.point_in_rect(point(args, "point")?))
        })
        .on("rect.intersects", |args| {
            Ok(rect(args, "a")?.intersect(&rect(args, "b")?))
        })
        .on("rect.center", |args| {
            Ok(from_bracket(rect(args, "rect")?.center()))
        })
        .on("rect.cells", rect_cells)
        .on("line.cells", line_cells)
        .serve()
}
