// Loaded into another program by the CUDA driver (CUDA_INJECTION64_PATH). It sends CUPTI's records to
// `kernelscope record` as they complete, from a thread of its own.
#include <dlfcn.h>
#include <semaphore.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <ctime>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "cupti_records.h"
#include "trace_stream.h"

namespace ks {
namespace {

/// False if the time ran out. A signal handler may call it.
bool wait_for(sem_t& semaphore, long milliseconds) {
  timespec deadline{};
  ::clock_gettime(CLOCK_REALTIME, &deadline);
  const long nanoseconds = deadline.tv_nsec + milliseconds % 1000 * 1'000'000;
  deadline = {deadline.tv_sec + milliseconds / 1000 + nanoseconds / 1'000'000'000,
              nanoseconds % 1'000'000'000};
  while (::sem_timedwait(&semaphore, &deadline) != 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

class Tracer {
 public:
  bool traces_host() const { return traces_host_; }

  bool connect() {
    const char* path = std::getenv(trace_socket_variable);
    sockaddr_un address{AF_UNIX, {}};
    if (path == nullptr || std::strlen(path) >= sizeof(address.sun_path)) return false;
    std::strcpy(address.sun_path, path);
    socket_ = ::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    return ::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0;
  }

  void take_buffer(std::uint8_t* buffer, std::size_t size) {
    const std::scoped_lock lock(mutex_);
    cupti::for_each_activity(buffer, size, [&](const CUpti_Activity& activity) {
      if (TraceRecord record; cupti::convert(activity, record)) {
        add(record, traces_host_ ? cupti::correlation_of(activity) : 0);
      } else if (activity.kind == CUPTI_ACTIVITY_KIND_RUNTIME ||
                 activity.kind == CUPTI_ACTIVITY_KIND_DRIVER) {
        add_call(reinterpret_cast<const CUpti_ActivityAPI&>(activity));
      } else if (activity.kind == CUPTI_ACTIVITY_KIND_MARKER) {
        add_marker(reinterpret_cast<const CUpti_ActivityMarker2&>(activity));
      }
    });
    std::free(buffer);
    TraceEntry dropped{TraceEntry::Kind::dropped};
    std::size_t count = 0;
    cuptiActivityGetNumDroppedRecords(nullptr, 0, &count);
    dropped.bytes = count;
    if (count > 0) add(dropped, {});
    send_pending();
  }

  void say(TraceEntry::Kind kind, const std::string& text) {
    const std::scoped_lock lock(mutex_);
    add(TraceEntry{kind}, text);
    send_pending();
  }

  /// CUPTI hands a buffer over only when it is full, which would not be live.
  void start_flushing() {
    ::sem_init(&exiting_, 0, 0);
    ::sem_init(&finished_, 0, 0);
    // A handler that ran on this thread would wait for itself.
    sigset_t all;
    sigset_t before;
    ::sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before);
    std::thread([this] {
      while (!wait_for(exiting_, 200)) cuptiActivityFlushAll(0);
      cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
      say(TraceEntry::Kind::end, {});
      ::sem_post(&finished_);
    }).detach();
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
  }

  /// A signal handler may call it, while its thread holds a lock that the flush needs. Hence the limit.
  void finish(long patience_ms) {
    // A forked child inherits the handlers, but neither the thread nor the CUDA context.
    if (::getpid() != process_) return;
    ::sem_post(&exiting_);
    if (wait_for(finished_, patience_ms)) ::sem_post(&finished_);
  }

 private:
  void add_call(const CUpti_ActivityAPI& call) {
    const char* function = nullptr;
    cuptiGetCallbackName(
        call.kind == CUPTI_ACTIVITY_KIND_RUNTIME ? CUPTI_CB_DOMAIN_RUNTIME_API : CUPTI_CB_DOMAIN_DRIVER_API,
        call.cbid, &function);
    // "cudaLaunchKernel_v7000".
    const std::string_view name = function != nullptr ? function : "unnamed call";
    TraceEntry entry = on_thread(TraceEntry::Kind::call, call.threadId, call.start);
    entry.end_ns = static_cast<std::int64_t>(call.end);
    entry.correlation = call.correlationId;
    add_named(entry, std::string(name.substr(0, name.rfind("_v"))));
  }

  /// A range's two ends may come in either order, as each thread fills a buffer of its own.
  void add_marker(const CUpti_ActivityMarker2& marker) {
    const bool is_start = (marker.flags & CUPTI_ACTIVITY_FLAG_MARKER_START) != 0;
    if (!is_start && (marker.flags & CUPTI_ACTIVITY_FLAG_MARKER_END) == 0) return;
    auto& [entry, name] = open_ranges_[marker.id];
    const std::int64_t end_ns = is_start ? entry.end_ns : static_cast<std::int64_t>(marker.timestamp);
    if (is_start) {
      entry = on_thread(TraceEntry::Kind::range, marker.objectId.pt.threadId, marker.timestamp);
      name = marker.name != nullptr && *marker.name != '\0' ? marker.name : "unnamed range";
    }
    entry.end_ns = end_ns;
    if (entry.begin_ns == 0 || entry.end_ns == 0) return;
    add_named(entry, name);
    open_ranges_.erase(marker.id);
  }

  static TraceEntry on_thread(TraceEntry::Kind kind, std::uint32_t thread, std::uint64_t begin_ns) {
    TraceEntry entry{kind};
    entry.stream = thread;
    entry.begin_ns = static_cast<std::int64_t>(begin_ns);
    return entry;
  }

  void add_named(TraceEntry entry, const std::string& text) {
    const auto [name, is_new] = names_.try_emplace(text, static_cast<std::uint32_t>(names_.size()));
    entry.name = name->second;
    add(entry, is_new ? std::string_view(text) : std::string_view());
  }

  void add(const TraceRecord& record, std::uint32_t correlation) {
    TraceEntry entry{static_cast<TraceEntry::Kind>(record.kind)};
    entry.correlation = correlation;
    entry.device = record.device;
    entry.stream = record.stream;
    entry.registers = record.registers;
    entry.shared_bytes = record.shared_bytes;
    entry.grid = record.grid;
    entry.block = record.block;
    entry.begin_ns = record.begin_ns;
    entry.end_ns = record.end_ns;
    entry.bytes = record.bytes;
    add_named(entry, record.name);
  }

  void add(TraceEntry entry, std::string_view text) {
    entry.process = static_cast<std::uint32_t>(process_);
    entry.text_bytes = static_cast<std::uint32_t>(text.size());
    pending_.append(reinterpret_cast<const char*>(&entry), sizeof(entry)).append(text);
  }

  /// If the reader has gone, the program carries on untraced.
  void send_pending() {
    for (std::string_view rest = pending_; !rest.empty();) {
      const auto sent = ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR) break;
      if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
    }
    pending_.clear();
  }

  const pid_t process_ = ::getpid();
  const bool traces_host_ = std::getenv(trace_host_variable) != nullptr;
  int socket_ = -1;
  std::mutex mutex_;
  std::string pending_;
  std::unordered_map<std::string, std::uint32_t> names_;
  std::unordered_map<std::uint32_t, std::pair<TraceEntry, std::string>> open_ranges_;

  sem_t exiting_{};
  sem_t finished_{};
};

/// Never destroyed, since CUPTI may call back while the program's statics are.
Tracer& tracer() {
  static Tracer& only = *new Tracer;
  return only;
}

void CUPTIAPI take_buffer(CUcontext, std::uint32_t, std::uint8_t* buffer, std::size_t, std::size_t size) {
  tracer().take_buffer(buffer, size);
}

/// Python's pools end their workers with SIGTERM.
void finish_at_any_exit() {
  constexpr long brief_ms = 3'000;
  constexpr long ample_ms = 600'000;
  std::atexit([] { tracer().finish(ample_ms); });
  if (void* hook = ::dlsym(RTLD_DEFAULT, "kernelscope_before_exit"))
    *static_cast<void (**)()>(hook) = [] { tracer().finish(brief_ms); };

  struct sigaction action {};
  if (::sigaction(SIGTERM, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return;
  action.sa_flags = SA_RESETHAND;
  action.sa_handler = [](int number) {
    tracer().finish(brief_ms);
    // A handler that the program has put in place of this one, and that passes the signal on, decides itself.
    struct sigaction now {};
    if (::sigaction(number, nullptr, &now) == 0 && now.sa_handler == SIG_DFL) ::raise(number);
  };
  ::sigaction(SIGTERM, &action, nullptr);
}

bool start_tracing() {
  if (!tracer().connect()) return false;
  if (const char* outer = std::getenv(trace_numbering_variable);
      outer != nullptr && device_numbering() != outer)
    tracer().say(TraceEntry::Kind::renumbered, {});
  try {
    cupti::require(cuptiActivityRegisterCallbacks(cupti::give_buffer, take_buffer));
    for (const auto kind : cupti::device_kinds) cupti::require(cuptiActivityEnable(kind));
    if (tracer().traces_host()) {
      cuptiSetThreadIdType(CUPTI_ACTIVITY_THREAD_ID_TYPE_SYSTEM);
      for (const auto kind :
           {CUPTI_ACTIVITY_KIND_RUNTIME, CUPTI_ACTIVITY_KIND_DRIVER, CUPTI_ACTIVITY_KIND_MARKER})
        cupti::require(cuptiActivityEnable(kind));
    }
  } catch (const std::runtime_error& error) {
    tracer().say(TraceEntry::Kind::problem, error.what());
    return false;
  }
  tracer().start_flushing();
  finish_at_any_exit();
  return true;
}

}  // namespace
}  // namespace ks

extern "C" __attribute__((visibility("default"))) int InitializeInjection() {
  [[maybe_unused]] static const bool is_tracing = ks::start_tracing();
  return 1;
}

/// NVTX loads this library too (NVTX_INJECTION64_PATH), and its ranges then become CUPTI's markers.
extern "C" CUptiResult cuptiNvtxInitialize2(void* get_export_table);
extern "C" __attribute__((visibility("default"))) int InitializeInjectionNvtx2(void* get_export_table) {
  return cuptiNvtxInitialize2(get_export_table) == CUPTI_SUCCESS ? 1 : 0;
}
