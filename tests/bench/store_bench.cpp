// Times saving, streaming and reading a .kscope file, beside the plain design of one SQLite row for each
// dispatch. Usage: store_bench [DISPATCHES]
#include <fmt/format.h>

#include <random>

#include "engine/base/files.h"
#include "engine/base/statistics.h"
#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "engine/store/store.h"

namespace {

using namespace ks;

/// 16 lanes, 200 kernels of up to 100 µs, and epoch timestamps.
Dataset make_trace(std::size_t count) {
  Dataset data;
  DispatchTable& table = data.dispatches;
  for (std::uint32_t i = 0; i < 200; ++i) {
    table.names.intern(fmt::format("kernel<{}>", i));
    table.lanes.intern({"GPU 0", fmt::format("stream {}", i % 16)});
    table.launches.intern({{i + 1, 1, 1}, {256, 1, 1}});
  }
  std::mt19937 random(1);
  Nanoseconds now = 1'700'000'000'000'000'000;
  const auto up_to = [&](std::uint32_t limit) { return static_cast<Nanoseconds>(random() % limit); };
  for (std::size_t i = 0; i < count; ++i) {
    now += up_to(20'000);
    table.push_back({now, now + up_to(100'000), now - up_to(20'000), static_cast<NameId>(up_to(200)),
                     static_cast<LaneId>(up_to(16)), static_cast<LaunchId>(up_to(200))});
  }
  return data;
}

template <class Work>
double report(std::string_view what, std::size_t count, int repeats, Work work) {
  std::vector<double> times;
  for (int i = 0; i < repeats; ++i) {
    const Stopwatch stopwatch;
    [[maybe_unused]] const auto result = work();
    times.push_back(stopwatch.seconds());
  }
  const double seconds = median(times);
  fmt::print("{:<28}{:7.3f} s {:7.1f} million a second\n", what, seconds,
             static_cast<double>(count) / seconds / 1e6);
  return seconds;
}

bool write_plain_rows(const Dataset& data, const std::filesystem::path& path) {
  auto database = sqlite::Database::open_for_writing(path);
  database.execute("PRAGMA journal_mode = OFF; CREATE TABLE rows (b, d, q, name, lane, launch); BEGIN");
  auto insert = database.prepare("INSERT INTO rows VALUES (?,?,?,?,?,?)");
  data.dispatches.for_each([&](const Dispatch& row) {
    insert.run(row.begin, row.duration(), row.begin - row.queued, index_of(row.name), index_of(row.lane),
               index_of(row.launch));
  });
  database.execute("COMMIT");
  return true;
}

DispatchTable read_plain_rows(const std::filesystem::path& path) {
  const auto database = sqlite::Database::open_untrusted(path);
  DispatchTable table;
  for (auto row = database.prepare("SELECT * FROM rows"); row.step();) {
    const Nanoseconds begin = row.integer(0);
    table.push_back({begin, begin + row.integer(1), begin - row.integer(2),
                     static_cast<NameId>(row.integer(3)), static_cast<LaneId>(row.integer(4)),
                     static_cast<LaunchId>(row.integer(5))});
  }
  return table;
}

}  // namespace

int main(int argc, char** argv) {
  const auto count = static_cast<std::size_t>(parse_integer(argc > 1 ? argv[1] : "").value_or(10'000'000));
  const TemporaryFolder folder;
  const Dataset data = make_trace(count);
  const Dataset batch = make_trace(10'000);

  report("append, 10,000 a commit", count, 1, [&] {
    StoreWriter writer(folder / "a.kscope", StoreWriter::Mode::replace);
    for (std::size_t done = 0; done < count; done += batch.dispatches.size()) writer.append(batch);
    writer.finish();
    return true;
  });
  const double save = report("save", count, 1, [&] { return save_dataset(data, folder / "a.kscope"), true; });
  const double read = report("read", count, 5, [&] { return read_store(folder / "a.kscope"); });
  const double plain_save =
      report("plain rows: save", count, 1, [&] { return write_plain_rows(data, folder / "b"); });
  const double plain_read =
      report("plain rows: read", count, 1, [&] { return read_plain_rows(folder / "b"); });
  fmt::print("{:.1f} times as fast to save and {:.1f} to read; {:.1f} bytes a dispatch against {:.1f}\n",
             plain_save / save, plain_read / read,
             static_cast<double>(file_size(folder / "a.kscope")) / static_cast<double>(count),
             static_cast<double>(file_size(folder / "b")) / static_cast<double>(count));
}
