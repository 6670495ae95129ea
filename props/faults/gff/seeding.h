// Building GFF subjects out of the naive codec, so that a fault or a variant states only how it differs.
#pragma once

#include "core/gff/waypoint.h"
#include "props/faults/fault.h"
#include "props/model/gff/encode.h"

namespace plumbline::faults {

// A library, as its steps. Any step may throw std::runtime_error to refuse, or GffCrash.
struct GffLibrary {
  std::function<gff::Tree(ByteView bytes)> read = read_strictly;
  std::function<Value(const gff::Tree& tree)> report = report_faithfully;
  std::function<Bytes(gff::Tree tree)> write = write_packed;
  std::function<gff::Waypoint(const gff::Struct& element)> read_waypoint = read_faithfully;
  // `original` is the element that the waypoint was read from, if it was.
  std::function<gff::Struct(const gff::Waypoint& waypoint, const gff::Struct* original)> write_waypoint =
      write_afresh;

  std::vector<std::string> profiles;
  Value traits = Object{};

  static gff::Tree read_strictly(ByteView bytes);
  static Value report_faithfully(const gff::Tree& tree);
  static Bytes write_packed(const gff::Tree& tree);
  static gff::Waypoint read_faithfully(const gff::Struct& element);
  static gff::Struct write_afresh(const gff::Waypoint& waypoint, const gff::Struct* original);

  Adapter adapter(const std::string& name, const std::vector<std::string>& ops) const;
};

struct GffCrash : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The faulty subject is the mended one after `mistake` has changed it. The witness is for the first
// operation.
Fault seeded_gff_fault(const std::string& name, std::string description, const std::vector<std::string>& ops,
                       Value witness, const std::function<void(GffLibrary&)>& mistake,
                       const GffLibrary& mended = {});

// The arguments of a witness.
gff::Tree tree_of(std::vector<gff::Field> fields);
Value as_file(const gff::Tree& tree);

std::vector<Fault> gff_reading_faults();
std::vector<Fault> gff_writing_faults();
std::vector<Fault> waypoint_faults();

}  // namespace plumbline::faults
