// Subjects whose verdict is known beforehand, by which the harness itself is scored.
#pragma once

#include "props/checks/adapter.h"

namespace plumbline {

// A mistake that a real library once made, seeded into an otherwise correct subject.
struct Fault {
  std::string name;
  std::string description;  // Completes "behaves like NAME: ...".
  Adapter mended;           // The same subject without the mistake. It offers just the operations concerned.
  Adapter faulty;           // A crash or a hang is a Reply of that kind, which `serve` then acts out.
  Call witness;             // The smallest input known to show the mistake. The gate never sees it.
};

// A correct subject that differs from the core in some legal way, and so must raise no alarm.
struct Variant {
  std::string name;
  std::string description;
  Adapter adapter;
};

const std::vector<Fault>& all_faults();
const std::vector<Variant>& all_variants();

// Throws std::runtime_error for an unknown name, suggesting the nearest known one.
const Fault& fault_named(std::string_view name);

// Each domain's share.
std::vector<Fault> geometry_faults();
std::vector<Variant> geometry_variants();
std::vector<Fault> vxl_faults();
std::vector<Variant> vxl_variants();
std::vector<Fault> gff_faults();
std::vector<Variant> gff_variants();

}  // namespace plumbline
