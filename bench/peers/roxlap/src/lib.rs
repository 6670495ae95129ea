//! roxlap's public calls behind a C interface. Loops stay on this side, so no query pays for crossing it.

use std::hint::black_box;
use std::slice;

use roxlap_core::world_query::{Cube, getcube};
use roxlap_formats::color::VoxColor;
use roxlap_formats::edit::{self, SpanOp};
use roxlap_formats::vxl::{self, Vxl};

type Cell = [i32; 3];

/// Loads a Voxlap file, with `edit_room` bytes set aside for edits. Gives null if roxlap refuses it.
///
/// # Safety
/// `bytes` points to `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn roxlap_load(
    bytes: *const u8,
    size: usize,
    edit_room: usize,
) -> Option<Box<Vxl>> {
    let mut map = vxl::parse(unsafe { slice::from_raw_parts(bytes, size) }).ok()?;
    if edit_room > 0 {
        map.reserve_edit_capacity(edit_room);
    }
    Some(Box::new(map))
}

#[unsafe(no_mangle)]
pub extern "C" fn roxlap_free(_map: Box<Vxl>) {}

#[unsafe(no_mangle)]
pub extern "C" fn roxlap_save(map: &Vxl) {
    black_box(vxl::serialize(map));
}

fn cube(map: &Vxl, &[x, y, z]: &Cell) -> Cube {
    getcube(&map.data, &map.column_offset, map.vsid, x, y, z)
}

/// # Safety
/// `cells` points to `count` cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn roxlap_count_solid(map: &Vxl, cells: *const Cell, count: usize) -> u64 {
    let cells = unsafe { slice::from_raw_parts(cells, count) };
    cells
        .iter()
        .map(|cell| u64::from(!matches!(cube(map, cell), Cube::Air)))
        .sum()
}

/// # Safety
/// `cells` points to `count` cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn roxlap_sum_colors(map: &Vxl, cells: *const Cell, count: usize) -> u64 {
    let cells = unsafe { slice::from_raw_parts(cells, count) };
    let color = |cell| match cube(map, cell) {
        Cube::Color(color) => u64::from(color),
        _ => 0,
    };
    cells.iter().map(color).sum()
}

fn operation(insert: bool) -> SpanOp {
    if insert {
        SpanOp::Insert
    } else {
        SpanOp::Carve
    }
}

fn color_of(x: i32, y: i32, z: i32) -> VoxColor {
    VoxColor(0x8000_0000 | (x ^ y ^ z).cast_unsigned())
}

#[unsafe(no_mangle)]
pub extern "C" fn roxlap_box(map: &mut Vxl, a: &Cell, b: &Cell, insert: bool) {
    edit::set_rect_with_colfunc(map, *a, *b, operation(insert), color_of);
}

#[unsafe(no_mangle)]
pub extern "C" fn roxlap_sphere(map: &mut Vxl, center: &Cell, radius: u32, insert: bool) {
    edit::set_sphere_with_colfunc(map, *center, radius, operation(insert), color_of);
}

/// Builds level 1.
#[unsafe(no_mangle)]
pub extern "C" fn roxlap_reduce(map: &mut Vxl) {
    map.generate_mips(2);
}
