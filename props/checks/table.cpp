#include "props/checks/table.h"

#include <fmt/format.h>

#include <numeric>
#include <unordered_map>

#include "props/checks/geometry/domain.h"
#include "props/checks/gff/domain.h"
#include "props/checks/vxl/domain.h"
#include "props/json/shape.h"
#include "props/json/text.h"

namespace plumbline {
namespace {

std::vector<Domain> make_domains() {
  std::vector<Domain> all;
  all.push_back(geometry_domain());
  all.push_back(vxl_domain());
  all.push_back(gff_domain());
  for (Domain& domain : all) {
    for (Check& check : domain.checks) {
      if (check.ops.empty()) check.ops = {check.id.substr(0, check.id.find('/'))};
    }
  }
  return all;
}

// The edit distance, ignoring case, if it is at most `most`.
std::optional<std::size_t> distance_within(std::string_view a, std::string_view b, std::size_t most) {
  if (a.size() > b.size() + most || b.size() > a.size() + most) return std::nullopt;
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + ((letter | 0x20) == (b[j - 1] | 0x20) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  if (row.back() > most) return std::nullopt;
  return row.back();
}

// The nearest of `known`, unless more than half of each would have to change.
const std::string* nearest_to(std::string_view name, const std::vector<std::string>& known) {
  const std::string* nearest = nullptr;
  std::size_t least = SIZE_MAX;
  for (const std::string& one : known) {
    const auto distance = distance_within(name, one, std::min(least, one.size() / 2));
    if (distance && *distance < least) {
      nearest = &one;
      least = *distance;
    }
  }
  return nearest;
}

// One kind of entry from all the domains, by name.
template <typename Entry>
class Index {
 public:
  Index(std::string_view kind, std::vector<Entry> Domain::* entries, std::string Entry::* name)
      : kind_(kind) {
    for (const Domain& domain : domains()) {
      for (const Entry& entry : domain.*entries) {
        names_.push_back(entry.*name);
        entries_.emplace(entry.*name, &entry);
      }
    }
  }

  const Entry& operator[](std::string_view name) const {
    const auto found = entries_.find(name);
    if (found == entries_.end()) require_among(kind_, name, names_);
    return *found->second;
  }

 private:
  std::string_view kind_;
  std::vector<std::string> names_;
  std::unordered_map<std::string_view, const Entry*> entries_;
};

}  // namespace

std::string_view to_string(Level level) {
  return level == Level::correct ? "correct" : level == Level::robust ? "robust" : "exact";
}

const std::vector<Domain>& domains() {
  static const std::vector<Domain> all = make_domains();
  return all;
}

const std::vector<const Check*>& all_checks() {
  static const auto all = [] {
    std::vector<const Check*> checks;
    for (const Domain& domain : domains()) {
      for (const Check& check : domain.checks) checks.push_back(&check);
    }
    return checks;
  }();
  return all;
}

const Operation& operation_named(std::string_view name) {
  static const Index index("operation", &Domain::operations, &Operation::name);
  return index[name];
}

const Check& check_named(std::string_view id) {
  static const Index index("check", &Domain::checks, &Check::id);
  return index[id];
}

const Domain& domain_of(const Check& check) {
  const std::string& op = operation_named(check.ops.front()).name;
  return *std::ranges::find_if(domains(), [&](const Domain& domain) {
    return std::ranges::count(domain.operations, op, &Operation::name) > 0;
  });
}

void require_known(const Claims& claims) {
  static const Index profiles("profile", &Domain::profiles, &Term::name);
  static const Index traits("trait", &Domain::traits, &Trait::name);
  for (const std::string& op : claims.ops) operation_named(op);
  for (const std::string& profile : claims.profiles) profiles[profile];
  for (const auto& [name, value] : claims.traits.object()) {
    try {
      shape::require(traits[name].shape, value);
    } catch (const ShapeError& error) {
      throw std::runtime_error(fmt::format("trait {}: {}", name, error.what()));
    }
  }
}

bool is_near_miss(std::string_view name, std::string_view known) {
  return name != known && distance_within(name, known, (known.size() + 2) / 4).has_value();
}

void require_among(std::string_view kind, std::string_view name, const std::vector<std::string>& known) {
  if (std::ranges::count(known, name) > 0) return;
  constexpr std::size_t most_listed = 8;
  std::string hint;
  if (const std::string* nearest = nearest_to(name, known)) {
    hint = fmt::format("; did you mean \"{}\"?", *nearest);
  } else if (!known.empty() && known.size() <= most_listed) {
    hint = fmt::format("; expected {}", fmt::join(known, " or "));
  }
  throw std::runtime_error(fmt::format("unknown {} {}{}", kind, brief_json(name), hint));
}

}  // namespace plumbline
