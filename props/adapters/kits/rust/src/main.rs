//! Puts plumbline's calls to your library.

use plumbline_adapter::{get, Adapter, Answer, Point, Rect, Value};

fn rect_contains(args: &Value) -> Answer<bool> {
    let rect: Rect = get(args, "rect")?;
    let point: Point = get(args, "point")?;
    // Call your library here instead.
    let dx = i64::from(point.x) - i64::from(rect.x);
    let dy = i64::from(point.y) - i64::from(rect.y);
    Ok((0..rect.w.into()).contains(&dx) && (0..rect.h.into()).contains(&dy))
}

fn main() -> std::io::Result<()> {
    Adapter::new("mylib")
        .on("rect.contains", rect_contains)
        .serve()
}
