#include "props/faults/fault.h"

#include "props/checks/table.h"

namespace plumbline {
namespace {

template <typename Entry>
std::vector<Entry> joined(std::initializer_list<std::vector<Entry> (*)()> shares) {
  std::vector<Entry> all;
  for (const auto share : shares) std::ranges::move(share(), std::back_inserter(all));
  return all;
}

}  // namespace

const std::vector<Fault>& all_faults() {
  static const auto all = joined<Fault>({
      geometry_faults,
      vxl_faults,
      gff_faults,
  });
  return all;
}

const std::vector<Variant>& all_variants() {
  static const auto all = joined<Variant>({
      geometry_variants,
      vxl_variants,
      gff_variants,
  });
  return all;
}

const Fault& fault_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Fault& fault : all_faults()) names.push_back(fault.name);
  require_among("fault", name, names);
  return *std::ranges::find(all_faults(), name, &Fault::name);
}

}  // namespace plumbline
