#include "engine/jobs/record/record.h"

#include <fmt/format.h>

#include <csignal>

#include "engine/base/files.h"
#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "engine/compile/gpu_support.h"
#include "engine/import/load.h"
#include "engine/jobs/inquiries.h"
#include "engine/jobs/record/trace_listener.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// The traced program. When stopped it is interrupted, so that it can still exit in order and hand over
/// its last records, and only later killed.
class TracedProgram {
 public:
  TracedProgram(const Invocation& command, std::stop_token stop)
      : process_(command, {}, Process::Group::shared), stop_(std::move(stop)) {}

  std::optional<ExitStatus> poll(std::chrono::milliseconds patience) {
    if (!stop_.stop_requested()) since_stop_.restart();
    // Ctrl-C at a terminal has reached the program already, and a second one would cut its clean-up short.
    if (since_stop_.seconds() > 0.5 && !std::exchange(is_interrupted_, true)) process_.send_signal(SIGINT);
    if (since_stop_.seconds() > 5) process_.send_signal(SIGKILL);
    return process_.wait_for(patience);
  }

 private:
  Process process_;
  std::stop_token stop_;
  Stopwatch since_stop_;
  bool is_interrupted_ = false;
};

void require_some_dispatches(std::size_t count, const ExitStatus& status) {
  if (count > 0) return;
  throw Error(ErrorKind::failed,
              fmt::format("the program {} and ran nothing on a GPU, so no file was written", status.text()));
}

/// Both of these variables are lists that colons divide.
std::string with_entry(const char* variable, const std::string& entry) {
  const char* list = std::getenv(variable);
  return list == nullptr || *list == '\0' ? entry : fmt::format("{}:{}", list, entry);
}

Invocation with_tracer(const std::vector<std::string>& command, const TracerLibraries& libraries,
                       RecordScope scope, const fs::path& socket) {
  // LD_PRELOAD cannot hold a space or a colon, which the cache's path may have.
  const fs::path hook = socket.parent_path() / "exit_hook.so";
  fs::create_symlink(fs::absolute(libraries.exit_hook), hook);
  Invocation traced{command,
                    {{"CUDA_INJECTION64_PATH", libraries.tracer},
                     {trace_socket_variable, socket},
                     {trace_numbering_variable, device_numbering()},
                     {"LD_PRELOAD", with_entry("LD_PRELOAD", hook)},
                     // AddressSanitizer refuses to start behind another preloaded library.
                     {"ASAN_OPTIONS", with_entry("ASAN_OPTIONS", "verify_asan_link_order=0")}}};
  if (scope == RecordScope::host) {
    traced.environment[trace_host_variable] = "1";
    traced.environment["NVTX_INJECTION64_PATH"] = libraries.tracer;
  }
  return traced;
}

}  // namespace

ExitStatus record_by_injection(const std::vector<std::string>& command, const TracerLibraries& libraries,
                               RecordScope scope, Outbox& outbox, const std::stop_token& stop,
                               DramFeed* dram) {
  TraceListener listener;
  TracedProgram program(with_tracer(command, libraries, scope, listener.path()), stop);
  Dataset batch{.provenance = {{"Kernel timestamps", "CUPTI activity records"}}};
  std::size_t count = 0;
  const auto publish = [&] {
    batch.dispatches.for_each(
        [&](const Dispatch& row) { count += batch.dispatches.activity(row) == Activity::range ? 0 : 1; });
    for (const Warning& warning : batch.warnings) outbox.notice(warning.message);
    outbox.publish(std::exchange(batch, {}));
    outbox.set_progress(
        {.done = count, .activity = fmt::format("Recording: {}", count_of(count, "dispatch"))});
  };

  std::optional<ExitStatus> status;
  Stopwatch since_published;
  for (bool has_more = true; has_more || !status;) {
    status = program.poll({});
    has_more = listener.read_into(batch);
    if (dram != nullptr) {
      if (dram->device_count() > 1 && listener.has_renumbered_devices())
        dram->give_up("the program numbers the GPUs anew; set CUDA_VISIBLE_DEVICES for `kernelscope` too");
      dram->read_into(batch);
    }
    // A program that has run no kernel yet must not replace the file.
    if (since_published.seconds() < 0.04 ||
        (batch.dispatches.empty() && (count == 0 || batch.tracks.empty())))
      continue;
    publish();
    since_published.restart();
  }
  listener.finish(batch);
  if (dram != nullptr) dram->finish(batch, stop);
  if (count == 0 && batch.dispatches.empty()) batch.tracks.clear();
  publish();
  require_some_dispatches(count, *status);
  return *status;
}

