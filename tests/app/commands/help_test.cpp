#include <gmock/gmock.h>

#include "engine/base/text.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace ks::test {
namespace {

/// What bash offers for the last of these words, in a folder that holds only trace.csv.
std::vector<std::string> bash_completions(const std::vector<std::string>& words) {
  std::vector<std::string> command{"bash", "-c",
                                   R"(source <("$0" completion bash); touch trace.csv
                                      COMP_WORDS=(kernelscope "$@") COMP_CWORD=$#
                                      _kernelscope; echo "${COMPREPLY[*]}")",
                                   program_path("kernelscope")};
  command.insert(command.end(), words.begin(), words.end());
  const std::string offered = run_program(command).out;
  const auto views = split_words(offered);
  return {views.begin(), views.end()};
}

TEST(Completion, BashOffersCommandsOptionsChoicesAndFiles) {
  using testing::ElementsAre;
  EXPECT_THAT(bash_completions({"inf"}), ElementsAre("info"));
  EXPECT_THAT(bash_completions({"tr"}), ElementsAre("trace.csv"));
  EXPECT_THAT(bash_completions({"info", "--js"}), ElementsAre("--json"));
  EXPECT_THAT(bash_completions({"info", "--json", ""}), ElementsAre("trace.csv"));
  EXPECT_THAT(bash_completions({"run", "--backend", "h"}), ElementsAre("hip", "host"));
  EXPECT_THAT(bash_completions({"run", "--backend", "=", "ho"}), ElementsAre("host"));
  EXPECT_THAT(bash_completions({"import", "-o", "t"}), ElementsAre("trace.csv"));
  EXPECT_THAT(bash_completions({"import", "--from", ""}), testing::IsEmpty());
}

TEST(Help, EveryCommandHasExamplesThatUseOnlyItsOwnOptions) {
  auto commands = bash_completions({""});
  std::erase(commands, "trace.csv");
  ASSERT_THAT(commands, testing::IsSupersetOf({"run", "info", "compare"}));
  for (const std::string& command : commands) {
    const auto help = run_kernelscope({command, "--help"});
    EXPECT_EQ(help.status, 0);
    const auto examples = help.out.find("\nExamples:\n");
    ASSERT_NE(examples, std::string::npos) << command;
    const std::string described = help.out.substr(0, examples);
    for (const auto word : split_words(std::string_view(help.out).substr(examples))) {
      if (word == "--") break;
      // A quote shows the option to be another program's.
      if (!word.starts_with("--") || word.ends_with('\'')) continue;
      EXPECT_THAT(described, testing::ContainsRegex(" " + std::string(word) + "[ ,\n]"));
    }
  }
}

}  // namespace
}  // namespace ks::test
