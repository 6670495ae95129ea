// `list`: the table, for the terminal or as the manual's reference page.
#include <fmt/core.h>

#include "props/checks/table.h"
#include "props/cli/commands.h"
#include "props/cli/terminal.h"
#include "props/faults/fault.h"
#include "props/json/shape.h"

namespace plumbline::cli {
namespace {

// The first column is a name. Those up to `code_columns` are set as code in Markdown.
struct Topic {
  std::string name;
  Words headings;
  std::size_t code_columns = 1;
  std::vector<Words> rows;
};

std::string sources_of(const Check& check) {
  std::string text = check.generate ? "generated" : "";
  const auto add = [&](const std::string& source) { text += (text.empty() ? "" : "; ") + source; };
  if (check.from_file) add("your files");
  if (check.listing)
    add(check.listing->origin == Listing::Origin::recorded ? "recorded"
                                                           : "exhaustive over " + check.listing->over);
  return text;
}

Topic shapes() {
  Object definitions;
  for (const Domain& domain : domains()) {
    for (const Operation& operation : domain.operations) {
      shape::hoist_definitions(operation.arguments, definitions);
      shape::hoist_definitions(operation.answer, definitions);
    }
  }
  Topic topic{"shapes", {"Shape", "Form"}, 2};
  for (const auto& [name, definition] : definitions) {
    Object untitled = definition.object();
    std::erase_if(untitled, [](const Member& member) { return member.key == "title"; });
    topic.rows.push_back({name, shape::describe(untitled)});
  }
  return topic;
}

std::vector<Topic> topics() {
  Topic checks{"checks", {"Check", "Level", "Statement", "Cases"}};
  Topic operations{"operations", {"Operation", "Arguments", "Answer", "Meaning"}, 3};
  Topic traits{"traits", {"Trait", "Value", "Meaning"}, 2};
  Topic profiles{"profiles", {"Profile", "Meaning"}};
  Topic quirks{"quirks", {"Quirk", "Meaning"}};
  Topic faults{"faults", {"Fault", "Mistake"}};
  for (const Domain& domain : domains()) {
    for (const Check& check : domain.checks) {
      checks.rows.push_back(
          {check.id, std::string(to_string(check.level)), check.statement, sources_of(check)});
    }
    for (const Operation& op : domain.operations) {
      operations.rows.push_back(
          {op.name, shape::describe(op.arguments), shape::describe(op.answer), op.summary});
    }
    for (const Trait& trait : domain.traits)
      traits.rows.push_back({trait.name, shape::describe(trait.shape), trait.meaning});
    for (const Term& profile : domain.profiles) profiles.rows.push_back({profile.name, profile.meaning});
    for (const Term& quirk : domain.quirks) quirks.rows.push_back({quirk.name, quirk.meaning});
  }
  for (const Fault& fault : all_faults()) faults.rows.push_back({fault.name, fault.description});
  return {operations, shapes(), profiles, traits, checks, quirks, faults};
}

std::string title_of(const Topic& topic) {
  return static_cast<char>(std::toupper(topic.name[0])) + topic.name.substr(1);
}

std::string as_text(const Topic& topic) {
  std::string out = title_of(topic) + "\n";
  for (const Words& row : topic.rows) {
    out += "  " + row[0] + "\n";
    for (std::size_t column = 1; column < row.size(); ++column) {
      const bool needs_heading = row.size() > 2;
      out += fmt::format("      {:<{}}{}\n", needs_heading ? topic.headings[column] : "",
                         needs_heading ? 11 : 0, row[column]);
    }
  }
  return out;
}

std::string as_table(const Topic& topic) {
  const auto line = [](const Words& cells, std::size_t code_columns) {
    std::string out = "|";
    for (std::size_t column = 0; column < cells.size(); ++column) {
      std::string cell;
      for (const char c : cells[column]) cell += c == '|' ? "\\|" : std::string(1, c);
      out += column < code_columns ? " `" + cell + "` |" : " " + cell + " |";
    }
    return out + "\n";
  };
  std::string out = "## " + title_of(topic) + "\n\n" + line(topic.headings, 0) +
                    line(Words(topic.headings.size(), "---"), 0);
  for (const Words& row : topic.rows) out += line(row, topic.code_columns);
  return out;
}

}  // namespace

int list(const Words& wanted, bool as_markdown) {
  const std::vector<Topic> all = topics();
  Words names(all.size());
  std::ranges::transform(all, names.begin(), &Topic::name);
  for (const std::string& name : wanted) require_among("topic", name, names);
  std::string out =
      as_markdown ? "# Reference\n\nThis page is the output of `plumbline list --markdown`.\n" : "";
  for (const Topic& topic : all) {
    if (!wanted.empty() && std::ranges::count(wanted, topic.name) == 0) continue;
    out += (out.empty() ? "" : "\n") + (as_markdown ? as_table(topic) : as_text(topic));
  }
  print(out);
  return 0;
}

}  // namespace plumbline::cli