ExitStatus record_by_rocprof(const std::vector<std::string>& command, RecordScope scope, Outbox& outbox,
                             const std::stop_token& stop) {
  auto rocprof = find_program("rocprofv3");
  if (!rocprof) rocprof = find_program(rocm_folder() / "bin/rocprofv3");
  if (!rocprof)
    throw Error(ErrorKind::unavailable, "recording on an AMD GPU needs rocprofv3, from ROCm 6.2 or later");

  const TemporaryFolder folder;
  Invocation traced{
      {*rocprof, "--kernel-trace", "--output-format", "csv", "--output-directory", folder.path(), "--"}};
  if (scope == RecordScope::host)
    traced.words.insert(traced.words.end() - 1, {"--hip-runtime-trace", "--marker-trace"});
  traced.words.insert(traced.words.end(), command.begin(), command.end());
  outbox.set_progress({.activity = "Recording; rocprof hands its records over when the program ends"});
  TracedProgram program(traced, stop);
  std::optional<ExitStatus> status;
  while (!status) status = program.poll(std::chrono::milliseconds(20));

  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    if (entry.path().string().ends_with("_trace.csv")) files.push_back(entry.path());
  }
  Dataset trace = files.empty() ? Dataset() : load(files);
  require_some_dispatches(trace.dispatches.size(), *status);
  trace.provenance.push_back({"Kernel timestamps", "rocprofv3"});
  outbox.publish(std::move(trace));
  return *status;
}

void record_program(const std::vector<std::string>& command, const fs::path& output, RecordScope scope,
                    CounterUse counters, Outbox& outbox, const std::stop_token& stop) {
  if (command.empty() || !find_program(command.front())) {
    throw Error(ErrorKind::bad_input, command.empty()
                                          ? "name a program to record"
                                          : fmt::format("there is no program '{}'", command.front()));
  }
  outbox.set_progress({.activity = "Preparing the tracer"});
  const protocol::Devices found = probe_runner({}, stop);
  const protocol::DeviceEntry& gpu = found.devices.at(0);
  if (gpu.backend == BackendKind::host)
    throw Error(ErrorKind::unavailable, "recording needs a GPU. " + found.reasons());

  outbox.open(output, StoreWriter::Mode::replace);
  // The arguments stay out of the file, as they often hold tokens.
  outbox.publish({.format = "kscope",
                  .provenance = {{"KernelScope", KS_VERSION},
                                 {"Program", fs::path(command.front()).filename()},
                                 {"GPU", gpu.name}}});
  ExitStatus status;
  if (gpu.backend == BackendKind::cuda) {
    std::optional<DramFeed> dram;
    const auto gpu_count = std::ranges::count(found.devices, gpu.backend, &protocol::DeviceEntry::backend);
    if (counters != CounterUse::off)
      dram.emplace(protocol::SampleDram{static_cast<int>(gpu_count), gpu.architecture}, outbox);
    ModuleCache cache(find_toolchain(gpu.backend, gpu.architecture));
    const TracerLibraries libraries{build_injected_tracer(cache, stop), build_exit_hook(cache, stop)};
    if (dram) dram->await_start(stop);
    status = record_by_injection(command, libraries, scope, outbox, stop, dram ? &*dram : nullptr);
  } else {
    status = record_by_rocprof(command, scope, outbox, stop);
  }
  if (!status.succeeded() && !stop.stop_requested()) {
    throw Error(ErrorKind::failed,
                fmt::format("the program {}; what it ran until then is kept", status.text()));
  }
}

}  // namespace ks
