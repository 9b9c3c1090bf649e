#include <gmock/gmock.h>

#include "engine/base/text.h"
#include "engine/store/store.h"
#include "tests/support/doubtful_runs.h"
#include "tests/support/program.h"

#include <set>

namespace ks::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class SavedSettings : public testing::Test {
 protected:
  void save(Dataset data, SettingsByView views = {}) const {
    data.views = std::move(views);
    save_dataset(data, folder / "a.kscope");
  }
  ProgramResult run(const char* command, std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {command, "a.kscope"});
    return run_kernelscope(options, {.folder = folder.path()});
  }
  ProgramResult export_markdown(std::vector<std::string> options = {}) const {
    options.insert(options.end(), {"--format", "md", "-o", "-"});
    return run("export", options);
  }

  TemporaryFolder folder;
};

TEST_F(SavedSettings, AnExportUsesThemAndSaysThatItIsFiltered) {
  save(small_offset_study(),
       {{window_settings, {.filter = "T=I8", .view = "roofline"}}, {"impact", {.baseline = "I64"}}});
  const ProgramResult saved = export_markdown();
  EXPECT_THAT(saved.out, AllOf(HasSubstr("Filtered by “T=I8”"), HasSubstr("Ratios to I64"),
                               HasSubstr("| scan | I32 | 2 |")));
  EXPECT_THAT(saved.err, HasSubstr("saved filter 'T=I8'"));

  const std::string overridden = export_markdown({"--filter", "", "--baseline", "U32"}).out;
  EXPECT_THAT(overridden,
              AllOf(Not(HasSubstr("Filtered")), HasSubstr("Ratios to U32"), HasSubstr("| scan | I32 | 4 |")));
  EXPECT_THAT(export_markdown({"--ignore-saved"}).out,
              AllOf(Not(HasSubstr("Filtered")), HasSubstr("Ratios to I32")));
}

TEST_F(SavedSettings, AGateIgnoresTheSavedMarginAndFilter) {
  save(slower_when_large(),
       {{window_settings, {.filter = "Elements<2^24"}}, {"diff", {.margin = Margin{0.1}}}});
  const ProgramResult gate = run("compare", {"--fail-on", "slower"});
  EXPECT_EQ(gate.status, 1);
  EXPECT_THAT(gate.out, HasSubstr("32 rows: 16 slower"));

  const ProgramResult shown = export_markdown({"--filter", ""});
  EXPECT_THAT(shown.out, HasSubstr("32 same"));
  EXPECT_THAT(shown.err, HasSubstr("saved margin of 10%"));
}

TEST_F(SavedSettings, AReportGivesAnOptionToTheViewsThatOfferItAndRefusesOneThatNoneDoes) {
  save(small_offset_study(), {{"impact", {.split = "T"}}});
  ASSERT_EQ(run("report", {"--baseline", "I64", "--metric", "time", "-o", "r.md"}).status, 0);
  EXPECT_THAT(read_file(folder / "r.md"),
              AllOf(HasSubstr("Ratios to I64"), HasSubstr("| scan | I8 | I32 |"), HasSubstr(" takes ")));

  const ProgramResult refused = run("report", {"--split", "Colour", "-o", "r.md"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("no axis 'Colour'"));
}

TEST_F(SavedSettings, AReportTakesEveryOptionOfExportButThoseOfOneFile) {
  const auto options_of = [&](const char* command) {
    std::set<std::string> options;
    const std::string help = run(command, {"--help"}).out;
    for (const std::string_view word : split_words(help)) {
      if (word.starts_with("--") && word.back() != ',') options.emplace(word);
    }
    return options;
  };
  std::set<std::string> wanted = options_of("export");
  ASSERT_EQ(wanted.erase("--format") + wanted.erase("--table"), 2);
  EXPECT_THAT(options_of("report"), testing::IsSupersetOf(wanted));

  save(slower_when_large());
  const std::vector<std::string> shared{"--top=3", "--ref-name=main", "--theme=dark", "--size=800x400",
                                        "--scale=1"};
  for (const auto& [command, output] : {std::pair("export", "chart.png"), {"report", "r.md"}}) {
    auto options = shared;
    options.insert(options.end(), {"-o", output});
    ASSERT_EQ(run(command, options).status, 0);
  }
  EXPECT_TRUE(read_file(folder / "r-images/diff.png") == read_file(folder / "chart.png"));
}

TEST_F(SavedSettings, AReportHasTheSavedTitleNotesAndSectionsUnlessOptionsOverrideThem) {
  save(slower_when_large(),
       {{window_settings, {.title = "Saved", .notes = "Old notes", .sections = "throughput"}}});
  run("report", {"-o", "r.md"});
  EXPECT_THAT(read_file(folder / "r.md"),
              AllOf(HasSubstr("# Saved"), HasSubstr("Old notes"), Not(HasSubstr("## Diff"))));
  run("report", {"--title", "Asked", "--notes", "", "--sections", "diff", "-o", "r.md"});
  EXPECT_THAT(read_file(folder / "r.md"),
              AllOf(HasSubstr("# Asked"), Not(HasSubstr("Old notes")), HasSubstr("## Diff")));
  EXPECT_EQ(run("report", {"--sections", "dif", "-o", "r.md"}).status, 2);
}

TEST_F(SavedSettings, EveryCommandThatReadsAnUnfinishedRunSaysSo) {
  save(unfinished_run());
  for (const char* command : {"info", "impact", "kernels"})
    EXPECT_THAT(run(command).out, HasSubstr(unfinished_words)) << command;
  EXPECT_THAT(run("kernels", {"--csv"}).err, HasSubstr(unfinished_words));
  EXPECT_THAT(run("export", {"--format", "csv", "-o", "-"}).err, HasSubstr(unfinished_words));
}

}  // namespace
}  // namespace ks::test
