#include "engine/runner/host_backend.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <fstream>

#include "engine/base/stopwatch.h"
#include "engine/base/text.h"

namespace ks {
namespace {

/// The value in the first "name: value" line of a file in /proc.
std::string proc_value(const char* path, std::string_view name) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(name)) return std::string(trim(std::string_view(line).substr(line.find(':') + 1)));
  }
  return {};
}

/// What a container's limit leaves, where there is one.
std::size_t control_group_room() {
  std::size_t limit = 0;
  std::size_t used = 0;
  if (!(std::ifstream("/sys/fs/cgroup/memory.max") >> limit)) return SIZE_MAX;
  std::ifstream("/sys/fs/cgroup/memory.current") >> used;
  return limit - std::min(limit, used);
}

class HostBackend final : public Backend {
 public:
  BackendFacts facts() const override {
    BackendFacts facts{host_device_name()};
    facts.provenance = {{"Kernel timestamps", "the CPU clock, one interval for each call"}};
    return facts;
  }

  void* stream() const override { return nullptr; }

  std::size_t free_bytes() const override {
    const std::size_t kibibytes =
        std::strtoull(proc_value("/proc/meminfo", "MemAvailable").c_str(), nullptr, 10);
    // Taking it all would push the user's desktop into swap.
    return std::min(kibibytes * 1024, control_group_room()) / 4 * 3;
  }

  void* allocate(std::size_t bytes) override {
    constexpr std::size_t page = 4096;
    return std::aligned_alloc(page, (bytes + page - 1) / page * page);
  }

  void release(void* memory) override { std::free(memory); }
  void set_bytes(void* memory, unsigned char value, std::size_t bytes) override {
    std::memset(memory, value, bytes);
  }
  void copy(void* to, const void* from, std::size_t bytes) override { std::memcpy(to, from, bytes); }
  std::uint64_t digest(const void* memory, std::size_t bytes) override {
    return std::hash<std::string_view>()({static_cast<const char*>(memory), bytes});
  }

  // Not memset, whose streaming stores would pass the caches by.
  void flush_cache() override {
    constexpr std::size_t line = 64;
    for (std::size_t i = 0; i < eviction_buffer_.size(); i += line) ++eviction_buffer_[i];
  }

  void wait() override {}

  void begin_sample(bool /*is_gated*/) override {
    require_room_after(samples_.size());
    samples_.emplace_back().begin_ns =
        std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
    stopwatch_.restart();
  }

  void end_sample() override {
    Sample& sample = samples_.back();
    sample.seconds = stopwatch_.seconds();
    if (!is_tracing_) return;
    TraceRecord& call = sample.records.emplace_back();
    call.begin_ns = sample.begin_ns;
    call.end_ns = sample.begin_ns + static_cast<std::int64_t>(sample.seconds * 1e9);
  }

  void begin_trace() override { is_tracing_ = true; }

  std::vector<Sample> collect_samples() override {
    is_tracing_ = false;
    return std::exchange(samples_, {});
  }

 private:
  /// Servers report the sum of many slices, of which one core reaches about 32 MiB.
  std::vector<unsigned char> eviction_buffer_ =
      std::vector<unsigned char>(std::clamp(::sysconf(_SC_LEVEL3_CACHE_SIZE), 8L << 20U, 32L << 20U));
  std::vector<Sample> samples_;
  Stopwatch stopwatch_;
  bool is_tracing_ = false;
};

}  // namespace

std::string host_device_name() {
  const std::string model = proc_value("/proc/cpuinfo", "model name");
  return model.empty() ? "CPU" : "CPU: " + model;
}

std::unique_ptr<Backend> open_host_backend() {
  return std::make_unique<HostBackend>();
}

}  // namespace ks
