// Streams a million dispatches a second from a producer thread, through the store, into a shown timeline.
// Usage: timeline_stream_bench [SECONDS]
#include <QElapsedTimer>
#include <QTimer>
#include <atomic>
#include <ctime>
#include <mutex>
#include <thread>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/store/store.h"
#include "tests/bench/timeline_workload.h"

namespace {

using namespace ks;
using namespace ks::bench;

constexpr std::size_t rows_per_second = 1'000'000;
/// A paced producer never beats its pace, so this lies above the target.
constexpr double paced_rows_per_second = 1.05 * rows_per_second;
constexpr std::chrono::milliseconds batch_period{40};

double thread_cpu_ms() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

/// Depends on every row and on their order.
std::uint64_t add_to_checksum(std::uint64_t sum, const DispatchTable& table) {
  table.for_each([&](const Dispatch& row) { sum = (sum * 31 + row.begin) * 31 + row.end; });
  return sum;
}

class Producer {
 public:
  Producer(const std::filesystem::path& path, std::size_t total)
      : thread_([=, this] { produce(path, total); }) {}

  std::vector<Dataset> take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(waiting_, {});
  }
  bool is_done() const { return is_done_; }
  /// These two are valid once it is done.
  std::uint64_t checksum() const { return checksum_; }
  double seconds() const { return seconds_; }

 private:
  void produce(const std::filesystem::path& path, std::size_t total) {
    StoreWriter writer(path, StoreWriter::Mode::replace);
    TraceGenerator generator;
    const auto start = std::chrono::steady_clock::now();
    auto next = start;
    for (std::size_t sent = 0; sent < total; next += batch_period) {
      std::this_thread::sleep_until(next);
      // A device does not wait for its reader: after a slow write, the next batch is larger.
      const std::chrono::duration<double> due = std::chrono::steady_clock::now() + batch_period - start;
      Dataset batch = generator.next(
          std::min(static_cast<std::size_t>(due.count() * paced_rows_per_second), total) - sent);
      sent += batch.dispatches.size();
      checksum_ = add_to_checksum(checksum_, batch.dispatches);
      writer.append(batch);
      const std::scoped_lock lock(mutex_);
      waiting_.push_back(std::move(batch));
    }
    seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    writer.finish();
    is_done_ = true;
  }

  std::mutex mutex_;
  std::vector<Dataset> waiting_;
  std::uint64_t checksum_ = 0;
  double seconds_ = 0;
  std::atomic<bool> is_done_ = false;
  std::jthread thread_;
};

class FrameCounter : public QObject {
 public:
  int frames = 0;

 protected:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() == QEvent::Paint) ++frames;
    return false;
  }
};

}  // namespace

int main(int argc, char** argv) {
  const OffscreenApplication application;
  set_theme(ThemeKind::light);
  const auto sent =
      static_cast<std::size_t>(parse_integer(argc > 1 ? argv[1] : "").value_or(10)) * rows_per_second;
  const TemporaryFolder folder;
  FrameCounter counter;
  ShownTimeline shown;
  shown.view.findChild<QSplitter*>()->setSizes({3, 1});
  shown.view.canvas().installEventFilter(&counter);
  shown.document.set_live(true);
  Producer producer(folder / "stream.kscope", sent);

  QTimer collector;
  QObject::connect(&collector, &QTimer::timeout, [&] {
    const bool was_done = producer.is_done();
    shown.document.append(producer.take());
    if (was_done) QApplication::exit();
  });
  collector.start(40);
  // A stall is any time for which the event loop cannot answer.
  double longest_stall_ms = 0;
  double longest_work_ms = 0;
  double cpu_at_beat_ms = thread_cpu_ms();
  QElapsedTimer since_beat;
  QTimer heartbeat;
  QObject::connect(&heartbeat, &QTimer::timeout, [&] {
    longest_stall_ms = std::max(longest_stall_ms, static_cast<double>(since_beat.nsecsElapsed()) / 1e6);
    since_beat.start();
    const double cpu_ms = thread_cpu_ms();
    longest_work_ms = std::max(longest_work_ms, cpu_ms - std::exchange(cpu_at_beat_ms, cpu_ms));
  });
  heartbeat.setTimerType(Qt::PreciseTimer);
  since_beat.start();
  heartbeat.start(1);
  QApplication::exec();

  const double rate = static_cast<double>(sent) / producer.seconds();
  const std::size_t drawn = shown.view.canvas().scene().index.rows_held();
  const Dataset saved = read_store(folder / "stream.kscope");
  fmt::print("sent {}, on the timeline {}, in the file {}; {} frames\n", format_count(sent),
             format_count(drawn), format_count(saved.dispatches.size()), counter.frames);
  fmt::print("longest stretch of work on the GUI thread, in processor time: {:.1f} ms\n", longest_work_ms);
  bool is_met = check(rate >= rows_per_second,
                      fmt::format("a million dispatches a second ({:.3f} million)", rate / 1e6));
  is_met &=
      check(drawn == sent && add_to_checksum(0, shown.document.data().dispatches) == producer.checksum() &&
                add_to_checksum(0, saved.dispatches) == producer.checksum(),
            "none lost or changed");
  is_met &=
      check(longest_stall_ms < 50, fmt::format("no stall of 50 ms (longest {:.1f} ms)", longest_stall_ms));
  return is_met ? 0 : 1;
}
