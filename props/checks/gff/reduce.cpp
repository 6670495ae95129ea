// Shrinks a failing tree directly. Halving first takes a file of a megabyte to a few fields in few tries.
#include "props/checks/gff/domain.h"
#include "props/model/gff/walk.h"
#include "props/model/gff/waypoints.h"

namespace plumbline::gff::checks {
namespace {

class Reducer {
 public:
  Reducer(Tree& tree, std::function<bool()> still_fails)
      : tree_(tree), still_fails_(std::move(still_fails)) {}

  void run() {
    do {
      improved_ = false;
      prune(tree_.root);
      while (hoist()) improved_ = true;
    } while (improved_);
    if (std::ranges::count(model::common_file_types, tree_.type) == 0) offer(tree_.type, std::string("GIT "));
    model::for_each_struct(tree_.root, [&](Struct& node) {
      // A waypoint with another id, or a field of it with another type, may fail for another reason.
      if (&node != &tree_.root && node.id != 5) offer(node.id, 0U);
      for (Field& field : node.fields) simplify(field);
    });
  }

 private:
  // Keeps the change if the case still fails.
  template <typename T>
  bool offer(T& place, T simpler) {
    if (place == simpler) return false;
    std::swap(place, simpler);
    if (still_fails_()) return improved_ = true;
    std::swap(place, simpler);
    return false;
  }

  // Deletes ever shorter stretches.
  template <typename Sequence>
  void thin_out(Sequence& sequence) {
    for (std::size_t chunk = sequence.size(); chunk > 0; chunk = chunk == 1 ? 0 : (chunk + 1) / 2) {
      // Text that fails by its length would otherwise be tried without each of its bytes.
      if (sizeof(sequence[0]) == 1 && sequence.size() > 16 * chunk) return;
      for (std::size_t start = 0; start < sequence.size();) {
        Sequence shorter = sequence;
        const auto first = shorter.begin() + static_cast<std::ptrdiff_t>(start);
        shorter.erase(first, first + static_cast<std::ptrdiff_t>(std::min(chunk, sequence.size() - start)));
        if (!offer(sequence, std::move(shorter))) start += chunk;
      }
    }
  }

  void prune(Struct& node) {
    thin_out(node.fields);
    for (Field& field : node.fields) {
      if (auto* list = std::get_if<List>(&field.value)) thin_out(*list);
      if (auto* text = std::get_if<LocString>(&field.value)) thin_out(text->strings);
      for (Struct& child : model::children_of(field)) prune(child);
    }
  }

  // Gives the root the fields of one of its children.
  bool hoist() {
    const std::vector<Field> fields = tree_.root.fields;
    for (const Field& field : fields) {
      for (const Struct& child : model::children_of(field)) {
        if (offer(tree_.root.fields, child.fields)) return true;
      }
    }
    return false;
  }

  void simplify(Field& field) {
    if (!model::is_waypoint_label(field.label) && offer(field.value, gff::Value())) return;
    const auto shorten = [&]<typename T>(T& value) {
      if constexpr (std::same_as<T, LocString>) {
        offer(value.strref, no_strref);
        for (Substring& one : value.strings) offer(one.text, std::string("a"));
      } else if constexpr (std::same_as<T, ResRef>) {
        thin_out(value.name);
      } else if constexpr (std::same_as<T, std::string> || std::same_as<T, Bytes>) {
        thin_out(value);
      } else if constexpr (std::is_trivially_copyable_v<T>) {
        offer(value, T{});
      }
    };
    std::visit(shorten, field.value);
  }

  Tree& tree_;
  std::function<bool()> still_fails_;
  bool improved_ = false;
};

}  // namespace

void reduce(const Case& failing, const StillFails& still_fails) {
  using Order = model::GffLayout::Order;
  const Call& call = failing.calls[0];
  std::optional<Tree> tree = tree_in(call.args);
  if (!tree) return;
  const bool saved_game = call.args.find("saved_game") != nullptr && call.args["saved_game"].boolean();
  for (const model::GffLayout& layout :
       std::initializer_list<model::GffLayout>{{},
                                               {.appended = true},
                                               {.order = Order::breadth_first},
                                               {.shared_payloads = true},
                                               {.zero_extended = true},
                                               {.empty_struct_word = 0},
                                               {.unused_bytes = true},
                                               {.order = Order::shuffled}}) {
    const auto current = [&] { return Case{{call_on(call.op, *tree, layout, saved_game)}}; };
    if (current() != failing && !still_fails(current())) continue;
    // A real file may fail in several ways, and the check that it went to is the one for this oddity.
    if (const model::GffOddities oddities = model::oddities_of(*tree); !oddities.empty()) {
      Reducer(*tree, [&] {
        return model::oddities_of(*tree).has(oddities.first()) && still_fails(current());
      }).run();
    }
    return Reducer(*tree, [&] { return still_fails(current()); }).run();
  }
}

}  // namespace plumbline::gff::checks
