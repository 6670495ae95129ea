// Telling what a file is from its contents.
#pragma once

#include <string>

#include "core/bytes.h"

namespace plumbline {

enum class Format : std::uint8_t { vxl, gff, container, other };

std::string_view name_of(Format format);

// A damaged file still has its format. The name matters only when the contents match nothing, since a
// headerless map has no signature: then one that ends in .vxl, in any case, is taken for a damaged map.
Format format_of(ByteView bytes, std::string_view name = "");

// What a file of Format::other is, such as "a Westwood voxel model".
std::string describe_other(ByteView bytes);

}  // namespace plumbline
