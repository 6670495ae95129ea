// The manual, held to the program. Each `console` block is run, in one folder for each page, and must print
// the lines shown, in order. In those lines `...` stands for any text, and runs of spaces are alike.
#include <fnmatch.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <sstream>

#include "props/checks/adapter.h"
#include "props/checks/table.h"
#include "props/testing/shell.h"

namespace plumbline::testing {
namespace {

using Lines = std::vector<std::string>;

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

std::string page(const std::string& path) { return std::string(text_of(read_file(path))); }

Lines pages() {
  Lines paths = files_under("docs");
  std::erase_if(paths, [](const std::string& path) { return !path.ends_with(".md"); });
  paths.emplace_back("README.md");
  return paths;
}

std::string squeezed(const std::string& line) {
  std::string out;
  std::istringstream in(line);
  for (std::string word; in >> word;) out += word + " ";
  return out;
}

bool matches(const std::string& shown, const std::string& printed) {
  std::string pattern;
  for (const char c : squeezed(shown)) {
    pattern += {'\\', c};
    if (pattern.ends_with(R"(\.\.\.)")) pattern.replace(pattern.size() - 6, 6, "*");
  }
  return fnmatch(pattern.c_str(), squeezed(printed).c_str(), 0) == 0;
}

void run_example(const Shell& shell, const Lines& block) {
  std::string script = "exec 2>&1\n";
  Lines shown;
  for (const std::string& line : block) {
    if (line.starts_with("$ ") || line.starts_with("> ")) {
      script += line.substr(2) + "\n";
    } else if (squeezed(line) != "... " && !line.empty()) {
      shown.push_back(line);
    }
  }
  const Outcome outcome = shell.run(script);
  EXPECT_LT(outcome.status, shown.empty() ? 1 : 3) << script << outcome.out;
  const Lines printed = lines_of(outcome.out);
  auto next = printed.begin();
  for (const std::string& line : shown) {
    next = std::find_if(next, printed.end(), [&](const std::string& one) { return matches(line, one); });
    ASSERT_NE(next++, printed.end()) << "missing: " << line << "\n" << script << outcome.out;
  }
}

TEST(Manual, ExamplesPrintWhatTheyShow) {
  std::size_t examples = 0;
  for (const std::string& path : pages()) {
    SCOPED_TRACE(path);
    const Shell shell(PLUMBLINE_PROGRAM);
    shell.run("ln -s \"$(command -v plumbline)\" run");
    const Lines lines = lines_of(page(path));
    for (auto start = lines.begin(); (start = std::find(start, lines.end(), "```console")) != lines.end();
         ++examples) {
      const auto end = std::find(++start, lines.end(), "```");
      run_example(shell, {start, end});
    }
  }
  EXPECT_GE(examples, 10U);
}

bool has_target(const std::string& link) {
  const std::string path = link.substr(0, link.find('#'));
  if (!std::filesystem::exists(path)) return false;
  return path == link || std::ranges::any_of(lines_of(page(path)), [&](const std::string& line) {
           if (!line.starts_with('#') || line.find(' ') == std::string::npos) return false;
           std::string anchor;
           for (const unsigned char c : line.substr(line.find(' ') + 1)) {
             if (std::isalnum(c) != 0 || c == ' ' || c == '-')
               anchor += static_cast<char>(c == ' ' ? '-' : std::tolower(c));
           }
           return link == path + "#" + anchor;
         });
}

TEST(Manual, EveryLinkHasItsTarget) {
  const Adapter core = core_adapter();
  for (const std::string& op : core.claims.ops) EXPECT_PRED1(has_target, operation_named(op).manual);
  for (const std::string& path : pages()) {
    const std::string text = page(path);
    for (std::size_t start = 0; (start = text.find("](", start)) != std::string::npos;) {
      const bool is_lambda = text[start - 1] == '[';
      start += 2;
      if (is_lambda) continue;
      const std::string link = text.substr(start, text.find(')', start) - start);
      const std::string base = link.starts_with('#') ? path : path.substr(0, path.rfind('/') + 1);
      EXPECT_TRUE(link.starts_with("http") || has_target(base + link)) << path << ": " << link;
    }
  }
}

TEST(Manual, TheReferencePageIsCurrent) {
  EXPECT_TRUE(Shell(PLUMBLINE_PROGRAM).run("plumbline list --markdown").out == page("docs/reference.md"))
      << "run `./run list --markdown > docs/reference.md`";
}

TEST(Manual, TheActionsScriptPassesAndFailsWithTheAdapter) {
  const Shell shell(PLUMBLINE_PROGRAM);
  shell.run(
      R"sh(ln -s "$(command -v plumbline)" run; sed -n '/run: |/,/- if:/s/^        //p' "$SOURCE/action.yml" >step)sh");
  const std::string step =
      "GITHUB_ACTION_PATH=. OPTIONS=$'--only rect.cells/*\\n--cases 20' bash -eo pipefail step";
  EXPECT_EQ(shell.run("ADAPTER='plumbline serve' " + step).status, 0);
  EXPECT_EQ(shell.run("ADAPTER='plumbline serve --fault iter-ignores-origin' " + step).status, 1);
  EXPECT_CONTAINS(shell.read("plumbline-reports/junit.xml"), "<failure");
}

TEST(Manual, EveryQuirkIsSpecified) {
  const std::string specifications = page("docs/vxl.md") + page("docs/gff.md") + page("docs/waypoints.md");
  for (const Domain& domain : domains()) {
    for (const Term& quirk : domain.quirks)
      EXPECT_NE(specifications.find(quirk.name), std::string::npos) << quirk.name;
  }
}

TEST(Manual, EveryCommandHasHelpWithAnExample) {
  const Shell shell(PLUMBLINE_PROGRAM);
  for (const std::string command :
       {"check", "replay", "serve", "init", "inspect", "diff", "vectors", "score", "list"}) {
    EXPECT_CONTAINS(shell.run("plumbline " + command + " --help").out, "Example: plumbline ");
  }
}

}  // namespace
}  // namespace plumbline::testing
