#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/store/store.h"
#include "tests/support/doubtful_runs.h"
#include "tests/support/program.h"

namespace ks::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class FilterOption : public testing::Test {
 protected:
  FilterOption() { save_dataset(slower_when_large(), folder / "a.kscope"); }

  ProgramResult run(const char* command, const char* filter, std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {command, "a.kscope", std::string("--filter=") + filter});
    return run_kernelscope(options, {.folder = folder.path()});
  }

  TemporaryFolder folder;
};

TEST_F(FilterOption, AVerdictChoosesWhatIsPrintedAndNeverWhatIsGated) {
  for (const char* filter : {"Verdict=same", "same", "-slower", "Verdict!=slower", "faster"}) {
    const ProgramResult result = run("compare", filter, {"--fail-on", "slower"});
    EXPECT_EQ(result.status, 1) << filter;
    EXPECT_THAT(result.err, HasSubstr("16 rows slower")) << filter;
    EXPECT_THAT(result.out, Not(HasSubstr("No change found"))) << filter;
  }
  EXPECT_EQ(run("compare", "slower Elements<2^24", {"--fail-on", "slower"}).status, 0);
}

TEST_F(FilterOption, AVerdictWorksInEveryCommandAtTheMarginGiven) {
  EXPECT_EQ(nlohmann::json::parse(run("info", "slower", {"--json"}).out)["measurements"].size(), 32);
  const std::vector<std::string> table{"--view", "throughput", "--format", "csv", "-o", "-"};
  EXPECT_EQ(std::ranges::count(run("export", "slower T=I8", table).out, '\n'), 1 + 8);
  auto wide = table;
  wide.emplace_back("--margin=20%");
  EXPECT_EQ(std::ranges::count(run("export", "same T=I8", wide).out, '\n'), 1 + 16);
}

TEST_F(FilterOption, EveryCommandNamesAWordThatMatchesNothing) {
  const std::vector<std::pair<const char*, std::vector<std::string>>> commands{{"info", {}},
                                                                               {"compare", {}},
                                                                               {"kernels", {}},
                                                                               {"impact", {"--axis", "T"}},
                                                                               {"import", {"-o", "b.kscope"}},
                                                                               {"export", {"-o", "b.csv"}},
                                                                               {"report", {"-o", "b.md"}}};
  for (const auto& [command, options] : commands)
    EXPECT_THAT(run(command, "T=I8,I9", options).err, HasSubstr("“T=I9” matches nothing")) << command;
}

}  // namespace
}  // namespace ks::test
