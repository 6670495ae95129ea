// Any bytes as a GFF file: validated, copied, written and read again.
#include "fuzz/mutators/gff.h"

#include <set>

#include "core/limits.h"
#include "fuzz/harness/proportion.h"
#include "props/model/gff/encode.h"
#include "props/model/gff/walk.h"

namespace plumbline::fuzz {
namespace {

constexpr Allowance for_a_view{.for_each_byte = 1, .spare = 8192};
// Sharing may make a tree this much larger than its file, and no more.
constexpr Allowance for_a_tree{
    .for_each_byte = 2 * sizeof(gff::Field) + limits::expansion,
    .spare = 2 * sizeof(gff::Field) * limits::gff_spare_items + limits::gff_spare_bytes};

std::set<std::string_view> rules_of(const std::vector<Problem>& problems) {
  std::set<std::string_view> rules;
  for (const Problem& problem : problems) rules.insert(problem.rule);
  return rules;
}

void require_same_counts(const gff::View& view, const gff::Tree& tree) {
  std::size_t structs = 0;
  std::size_t fields = 0;
  model::for_each_struct(tree.root,
                         [&](const gff::Struct& node) { ++structs, fields += node.fields.size(); });
  require(view.struct_count() == structs && view.field_count() == fields,
          "a view's counts differ from its tree");
}

void require_written_back(const gff::Tree& tree, const gff::View& original) {
  const Result<Bytes> written = gff::write(tree);
  require(bool(written), "a tree that was read cannot be written");
  require(*written == model::encode_gff(tree), "a written file is not the model's packed layout");
  const Result<gff::View> again = gff::View::open(*written);
  require(again && gff::copy_of(*again) == tree, "a written file does not read the same");
  require(std::ranges::includes(rules_of(original.warnings()), rules_of(again->warnings())),
          "a written file has a warning that its input lacked");
}

void run(ByteView input) {
  const auto view = in_proportion("opening a GFF", input, for_a_view, [&] { return gff::View::open(input); });
  const model::DecodedGff decoded = model::decode_gff(input);
  if (bool(view) != decoded.tree.has_value()) {
    throw Finding{"the core and the model differ on a GFF's validity",
                  (view ? *decoded.error : view.error()).message};
  }
  if (!view) return require_located(view.error(), input);
  require(gff::is_gff(input), "is_gff denies a file that opens");
  for (const Problem& warning : view->warnings()) require_located(warning, input);
  require(rules_of(view->warnings()) == rules_of(decoded.warnings), "a GFF's warnings differ from the model");
  const gff::Tree tree =
      in_proportion("copying a GFF", input, for_a_tree, [&] { return gff::copy_of(*view); });
  require(tree == *decoded.tree, "a GFF's tree differs from the model");
  require_same_counts(*view, tree);
  require_written_back(tree, *view);
}

const Registration registration([] {
  return Target{
      .name = "gff",
      .statement =
          "A GFF file is refused, or gives the model's tree and warnings and is written back without loss.",
      .run = run,
      .seed = any_gff,
      .dictionary = gff_dictionary(),
      .mutate = mutate_gff,
      .most_bytes = 8192,  // Room to nest past the limit.
  };
});

}  // namespace
}  // namespace plumbline::fuzz
