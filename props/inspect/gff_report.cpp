// What `inspect` says of a GFF file.
#include <fmt/core.h>

#include <cmath>

#include "props/inspect/report.h"
#include "props/json/text.h"

namespace plumbline::inspect {
namespace {

struct Describer {
  GameText& text;

  template <std::integral Number>
  std::string operator()(Number number) const {
    return std::to_string(number);
  }

  // The shortest digits that give these bits back, which cannot tell one NaN from another.
  template <typename Number, typename Bits>
  std::string operator()(gff::FloatBits<Number, Bits> number) const {
    return std::isnan(number.value()) ? fmt::format("nan:{:x}", number.bits)
                                      : fmt::format("{}", number.value());
  }

  std::string operator()(const std::string& bytes) const { return text.quote(bytes); }
  std::string operator()(const gff::ResRef& resref) const { return text.quote(resref.name); }
  std::string operator()(const gff::LocString& localized) const { return text.describe(localized); }
  std::string operator()(const Bytes& bytes) const {
    return counted(bytes.size(), "byte") + (bytes.empty() ? "" : " ") + to_hex(bytes);
  }
  std::string operator()(const gff::Struct& node) const {
    return fmt::format("id {}, {}", node.id, counted(node.fields.size(), "field"));
  }
  std::string operator()(const gff::List& list) const { return fmt::format("of {}", list.size()); }
  std::string operator()(const gff::StrRef& strref) const { return std::to_string(strref.index); }

  std::string operator()(const gff::Vector& v) const {
    return fmt::format("({}, {}, {})", (*this)(v.x), (*this)(v.y), (*this)(v.z));
  }
  std::string operator()(const gff::Orientation& q) const {
    return fmt::format("(w {}, x {}, y {}, z {})", (*this)(q.w), (*this)(q.x), (*this)(q.y), (*this)(q.z));
  }
};

void print_fields(std::string& out, const gff::Struct& node, std::size_t indent, GameText& text) {
  for (const gff::Field& field : node.fields) {
    // Junk after the terminator is shown, since it changes the label.
    const std::string_view all(field.label.bytes.data(), field.label.bytes.size());
    out +=
        fmt::format("{:{}}{}: {} {}\n", "", indent, one_line(all.substr(0, all.find_last_not_of('\0') + 1)),
                    gff::name_of(field.type()), describe_value(field.value, text));
    if (const auto* child = std::get_if<gff::Struct>(&field.value))
      print_fields(out, *child, indent + 2, text);
    const auto* list = std::get_if<gff::List>(&field.value);
    for (std::size_t i = 0; list != nullptr && i < list->size(); ++i) {
      out += fmt::format("{:{}}[{}] struct {}\n", "", indent + 2, i, Describer{text}((*list)[i]));
      print_fields(out, (*list)[i], indent + 4, text);
    }
  }
}

}  // namespace

std::string describe_value(const gff::Value& value, GameText& text) {
  return std::visit(Describer{text}, value);
}

Report report_on_gff(ByteView bytes, const Options& options, GameText& text) {
  const Result<gff::View> view = gff::View::open(bytes);
  if (!view) return {view.error()};
  Report report{{}, view->warnings()};
  text.use_version(view->version());
  if (options.as_json) {
    report.facts = {{"type", latin1_to_utf8(view->type())},
                    {"structs", view->struct_count()},
                    {"fields", view->field_count()}};
  } else {
    report.summary =
        fmt::format("GFF \"{}\", {}, {}", one_line(view->type()), counted(view->struct_count(), "struct"),
                    counted(view->field_count(), "field"));
    if (options.shows_tree) print_fields(report.details, gff::copy_of(view->root()), 2, text);
  }
  add_waypoints(report, *view, bytes, options, text);
  return report;
}

}  // namespace plumbline::inspect
