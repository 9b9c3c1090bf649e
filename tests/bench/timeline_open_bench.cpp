// Times the real window from a saved file's path to the timeline's first frame, and to the frame that answers
// the mouse, beside reading the CSV that the file was made from.
// Usage: timeline_open_bench [DISPATCHES [FOLDER_FOR_PICTURES]]
#include <fmt/compile.h>
#include <fmt/os.h>

#include "app/window/common/path_text.h"
#include "engine/analysis/timeline/sketch.h"
#include "engine/base/files.h"
#include "engine/base/statistics.h"
#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "engine/import/load.h"
#include "engine/store/store.h"
#include "tests/bench/timeline_workload.h"
#include "tests/bench/window_stalls.h"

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

struct Frame {
  double after_ms = 0;
  QImage canvas;
};

/// The first frame that shows the trace, and the first that is drawn from its dispatches.
std::pair<Frame, Frame> open_in_window(const std::filesystem::path& file) {
  const TemporaryFolder home;
  const auto window = show_window(home);
  set_theme(ThemeKind::light);
  auto& view = *window->findChild<TimelineView*>();
  const auto& cover = *view.findChild<QWidget*>("timeline_sketch");
  const auto is_whole = [&] { return !view.canvas().scene().index.empty() && !cover.isVisible(); };
  const Stopwatch since_opening;
  const auto frame_once = [&](auto is_ready) {
    while (!is_ready()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    window->repaint();
    return Frame{since_opening.seconds() * 1e3,
                 view.grab(QRect(view.canvas().mapTo(&view, QPoint()), view.canvas().size())).toImage()};
  };
  window->open({.files = {file}});
  const Frame first = frame_once([&] { return cover.isVisible() || is_whole(); });
  return {first, frame_once(is_whole)};
}

/// The share of pixels that are marked in both pictures or in neither. Which kernel colours a crowded pixel
/// depends on how the dispatches are grouped.
double share_in_agreement(const QImage& first, const QImage& second) {
  if (first.size() != second.size()) return 0;
  const auto is_marked = [](const QImage& image, int x, int y) { return qGray(image.pixel(x, y)) < 225; };
  int agreeing = 0;
  for (int y = 0; y < first.height(); ++y) {
    for (int x = 0; x < first.width(); ++x)
      agreeing += static_cast<int>(is_marked(first, x, y) == is_marked(second, x, y));
  }
  return static_cast<double>(agreeing) / first.width() / first.height();
}

}  // namespace

int main(int argc, char** argv) try {
  const OffscreenApplication application;
  const auto count = static_cast<std::size_t>(parse_integer(argc > 1 ? argv[1] : "").value_or(10'000'000));
  const TemporaryFolder folder;
  const auto csv = folder / "timestamps.csv";
  const auto saved = folder / "trace.kscope";
  write_rocprof_csv(TraceGenerator().next(count).dispatches, csv);
  save_dataset(load({csv}), saved, {}, sketch_for_saving);
  fmt::print("{} dispatches: {} MB of CSV, {} MB saved; both in the page cache\n", format_count(count),
             file_size(csv) / 1'000'000, file_size(saved) / 1'000'000);

  std::vector<double> imports;
  std::vector<double> first_frames;
  std::vector<double> whole_frames;
  double agreement = 1;
  for (int repeat = 0; repeat < 5; ++repeat) {
    {
      Dataset imported;
      imports.push_back(milliseconds_of([&] { imported = load({csv}); }));
    }
    const auto [first, whole] = open_in_window(saved);
    first_frames.push_back(first.after_ms);
    whole_frames.push_back(whole.after_ms);
    agreement = std::min(agreement, share_in_agreement(first.canvas, whole.canvas));
    fmt::print("CSV read in {:5.0f} ms; saved file shown after {:4.0f} ms and interactive after {:4.0f} ms\n",
               imports.back(), first.after_ms, whole.after_ms);
    if (argc <= 2) continue;
    first.canvas.save(path_text(std::filesystem::path(argv[2]) / "first.png"));
    whole.canvas.save(path_text(std::filesystem::path(argv[2]) / "whole.png"));
  }
  fmt::print("interactive after {:.0f} ms, {:.1f} times as fast as the CSV is read\n", median(whole_frames),
             median(imports) / median(whole_frames));
  const double ratio = median(imports) / median(first_frames);
  bool is_met =
      check(agreement >= 0.98, fmt::format("the first frame shows the whole trace ({} of its pixels agree)",
                                           format_percent(agreement)));
  is_met &= check(
      ratio >= 5,
      fmt::format("first frame at least 5 times as fast as the import ({:.0f} ms and {:.0f} ms: {:.1f})",
                  median(first_frames), median(imports), ratio));
  return is_met ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
