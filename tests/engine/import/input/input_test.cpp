#include <gmock/gmock.h>

#include <algorithm>
#include <stop_token>
#include <thread>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/import/formats.h"
#include "engine/import/input/encoding.h"
#include "engine/import/limits.h"
#include "tests/engine/import/traces/trace_support.h"
#include "tests/engine/import/traces/trace_writers.h"
#include "tests/support/failures.h"

namespace ks::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::u16string wide_trace = u"KernelName,BeginNs,EndNs\r\nµ😀,10,25\r\n";
const std::string narrow_trace = "KernelName,BeginNs,EndNs\nµ😀,10,25\n";

std::string utf16_bytes(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
  }
  return bytes;
}

std::string long_trace_text() {
  return trace_writers().front().write(random_kernels(5, 8000), 0);
}

TEST(Input, EveryEncodingOfATextReadsTheSame) {
  for (const std::string& bytes :
       {"\xef\xbb\xbf" + narrow_trace, utf16_bytes(u"\ufeff" + wide_trace, false),
        utf16_bytes(u"\ufeff" + wide_trace, true), utf16_bytes(wide_trace, false),
        utf16_bytes(wide_trace, true), replaced_everywhere(narrow_trace, "\n", "\r"),
        replaced_everywhere(narrow_trace, ",", "\x1b[0m,\x1b[1;32m"),
        replaced_everywhere(narrow_trace, ",", "   "),
        gzipped(narrow_trace.substr(0, 9)) + gzipped(narrow_trace.substr(9)),
        zstd_compressed(gzipped(utf16_bytes(wide_trace, false)))}) {
    const Dataset data = load_text(bytes, "t");
    EXPECT_THAT(dispatch_lines(data), ElementsAre("kernel|GPU|queue|µ😀|10+15"));
    EXPECT_THAT(data.warnings, IsEmpty());
  }
}

TEST(Input, BytesThatAreNoUtf8AreReadAsLatin1) {
  EXPECT_EQ(as_utf8("\xb5s, µs, \xed\xa0\x80"), "µs, µs, \u00ed\u00a0\u0080");
}

TEST(Input, ACutCompressedFileGivesWhatCameBeforeAndSaysSo) {
  for (const auto compress : {&gzipped, &zstd_compressed}) {
    const std::string packed = compress(long_trace_text());
    const Dataset data = load_text(packed.substr(0, packed.size() / 2), "t");
    EXPECT_THAT(data.dispatches.size(), AllOf(testing::Gt(2000U), testing::Lt(8000U)));
    EXPECT_EQ(warning_lines(data).at(0), "t: the compressed data is cut off; what came before is read");
  }
}

