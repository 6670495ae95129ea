//! roxlap-formats: loading, editing and saving Voxlap maps.

use plumbline_adapter::{get, json, Adapter, Answer, Bytes, Refusal, Value};
use roxlap_formats::edit::{self, SpanOp, Vspan, MAXZDIM};
use roxlap_formats::vxl::{self, Vxl};
use roxlap_formats::VoxColor;

/// Room for the longest run list, and for what one edit adds to it.
const RUN_BUFFER: usize = 264;
/// Room for the longest column.
const COLUMN_BYTES: usize = 1100;

/// The list ends with the run that reaches the bottom. That run is empty where the bottom is air.
fn used_part(buffer: &[i32]) -> Vec<i32> {
    let last = buffer.chunks(2).position(|run| run[1] >= MAXZDIM);
    buffer[..last.map_or(buffer.len(), |run| 2 * run + 2)].to_vec()
}

fn runs_of(column: &[u8]) -> Vec<i32> {
    let mut buffer = [0; RUN_BUFFER];
    edit::expandrle(column, &mut buffer);
    used_part(&buffer)
}

fn edit_runs(args: &Value, apply: fn(&mut [i32], i32, i32)) -> Answer<Vec<i32>> {
    let mut buffer: Vec<i32> = get(args, "runs")?;
    buffer.resize(RUN_BUFFER, 0);
    apply(&mut buffer, get(args, "from")?, get(args, "to")?);
    Ok(used_part(&buffer))
}

/// The library takes spans already moved into the map, and sorted by z as well.
fn placed_spans(edit: &Value) -> Answer<Vec<Vspan>> {
    let [dx, dy, dz]: [i32; 3] = get(edit, "offset")?;
    let place = |[x, y, first, last]: [i32; 4]| {
        let span = Vspan {
            x: (x + dx).try_into().ok()?,
            y: (y + dy).try_into().ok()?,
            z0: (first + dz).max(0).try_into().ok()?,
            z1: (last + dz).min(MAXZDIM - 1).try_into().ok()?,
        };
        (span.z0 <= span.z1).then_some(span)
    };
    let given: Vec<[i32; 4]> = get(edit, "spans")?;
    let mut spans: Vec<Vspan> = given.into_iter().filter_map(place).collect();
    spans.sort_by_key(|span| (span.y, span.x, span.z0));
    Ok(spans)
}

fn apply(world: &mut Vxl, edit: &Value) -> Answer<()> {
    let tag: u8 = get(edit, "tag")?;
    let color = move |x, y, z| VoxColor(u32::from_le_bytes([z as u8, y as u8, x as u8, tag]));
    let mode: &str = get(edit, "mode")?;
    let op = match mode {
        "remove" => SpanOp::Carve,
        _ => SpanOp::Insert,
    };
    match get(edit, "op")? {
        "setcube" if mode == "paint" => {
            let [x, y, z] = get(edit, "p")?;
            let Bytes(paint) = get(edit, "color")?;
            let paint = VoxColor(u32::from_le_bytes(paint[..].try_into()?));
            edit::set_cube(world, x, y, z, Some(paint));
        }
        "setcube" => {
            let [x, y, z] = get(edit, "p")?;
            edit::set_cube_with_colfunc(world, x, y, z, op, color);
        }
        "setrect" => {
            edit::set_rect_with_colfunc(world, get(edit, "a")?, get(edit, "b")?, op, color)
        }
        "setspans" => edit::set_spans_with_colfunc(world, &placed_spans(edit)?, op, color),
        "setsphere" => match u32::try_from(get::<i32>(edit, "r")?) {
            Ok(radius) if edit["power"] == 2 => {
                edit::set_sphere_with_colfunc(world, get(edit, "c")?, radius, op, color);
            }
            _ => return Err(Refusal::Skip("only round, unsigned spheres".into())),
        },
        other => return Err(Refusal::Skip(format!("no {other}"))),
    }
    Ok(())
}

fn load(file: &Value) -> Answer<Vxl> {
    Ok(vxl::parse(&std::fs::read(get::<&str>(file, "path")?)?)?)
}

fn edited_map(args: &Value) -> Answer<Vxl> {
    let mut world = load(&args["map"])?;
    let edits: Vec<Value> = get(args, "edits")?;
    if !edits.is_empty() {
        // The pool never grows by itself.
        world.reserve_edit_capacity(COLUMN_BYTES * (world.vsid as usize + 2).pow(2).min(1 << 16));
    }
    for edit in &edits {
        apply(&mut world, edit)?;
    }
    Ok(world)
}

fn map_voxels(args: &Value) -> Answer<Vec<Value>> {
    let world = edited_map(args)?;
    let voxel = |[x, y, z]: [u32; 3]| {
        if let Some(VoxColor(color)) = world.voxel_color(x, y, z) {
            return json!(Bytes(color.to_le_bytes().into()));
        }
        let runs = runs_of(world.column_data((y * world.vsid + x) as usize));
        let holds = |run: &[i32]| (run[0]..run[1]).contains(&(z as i32));
        json!(if runs.chunks(2).any(holds) {
            "hidden"
        } else {
            "air"
        })
    };
    let cells: Vec<[u32; 3]> = get(args, "cells")?;
    Ok(cells.into_iter().map(voxel).collect())
}

fn main() -> std::io::Result<()> {
    Adapter::new("roxlap-formats 0.32.0")
        .profiles(&["voxlap"])
        .declare("bottom_layer", "open")
        .declare("round_spheres_only", true)
        .on("column.runs", |args| {
            Ok(runs_of(&get::<Bytes>(args, "column")?.0))
        })
        .on("runs.insert", |args| edit_runs(args, edit::insslab))
        .on("runs.remove", |args| edit_runs(args, edit::delslab))
        .on("map.size", |args| {
            let side = load(args)?.vsid;
            Ok(json!({"width": side, "height": side, "depth": MAXZDIM}))
        })
        .on("map.voxels", map_voxels)
        .on("map.rewrite", |args| {
            let saved = vxl::serialize(&edited_map(args)?);
            Ok(std::fs::write(get::<&str>(args, "out")?, saved)?)
        })
        .serve()
}
