// A CPU-only nvbench source that behaves, or misbehaves, as its Mood says.
#include <nvbench/runner/allocations.h>

#include <cstring>
#include <fstream>
#include <nvbench/nvbench.cuh>
#include <thread>

#ifndef SIDE
#define SIDE 1
#endif

namespace {

/// Stands in for cudaMalloc, whose wrapper makes the same calls.
class DeviceBytes {
 public:
  explicit DeviceBytes(std::size_t bytes) {
    nvbench::detail::allocate_with(&memory_, bytes, [&] { return (memory_ = std::malloc(bytes)) ? 0 : 1; });
    std::memset(memory_, SIDE, bytes);
  }
  ~DeviceBytes() {
    if (!nvbench::detail::is_freed_by_runner(memory_)) std::free(memory_);
  }
  char* data() const { return static_cast<char*>(memory_); }

 private:
  void* memory_ = nullptr;
};

void rest() {
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

/// Is slow only on input that it has not seen, as a sort is.
void consume(char& input) {
  if (input != 0 && input != SIDE) throw std::runtime_error("the input is another side's");
  if (std::exchange(input, 0) != 0) rest();
}

void on_device(nvbench::state& state, bool reallocates) {
  static const DeviceBytes table(64);
  { const DeviceBytes generator(100); }
  auto input = std::make_unique<DeviceBytes>(1 << 20);
  std::optional<DeviceBytes> cached;
  state.exec([&](nvbench::launch&) {
    if (!cached) cached.emplace(200);
    if (*table.data() != SIDE || *cached->data() != SIDE) throw std::runtime_error("memory was overwritten");
    consume(*input->data());
    if (reallocates) input = std::make_unique<DeviceBytes>(1 << 20);
#ifdef ADDRESS_LOG
    std::ofstream(ADDRESS_LOG, std::ios::app) << static_cast<void*>(input->data()) << '\n';
#endif
  });
  if (!reallocates && *input->data() != 0) throw std::runtime_error("the output is gone");
}

void moods(nvbench::state& state) {
  const std::string& mood = state.get_string("Mood");
  char input = SIDE;
  if (mood == "in_place") state.exec([&](nvbench::launch&) { consume(input); });
  if (mood == "on_device" || mood == "reallocates") on_device(state, mood == "reallocates");
  if (mood == "timer" || mood == "no_stop" || mood == "two_intervals") {
    state.exec(nvbench::exec_tag::timer | nvbench::exec_tag::no_gpu, [&](nvbench::launch&, auto& timer) {
      rest();
      for (int i = 0; i < (mood == "two_intervals" ? 2 : 1); ++i) {
        timer.start();
        if (mood != "no_stop") timer.stop();
      }
      rest();
    });
  }
  for (int i = 0; mood == "twice" && i < 2; ++i) state.exec([](nvbench::launch&) {});
  if (mood == "throws") state.exec([](nvbench::launch&) { throw std::runtime_error("out of luck"); });
  if (mood == "skips") state.skip("not today");
  if (mood == "wrong_axis") state.get_int64("Mood");
  if (mood == "counts") {
    state.set_timeout(1);
    state.collect_l2_hit_rates();
    state.add_element_count(1000);
    state.exec([](nvbench::launch&) { rest(); });
    state.add_global_memory_reads<std::int32_t>(1000);
    state.add_global_memory_writes(500);
    state.add_summary("Collisions").set_int64("value", 7);
  }
}

}  // namespace

NVBENCH_BENCH(moods).set_is_cpu_only(true).add_string_axis("Mood",
                                                           {"in_place", "on_device", "reallocates", "timer",
                                                            "counts", "no_stop", "two_intervals", "twice",
                                                            "throws", "skips", "wrong_axis", "no_exec"});
