#include "engine/base/escape.h"

#include <gmock/gmock.h>

#include <random>

namespace ks {
namespace {

TEST(Escape, NothingThatDrivesATerminalOrTurnsTextRoundGetsThrough) {
  const std::string hostile = "a\x1b[2J\u009b1m\u202Eb\uFFFE\x9b\r";
  const std::string harmless = "a [2J 1m\uFFFDb\uFFFD\uFFFD ";
  EXPECT_EQ(printable(hostile), harmless);
  EXPECT_EQ(escape_csv(hostile), harmless);
  EXPECT_EQ(escape_html(hostile), harmless);
  EXPECT_EQ(escape_markdown(hostile), "a \\[2J 1m\uFFFDb\uFFFD\uFFFD ");
  EXPECT_EQ(printable_json("[\n\"\u009b\u202Eµ\"]"), "[\n\"\\u009b\\u202eµ\"]");
}

TEST(Escape, OrdinaryTextInAnyScriptStays) {
  for (const char* text : {"12 µs → 2×", "ядро", "核", "نواة", "🚀"}) EXPECT_EQ(printable(text), text);
  EXPECT_EQ(escape_csv("two\nlines"), "\"two\nlines\"");
  EXPECT_EQ(escape_markdown("scan_by_key 1.5 @ 2, cub::x"), "scan_by_key 1.5 @ 2, cub::x");
}

TEST(Escape, AFormulaBehindAControlCharacterIsStillMarkedAsText) {
  EXPECT_EQ(escape_csv("\x01=1+1"), "' =1+1");
}

TEST(Escape, MarkdownMakesNoMentionLinkOrReferenceToAnIssue) {
  EXPECT_EQ(escape_markdown("@user a@b.example"), "@&#8203;user a@&#8203;b.example");
  EXPECT_EQ(escape_markdown("https://a.example WWW.a.example"),
            "https&#8203;://a.example WWW&#8203;.a.example");
  EXPECT_EQ(escape_markdown("#12 GH-3"), "\\#&#8203;12 GH-&#8203;3");
}

TEST(Escape, MalformedUtf8IsReplacedAndTheResultNeedsNoFurtherChange) {
  // Overlong, a surrogate, past U+10FFFF, and cut off.
  for (const char* text : {"\xC0\x9B", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x80"})
    EXPECT_THAT(printable(text), testing::MatchesRegex("(\uFFFD)+"));
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    std::string bytes(8, 0);
    for (char& byte : bytes) byte = static_cast<char>(random());
    const std::string clean = printable(bytes);
    EXPECT_EQ(printable_json(clean), clean);
  }
}

}  // namespace
}  // namespace ks