TEST(Input, DecompressionPastTheLimitsIsRefused) {
  EXPECT_THAT(refusal_of_text(gzipped(gzipped(gzipped(narrow_trace)))),
              HasSubstr("compressed more than 2 times"));
  const std::string frame = zstd_compressed(std::string(limits::mebibyte, 'x'));
  std::string bomb;
  for (int i = 0; i < 10'000; ++i) bomb += frame;
  Input input({"t", {}, bomb});
  std::string piece(limits::mebibyte, '\0');
  EXPECT_THAT(message_thrown_by([&] {
                while (input.read(piece) > 0) {
                }
              }),
              HasSubstr("expands more than 1000 times"));
}

TEST(Input, AZstdWindowPastTheLimitIsNamed) {
  // A frame that asks for a window of 2^30 bytes.
  const std::string frame("\x28\xb5\x2f\xfd\x00\xa0\x09\x00\x00x", 10);
  EXPECT_THAT(refusal_of_text(frame), HasSubstr("window is past the limit of 128 MiB"));
}

TEST(Input, BenchmarkJsonPastTheValueLimitIsRefused) {
  std::string text = R"({"benchmarks": [)";
  text.append(25'000'001, ',');
  EXPECT_THAT(refusal_of_text(text + "]}"), HasSubstr("hold 25,000,000 values"));
}

TEST(Input, ProgressRisesToOneOnTheLoadingThread) {
  std::vector<double> fractions;
  const auto thread = std::this_thread::get_id();
  load_text(long_trace_text(), "t", {.progress = [&](double fraction) {
              EXPECT_EQ(std::this_thread::get_id(), thread);
              fractions.push_back(fraction);
            }});
  ASSERT_GT(fractions.size(), 1U);
  EXPECT_TRUE(std::ranges::is_sorted(fractions));
  EXPECT_LT(fractions.front(), 0.5);
  EXPECT_EQ(fractions.back(), 1);
}

TEST(Input, CancelEndsALoadThatIsUnderWay) {
  std::stop_source source;
  const LoadOptions options{.stop = source.get_token(), .progress = [&](double) { source.request_stop(); }};
  EXPECT_THROW(load_text(long_trace_text(), "t", options), Cancelled);
}

TEST(Input, AnUnknownFileListsWhatCanBeRead) {
  for (const std::string& bytes : {std::string("Dear diary"), std::string(), std::string("\x7f\0\0\1", 4)}) {
    EXPECT_THAT(refusal_of_text(bytes), AllOf(testing::StartsWith("t: "), HasSubstr("nvbench"),
                                              HasSubstr("rocpd"), HasSubstr("nvprof")));
  }
  EXPECT_THAT(refusal_of_text("NVIDIA Tegra Profiler Report 2025"), HasSubstr("nsys export"));
  EXPECT_THAT(message_thrown_by([] { load({"/no/such/file"}); }), HasSubstr("/no/such/file: cannot open"));
}

TEST(Input, ANulByteInATableCostsItsLineAlone) {
  const Dataset data = load_text(
      replaced_everywhere("N,Samples,GPU Time\n1,5x,2 us\n2@,5x,3 us\n3,5x,4 us\n@@@@", "@", {"\0", 1}), "t");
  ASSERT_EQ(data.measurements.size(), 2U);
  EXPECT_EQ(data.measurements[1].axes.label(), "N=3");
  EXPECT_THAT(warning_lines(data), ElementsAre("t:3: line holds a NUL byte, so it is damaged; skipped",
                                               "t:5: line holds a NUL byte, so it is damaged; skipped"));
}

TEST(Input, ANulByteInBenchmarkJsonCostsItsRecordAlone) {
  const Dataset data = load_text(replaced_everywhere(R"({"benchmarks": [
      {"name": "a@", "real_time": 1, "time_unit": "ms"},
      {"name": "b", "real_time": 2, "time_unit": "ms"}]})",
                                                     "@", {"\0", 1}),
                                 "t");
  ASSERT_EQ(data.measurements.size(), 1U);
  EXPECT_THAT(warning_lines(data), ElementsAre("t:2: record is not a valid JSON object; skipped"));
}

TEST(Input, ANulByteThatLeavesNothingToReadIsNamedWithItsLine) {
  for (const char* text :
       {"title\nN,Samples,GPU@Time\n1,5x,2 us\n", "title\nKernelName,Be@ginNs,EndNs\nk,1,2\n"}) {
    EXPECT_THAT(refusal_of_text(replaced_everywhere(text, "@", {"\0", 1})),
                testing::StartsWith("t:2: the line holds a NUL byte"));
  }
}

TEST(Input, WarningsOnBenchmarksNameTheInputAndNotTheCopyThatIsRead) {
  const TemporaryFolder folder;
  write_file(folder / "copy", "N,Samples,GPU Time\n1,5x,soon\n2,5x,0.3 us\n2,5x,0.4 us\n");
  Input input({"stdin", folder / "copy"});
  EXPECT_THAT(warning_lines(read_input(input, {}).data),
              ElementsAre(testing::StartsWith("stdin:2: "), testing::StartsWith("stdin:4: ")));
}

}  // namespace
}  // namespace ks::test
