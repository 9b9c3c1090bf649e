#include <gmock/gmock.h>

#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

TEST(CommandLine, AMistypedCommandSuggestsTheRightOne) {
  const auto result = run_kernelscope({"compeltion", "bash"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("did you mean 'completion'?"));
}

TEST(CommandLine, AMistypedOptionSuggestsTheRightOne) {
  const auto result = run_kernelscope({"--form=1s"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("did you mean --from?"));
}

TEST(CommandLine, WithoutADisplayTheWindowSaysSo) {
  const auto result = run_kernelscope({});
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err, HasSubstr("no display"));
}

TEST(CommandLine, BadUsageNamesTheArgumentAndPrintsNoData) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"completion"}, "SHELL is required"},
      {{"completion", "csh"}, "csh not in {bash,zsh,fish}"},
      {{"completion", "bash", "zsh"}, "'zsh' was not expected"},
      {{"--from", "soon"}, "--from: 'soon' is not a time"},
      {{"--from", "-1s"}, "--from: '-1s' is not a time"},
      {{"--from", "1e30s"}, "--from: '1e30s' is not a time"},
      {{"--to", "900ms", "--from", "1"}, "earlier than --from"},
      {{"--to", "1", "--to", "2"}, "--to may be given only once"},
      {{"--from"}, "--from"},
  };
  for (const auto& [arguments, message] : cases) {
    const auto result = run_kernelscope(arguments);
    EXPECT_EQ(result.status, 2) << message;
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_EQ(result.out, "");
  }
}

TEST(CommandLine, NoCommandWritesOverItsOwnInput) {
  const TemporaryFolder folder;
  write_file(folder / "table.md", "precious");
  for (const std::string command : {"import", "report", "run"}) {
    const auto result = run_kernelscope({command, "table.md", "-o", "./table.md"}, {.folder = folder.path()});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("is an input")) << command;
  }
  EXPECT_EQ(read_file(folder / "table.md"), "precious");
}

TEST(CommandLine, NorDoesAnExportReplaceItsRunOrARunTheSourceOfASide) {
  const TemporaryFolder folder;
  const std::vector<std::vector<std::string>> commands{
      {"export", "a.kscope", "--format", "csv", "-o", "a.kscope"},
      {"run", "copy", "--ref", "old.cu", "-o", "old.cu"}};
  for (const auto& command : commands) {
    write_file(folder / command.back(), "precious");
    EXPECT_THAT(run_kernelscope(command, {.folder = folder.path()}).err, HasSubstr("is an input"));
    EXPECT_EQ(read_file(folder / command.back()), "precious");
  }
}

TEST(CommandLine, AFailedWriteToStdoutIsAnError) {
  const auto result = run_program({"sh", "-c", "\"$0\" --help >/dev/full", program_path("kernelscope")});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("No space left on device"));
}

}  // namespace
}  // namespace ks::test
