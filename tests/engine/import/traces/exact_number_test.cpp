#include <gmock/gmock.h>

#include "engine/import/traces/byte_scan.h"
#include "engine/import/traces/byte_scan_avx2.h"
#include "engine/import/traces/exact_number.h"

namespace ks::test {
namespace {

std::optional<std::int64_t> scaled_value(std::string_view text, int power) {
  const auto number = parse_scaled(text, power);
  return number ? std::optional(number->value) : std::nullopt;
}

TEST(ExactNumber, KeepsEveryDigitAndRoundsToTheNearest) {
  EXPECT_EQ(scaled_value("1735632360000000.001", 3), 1'735'632'360'000'000'001);
  EXPECT_EQ(scaled_value("0.0004", 3), 0);
  EXPECT_EQ(scaled_value("-.0005", 3), -1);
  EXPECT_EQ(scaled_value("12.5E-1", 9), 1'250'000'000);
  EXPECT_EQ(scaled_value("5e-300", 3), 0);
}

TEST(ExactNumber, RefusesWhatIsNoNumberOrTooLarge) {
  for (const auto* text :
       {"", "-", ".", "1e", "1x", "NaN", "1 2", "4611686018427387904", "1e30", "1e99999999999"}) {
    EXPECT_EQ(scaled_value(text, 0), std::nullopt) << text;
  }
}

TEST(ExactNumber, AnyOtherByteAmongDigitsIsNoticed) {
  EXPECT_EQ(parse_digits("1234567890123456789"), 1'234'567'890'123'456'789U);
  for (int byte = 0; byte < 256; ++byte) {
    for (std::size_t position = 0; position < 11; ++position) {
      std::string text = "98765432109";
      text[position] = static_cast<char>(byte);
      EXPECT_EQ(parse_digits(text).has_value(), byte >= '0' && byte <= '9');
    }
  }
}

TEST(ByteScan, FindsACharacterAtEveryPositionWithAndWithoutAvx2) {
  for (unsigned position = 0; position < 64; ++position) {
    std::string text(64, 'x');
    text[position] = ',';
    EXPECT_EQ(match_64(text.data(), ','), std::uint64_t{1} << position);
#ifdef KS_AVX2
    if (!has_avx2()) continue;
    EXPECT_EQ(match_64_avx2(text.data(), ','), std::uint64_t{1} << position);
#endif
  }
}

TEST(ByteScan, CountsLinesPastWhatAByteCanCount) {
  EXPECT_EQ(count_lines(std::string(70'001, '\n') + "end"), 70'001);
}

}  // namespace
}  // namespace ks::test
