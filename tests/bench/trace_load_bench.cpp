// Writes synthetic traces, and times loading one. trace_load.py runs it beside pandas, DuckDB and json.
//
//   trace_load_bench csv DISPATCHES FILE        a rocprof CSV
//   trace_load_bench short-csv DISPATCHES FILE  the same with short names
//   trace_load_bench chrome EVENTS CPU FILE     a PyTorch trace with CPU operations for each kernel
//   trace_load_bench load FILE [FROM_NS TO_NS]
#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>
#include <fstream>
#include <random>
#include <string>
#include <vector>

#include "engine/base/error.h"
#include "engine/base/stopwatch.h"
#include "engine/import/load.h"

namespace {

/// Names of 80 to 250 characters, as template-heavy libraries have them.
std::vector<std::string> synthetic_kernel_names() {
  constexpr std::array types{"float", "double", "int", "__half2", "HIP_vector_type<float, 2u>"};
  std::vector<std::string> names;
  for (std::size_t i = 0; i < 400; ++i) {
    const std::string_view type = types[i % types.size()];
    std::string name =
        fmt::format("void synthetic::elementwise_kernel<{0}, 256, 8u, {1}u>({0} const*, {0}*", type, i);
    for (std::size_t argument = 0; argument < i % 7; ++argument) name += ", unsigned long";
    names.push_back(name + ")");
  }
  return names;
}

/// Draws one kernel after another, and keeps the totals that a reader must find.
class SyntheticTrace {
 public:
  explicit SyntheticTrace(const std::string& path) : file_(path, std::ios::binary) {}

  void shorten_names() {
    for (std::size_t i = 0; i < names_.size(); ++i) names_[i] = fmt::format("kernel_{}", i);
  }

  void write_csv(std::int64_t dispatches) {
    text_ =
        "Index,KernelName,gpu-id,queue-id,queue-index,pid,tid,grd,wgr,lds,scr,arch_vgpr,accum_vgpr,sgpr,"
        "wave_size,sig,obj,DispatchNs,BeginNs,EndNs,CompleteNs\n";
    while (count_ < dispatches) {
      draw_kernel();
      append(FMT_COMPILE("{},\"{} [clone "
                         ".kd]\",{},{},{},2046349,2046349,{},256,{},0,{},0,32,64,0x0,{:#x},{},{},{},{}\n"),
             count_ - 1, names_[kind_], random_() % 4, random_() % 2, 3 * count_, 256U << random_() % 12,
             kind_ % 3 * 4096, 16 + kind_ % 8 * 8, 0x7f28c7c85580 + 64 * kind_, begin_ - 8000, begin_,
             begin_ + duration_, begin_ + duration_ + 2000);
    }
  }

  void write_chrome(std::int64_t events, std::int64_t cpu_operations) {
    text_ = "{\n  \"schemaVersion\": 1,\n  \"traceName\": \"synthetic\",\n  \"traceEvents\": [";
    for (std::int64_t written = 0; written < events; written += cpu_operations + 4) {
      draw_kernel();
      for (std::int64_t i = 0; i < cpu_operations; ++i) {
        open_event("cpu_op", "aten::addmm", 597913, begin_ - 20000 + i, 9000 + i);
        append(FMT_COMPILE(
                   "      \"External id\": {},\"Record function id\": 0, \"Sequence number\": {}, \"Input "
                   "type\": "
                   "[\"float\", \"Scalar\"], \"Input Dims\": [[{}, 128], []], \"Ev Idx\": {}\n    }}\n  }},"),
               written + i, count_, 16U << random_() % 8, written + i);
      }
      open_event("cuda_runtime", "cudaLaunchKernel", 597913, begin_ - 8000, 5000);
      append(FMT_COMPILE("      \"External id\": {}, \"cbid\": 211, \"correlation\": {}\n    }}\n  }},"),
             written, count_);
      write_flow('s', 597913, begin_ - 8000);
      write_flow('f', 0, begin_);
      open_event("kernel", names_[kind_], 0, begin_, duration_);
      append(FMT_COMPILE("      \"External id\": {}, \"queued\": 0, \"device\": 0, \"context\": 1, "
                         "\"stream\": 7, \"correlation\": {}, "
                         "\"registers per thread\": {}, \"shared memory\": 0, \"blocks per SM\": 1.939394, "
                         "\"warps per SM\": 7.757576, "
                         "\"grid\": [{}, 1, 1], \"block\": [128, 1, 1], \"est. achieved occupancy %\": 12\n  "
                         "  }}\n  }}"),
             written, count_, 16 + kind_ % 8 * 8, 1U << random_() % 12);
      if (written + cpu_operations + 4 < events) text_ += ',';
    }
    text_ += "\n  ],\n  \"baseTimeNanoseconds\": 1735632360000000000\n}\n";
  }

