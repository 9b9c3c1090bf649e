// Times a saved file from its path to the timeline's first frame, beside importing the CSV it was made from.
// Usage: timeline_open_bench [DISPATCHES]
#include <fmt/compile.h>
#include <fmt/os.h>

#include "engine/base/files.h"
#include "engine/base/statistics.h"
#include "engine/base/text.h"
#include "engine/import/load.h"
#include "engine/store/store.h"
#include "tests/bench/timeline_workload.h"

namespace {

using namespace ks;
using namespace ks::bench;

/// With the columns of rocprof's timestamps.csv.
void write_rocprof_csv(const DispatchTable& table, const std::filesystem::path& path) {
  auto file = fmt::output_file(path.string(), fmt::buffer_size = 1 << 20);
  file.print(
      "Index,KernelName,gpu-id,queue-id,queue-index,pid,tid,grd,wgr,lds,scr,vgpr,sgpr,fbar,sig,obj,"
      "DispatchNs,BeginNs,EndNs,CompleteNs\n");
  std::size_t i = 0;
  table.for_each([&](const Dispatch& row) {
    file.print(
        "{}",
        fmt::format(
            FMT_COMPILE(
                "{0},\"{1} [clone "
                ".kd]\",{2},{3},{0},4242,4242,{4},256,0,0,32,24,0,0x0,0x7f0000001000,{5},{6},{7},{8}\n"),
            i++, table.names[row.name], index_of(row.lane) / 8, index_of(row.lane) % 8,
            table.launches[row.launch].grid[0] * 256, row.queued, row.begin, row.end, row.end + 2000));
  });
}

}  // namespace

int main(int argc, char** argv) try {
  const OffscreenApplication application;
  set_theme(ThemeKind::light);
  const auto count = static_cast<std::size_t>(parse_integer(argc > 1 ? argv[1] : "").value_or(10'000'000));
  const TemporaryFolder folder;
  const auto csv = folder / "timestamps.csv";
  const auto saved = folder / "trace.kscope";
  write_rocprof_csv(TraceGenerator().next(count).dispatches, csv);
  save_dataset(load({csv}), saved);
  fmt::print("{} dispatches: {} MB of CSV, {} MB saved; both in the page cache\n", format_count(count),
             file_size(csv) / 1'000'000, file_size(saved) / 1'000'000);

  std::vector<double> imports;
  std::vector<double> openings;
  bool is_whole = true;
  for (int repeat = 0; repeat < 5; ++repeat) {
    {
      Dataset imported;
      imports.push_back(milliseconds_of([&] { imported = load({csv}); }));
    }
    ShownTimeline shown;
    TimelineCanvas& canvas = shown.view.canvas();
    const double reading_ms = milliseconds_of([&] { shown.document.reset(load({saved})); });
    const double showing_ms = milliseconds_of([&] {
      while (canvas.scene().index.empty()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
      canvas.repaint();
    });
    openings.push_back(reading_ms + showing_ms);
    is_whole = is_whole && canvas.scene().index.rows_held() == count;
    fmt::print("import {:5.0f} ms; saved file {:4.0f} ms to read and {:4.0f} ms to index and draw\n",
               imports.back(), reading_ms, showing_ms);
  }
  const double ratio = median(imports) / median(openings);
  bool is_met = check(is_whole, "the first frame holds every dispatch");
  is_met &= check(ratio >= 5,
                  fmt::format("at least 5 times as fast as the import ({:.0f} ms and {:.0f} ms: {:.1f})",
                              median(openings), median(imports), ratio));
  return is_met ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
