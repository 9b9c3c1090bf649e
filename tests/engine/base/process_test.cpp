#include "engine/base/process.h"

#include <gmock/gmock.h>

#include <csignal>
#include <random>

#include "engine/base/shell_words.h"
#include "tests/support/failures.h"

namespace ks {

TEST(Process, ArgumentsAndEnvironmentArriveUntouched) {
  const auto [status, output] = run_to_end(
      {{"sh", "-c", R"(printf '%s|%s' "$1" "$GREETING"; exit 7)", "sh", "a $(b) *"}, {{"GREETING", "x y"}}});
  EXPECT_EQ(output, "a $(b) *|x y");
  EXPECT_EQ(status.text(), "exited with status 7");
}

TEST(Process, ADeathBySignalIsToldApart) {
  EXPECT_EQ(run_to_end({{"sh", "-c", "kill -9 $$"}}).status.signal, SIGKILL);
}

TEST(Process, StoppingDoesNotWaitForTheChild) {
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(run_to_end({{"sleep", "1000"}}, stop.get_token()), Cancelled);
}

TEST(Process, AMissingProgramIsNamed) {
  EXPECT_THAT(test::message_thrown_by([] { run_to_end({{"no-such-program"}}); }),
              testing::HasSubstr("cannot start no-such-program"));
}

TEST(ShellWords, QuotesGroupAndNothingExpands) {
  EXPECT_THAT(split_shell_words(R"(ssh  -o 'A B' "$HOME" a\ b '')"),
              testing::ElementsAre("ssh", "-o", "A B", "$HOME", "a b", ""));
  EXPECT_THAT(test::message_thrown_by([] { split_shell_words("ssh 'host"); }),
              testing::HasSubstr("never closed"));
}

TEST(ShellWords, ARealShellReadsBackWhatWasJoined) {
  std::mt19937 random(1);
  const std::string alphabet = "ab '\"\\$`*;&|<>()#~!\n";
  std::vector<std::string> words(50);
  std::string expected;
  for (std::string& word : words) {
    for (auto length = random() % 8; length > 0; --length) word += alphabet[random() % alphabet.size()];
    expected += "[" + word + "]";
  }
  EXPECT_EQ(run_to_end({{"sh", "-c", "printf '[%s]' " + join_shell_words(words)}}).output, expected);
  EXPECT_EQ(split_shell_words(join_shell_words(words)), words);
}

}  // namespace ks