  void finish() {
    if (!(file_ << text_).flush()) throw ks::Error(ks::ErrorKind::failed, "cannot write the trace");
    fmt::print("{{\"count\": {}, \"sum_ns\": {}}}\n", count_, sum_);
  }

 private:
  void draw_kernel() {
    begin_ += duration_ + static_cast<std::int64_t>(random_() % 5000);
    duration_ = 2000 + static_cast<std::int64_t>(random_() % 200'000);
    kind_ = random_() % names_.size();
    ++count_;
    sum_ += duration_;
    if (text_.size() > 1U << 20U) {
      file_ << text_;
      text_.clear();
    }
  }

  template <class Format, class... Values>
  void append(const Format& format, const Values&... values) {
    text_ += fmt::format(format, values...);
  }

  void open_event(std::string_view category, std::string_view name, int process, std::int64_t begin,
                  std::int64_t duration) {
    append(
        FMT_COMPILE("\n  {{\n    \"ph\": \"X\", \"cat\": \"{}\", \"name\": \"{}\", \"pid\": {}, \"tid\": 7,\n"
                    "    \"ts\": {}.{:03}, \"dur\": {}.{:03},\n    \"args\": {{\n"),
        category, name, process, begin / 1000, begin % 1000, duration / 1000, duration % 1000);
  }

  void write_flow(char phase, int process, std::int64_t time) {
    append(FMT_COMPILE("\n  {{\n    \"ph\": \"{}\", \"id\": {}, \"pid\": {}, \"tid\": 7, \"ts\": {}.{:03},\n"
                       "    \"cat\": \"ac2g\", \"name\": \"ac2g\"\n  }},"),
           phase, count_, process, time / 1000, time % 1000);
  }

  std::ofstream file_;
  std::string text_;
  std::vector<std::string> names_ = synthetic_kernel_names();
  std::mt19937_64 random_{1};
  std::size_t kind_ = 0;
  std::int64_t begin_ = 1'915'914'098'823'546;
  std::int64_t duration_ = 0;
  std::int64_t count_ = 0;
  std::int64_t sum_ = 0;
};

/// getrusage() would count the memory of the process that started this one.
std::int64_t peak_resident_bytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  std::int64_t kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024;
}

void time_load(const std::string& path, const ks::LoadOptions& options) {
  const ks::Stopwatch stopwatch;
  const ks::Dataset data = ks::load({path}, options);
  const double seconds = stopwatch.seconds();
  std::int64_t sum = 0;
  data.dispatches.for_each([&](const ks::Dispatch& row) { sum += row.duration(); });
  fmt::print("{{\"seconds\": {}, \"count\": {}, \"sum_ns\": {}, \"peak_bytes\": {}}}\n", seconds,
             data.dispatches.size(), sum, peak_resident_bytes());
}

int run(const std::vector<std::string>& words) {
  const auto is = [&](std::string_view command, std::size_t count) {
    return words.size() == count && words[0] == command;
  };
  if (is("load", 2)) {
    time_load(words[1], {});
  } else if (is("load", 4)) {
    time_load(words[1], {.from = std::stoll(words[2]), .to = std::stoll(words[3])});
  } else if (is("csv", 3) || is("short-csv", 3) || is("chrome", 4)) {
    SyntheticTrace trace(words.back());
    if (is("short-csv", 3)) trace.shorten_names();
    words.size() == 3 ? trace.write_csv(std::stoll(words[1]))
                      : trace.write_chrome(std::stoll(words[1]), std::stoll(words[2]));
    trace.finish();
  } else {
    fmt::print(stderr,
               "usage: trace_load_bench [short-]csv DISPATCHES FILE | chrome EVENTS CPU FILE | load FILE "
               "[FROM_NS TO_NS]\n");
    return 2;
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
