//! roxlap-core's queries. roxlap-formats loads and reduces the maps for them.

use plumbline_adapter::{get, json, Adapter, Answer, Bytes, Value};
use roxlap_core::world_query::{getcube, Cube};
use roxlap_formats::vxl;

fn voxel(cube: Cube) -> Value {
    match cube {
        Cube::Air => json!("air"),
        Cube::UnexposedSolid => json!("hidden"),
        Cube::Color(color) => json!(Bytes(color.to_le_bytes().into())),
    }
}

fn column_voxel(args: &Value) -> Answer<Value> {
    let Bytes(column) = get(args, "column")?;
    let offsets = [0, column.len().try_into()?];
    Ok(voxel(getcube(&column, &offsets, 1, 0, 0, get(args, "z")?)))
}

fn voxels_at(level: u32, args: &Value) -> Answer<Vec<Value>> {
    let mut world = vxl::parse(&std::fs::read(get::<&str>(&args["map"], "path")?)?)?;
    if level > 0 {
        world.generate_mips(level + 1);
    }
    if level >= world.mip_count() {
        return Err("the library builds no such level".into());
    }
    let offsets = world.column_offset_for_mip(level);
    let query = |[x, y, z]: [i32; 3]| getcube(&world.data, offsets, world.vsid >> level, x, y, z);
    let cells: Vec<[i32; 3]> = get(args, "cells")?;
    Ok(cells.into_iter().map(query).map(voxel).collect())
}

fn main() -> std::io::Result<()> {
    Adapter::new("roxlap-core 0.32.0")
        .profiles(&["voxlap"])
        .exact()
        .declare("edit_ops", json!([]))
        .on("column.voxel", column_voxel)
        .on("map.voxels", |args| voxels_at(0, args))
        .on("map.mip", |args| voxels_at(get(args, "level")?, args))
        .serve()
}
