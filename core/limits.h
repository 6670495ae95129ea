// Every limit that the core puts on its input. Past one, it refuses before doing the work.
#pragma once

#include <cstddef>
#include <cstdint>

namespace plumbline::limits {

// Offsets into a file fit 32 bits with room for edits to grow it.
inline constexpr std::size_t file_bytes = std::size_t{1} << 31;

// Columns along one side of a map. The largest real map has 1,024.
inline constexpr int map_side = 8192;

// Structs inside structs, counting the root. Real files reach 8.
inline constexpr int gff_depth = 256;

// Sharing lets a small GFF file describe a huge tree. Written out without sharing, the tree may take this
// many times the file's size, or the allowance if that is more. Real files share nothing.
inline constexpr std::uint64_t gff_expansion = 16;
inline constexpr std::uint64_t gff_expansion_allowance_bytes = std::uint64_t{16} << 20;

// Containers inside containers, counting the outermost. Saved games reach 2.
inline constexpr int container_depth = 8;

}  // namespace plumbline::limits
