// What the GFF generators may use. A narrow palette makes a narrow check.
#pragma once

#include "props/generate/tape.h"
#include "props/model/gff/oddities.h"

namespace plumbline::generate {

using GffTypes = model::FlagSet<gff::Type>;
inline constexpr GffTypes nwn_types = GffTypes::up_to(gff::Type::List);
inline constexpr GffTypes kotor_types = GffTypes::up_to(gff::Type::Vector);

struct GffPalette {
  GffTypes types = kotor_types;
  model::GffOddities oddities;
  // Small numbers and short words only, for checks that are about something other than values.
  bool is_tame = false;

  // A subject's limits.
  std::size_t longest_resref = model::longest_well_formed_resref;
  std::string code_page;  // Empty for any bytes.
  bool allows_zero_in_text = true;
  std::optional<std::vector<std::string>> file_types;
  std::optional<std::vector<std::uint32_t>> substring_ids;

  bool has(model::GffOddity oddity) const { return oddities.has(oddity); }
};

// Switches types and oddities off at random, so that the rest meet each other more often.
inline GffPalette thinned(Tape& tape, GffPalette palette) {
  const Tape::Scope scope(tape);
  const std::uint64_t dropped = tape.draw(UINT32_MAX);
  const GffTypes types =
      palette.types.filtered([&](gff::Type type) { return (dropped >> static_cast<int>(type) & 1) == 0; });
  if (!types.empty()) palette.types = types;
  palette.oddities = palette.oddities.filtered([&](model::GffOddity) { return tape.chance(40); });
  return palette;
}

}  // namespace plumbline::generate
