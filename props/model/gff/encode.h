// The naive GFF encoder, which can write a tree in every legal layout.
#pragma once

#include "props/model/gff/decode.h"

namespace plumbline::model {

// Left as it is, this is the packed layout of BioWare's tools.
struct GffLayout {
  enum class Order { depth_first, breadth_first, shuffled };

  Order order = Order::depth_first;  // Of the tables, and of the runs and payloads that they point to.
  bool appended = false;             // Runs grow as the engine grows them, leaving old copies behind.
  bool unused_bytes = false;         // Between payloads, and between runs.
  bool scattered_sections = false;   // In any order, with gaps.
  bool shared_payloads = false;
  bool zero_extended = false;  // A negative char or short, in place of sign extension.
  std::uint32_t empty_struct_word = 0xFFFFFFFF;
  std::uint32_t seed = 0;  // For the shuffles and the unused bytes.

  // Flipped in the bytes of an inline word that its value does not use. The engine ignores them, but no tool
  // writes such a file.
  std::uint32_t stray_bits = 0;
};

// The tree must be one that a file can hold: a type of four bytes, and no resref over 255.
Bytes encode_gff(const gff::Tree& tree, const GffLayout& layout = {});

// The two halves of that, for those who change a section in between.
using GffSections = std::array<Bytes, 6>;
GffSections gff_sections(const gff::Struct& root, const GffLayout& layout = {});
Bytes join_gff_sections(const gff::Tree& tree, const GffSections& sections, const GffLayout& layout = {});

}  // namespace plumbline::model
