// Every limit that the core puts on its input. Past one, it refuses before doing the work.
#pragma once

#include <cstddef>
#include <cstdint>

namespace plumbline::limits {

// Offsets into a file fit 32 bits with room for edits to grow it.
inline constexpr std::size_t file_bytes = std::size_t{1} << 31;

// Columns along one side of a map. The largest real map has 1,024.
inline constexpr int map_side = 8192;

// The radius of a sphere edit, whose cube then fits 64 bits.
inline constexpr int sphere_radius = 1 << 20;

// How far from the origin, along each axis, a ray may start or end. Every cell it visits then fits 32 bits.
inline constexpr int ray_coordinate = 1 << 30;

// Structs inside structs, counting the root. Real files reach 8.
inline constexpr int gff_depth = 256;

// Sharing lets a small GFF file describe a huge tree; real files share nothing. Counted each time it is
// reached, a file may hold one struct, field or substring for each of its bytes, and this many more.
inline constexpr std::uint64_t gff_spare_items = 16384;

// Counted the same way, a GFF's payloads or a container's members may take this many times the size of the
// file, and the spare bytes more.
inline constexpr std::uint64_t expansion = 16;
inline constexpr std::uint64_t gff_spare_bytes = std::uint64_t{16} << 20;
inline constexpr std::uint64_t container_spare_bytes = std::uint64_t{1} << 20;

// Containers inside containers, counting the outermost. Saved games reach 2.
inline constexpr int container_depth = 8;

}  // namespace plumbline::limits
