#include "tests/engine/import/traces/trace_support.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>
#include <zstd.h>

#include "engine/base/files.h"
#include "engine/sqlite/database.h"
#include "tests/support/failures.h"
#include "tests/support/paths.h"

namespace ks::test {

std::filesystem::path trace_fixture(const std::string& name) {
  return source_path("tests/engine/import/traces/fixtures") / name;
}

std::string trace_fixture_text(const std::string& name) {
  return read_file(trace_fixture(name));
}

std::string database_bytes(const std::string& sql) {
  const TemporaryFolder folder;
  sqlite::Database::open_for_writing(folder / "made")
      .execute("PRAGMA synchronous = OFF; BEGIN;" + sql + "; COMMIT");
  return read_file(folder / "made");
}

std::string gzipped(std::string_view bytes) {
  const TemporaryFolder folder;
  gzFile file = gzopen((folder / "made").c_str(), "wb");
  gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
  gzclose(file);
  return read_file(folder / "made");
}

std::string zstd_compressed(std::string_view bytes) {
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
  return packed;
}

std::string replaced_everywhere(std::string text, std::string_view from, std::string_view to) {
  EXPECT_NE(text.find(from), std::string::npos) << from;
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::vector<std::string> dispatch_lines(const Dataset& data, Nanoseconds origin) {
  const DispatchTable& table = data.dispatches;
  std::vector<std::string> lines;
  table.for_each([&](const Dispatch& row) {
    const Lane& lane = table.lanes[row.lane];
    std::string line = fmt::format("{}|{}|{}|{}|{}+{}", to_string(lane.activity), lane.device, lane.queue,
                                   table.names[row.name], row.begin - origin, row.duration());
    if (row.queued != unknown_time) line += fmt::format("|latency {}", row.begin - row.queued);
    const Launch launch = row.launch == LaunchId::none ? Launch() : table.launches[row.launch];
    if (launch.grid[0] != 0)
      line += fmt::format("|grid {} block {}", fmt::join(launch.grid, ","), fmt::join(launch.block, ","));
    if (launch.registers) line += fmt::format("|regs {}", *launch.registers);
    if (launch.shared_bytes) line += fmt::format("|shared {}", *launch.shared_bytes);
    if (launch.bytes_moved != 0) line += fmt::format("|bytes {}", launch.bytes_moved);
    lines.push_back(line);
  });
  return lines;
}

std::vector<std::string> warning_lines(const Dataset& data) {
  std::vector<std::string> lines;
  lines.reserve(data.warnings.size());
  for (const Warning& warning : data.warnings) lines.push_back(warning.text());
  return lines;
}

std::string refusal_of_text(const std::string& text, const LoadOptions& options) {
  return message_thrown_by([&] { load_text(text, "t", options); });
}

}  // namespace ks::test
