// Loaded into another program by the CUDA driver (CUDA_INJECTION64_PATH). It sends CUPTI's records to
// `kernelscope record` as they complete, and does nothing on the program's own threads.
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <cstring>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "cupti_records.h"
#include "trace_stream.h"

namespace ks {
namespace {

class Tracer {
 public:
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
      if (TraceRecord record; cupti::convert(activity, record)) add(record);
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
    flusher_ = std::thread([this] {
      std::unique_lock lock(exit_mutex_);
      while (!exiting_.wait_for(lock, std::chrono::milliseconds(200), [&] { return is_exiting_; }))
        cuptiActivityFlushAll(0);
    });
  }

  void finish() {
    // A forked child inherits the exit handler, but neither the thread nor the CUDA context.
    if (::getpid() != process_) return;
    {
      const std::scoped_lock lock(exit_mutex_);
      is_exiting_ = true;
    }
    exiting_.notify_one();
    flusher_.join();
    cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    say(TraceEntry::Kind::end, {});
  }

 private:
  void add(const TraceRecord& record) {
    const auto [name, is_new] = names_.try_emplace(record.name, static_cast<std::uint32_t>(names_.size()));
    TraceEntry entry{static_cast<TraceEntry::Kind>(record.kind)};
    entry.name = name->second;
    entry.device = record.device;
    entry.stream = record.stream;
    entry.registers = record.registers;
    entry.shared_bytes = record.shared_bytes;
    entry.grid = record.grid;
    entry.block = record.block;
    entry.begin_ns = record.begin_ns;
    entry.end_ns = record.end_ns;
    entry.bytes = record.bytes;
    add(entry, is_new ? std::string_view(record.name) : std::string_view());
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
  int socket_ = -1;
  std::mutex mutex_;
  std::string pending_;
  std::unordered_map<std::string, std::uint32_t> names_;

  std::thread flusher_;
  std::mutex exit_mutex_;
  std::condition_variable exiting_;
  bool is_exiting_ = false;
};

/// Never destroyed, since CUPTI may call back while the program's statics are.
Tracer& tracer() {
  static Tracer& only = *new Tracer;
  return only;
}

void CUPTIAPI take_buffer(CUcontext, std::uint32_t, std::uint8_t* buffer, std::size_t, std::size_t size) {
  tracer().take_buffer(buffer, size);
}

bool start_tracing() {
  if (!tracer().connect()) return false;
  try {
    cupti::require(cuptiActivityRegisterCallbacks(cupti::give_buffer, take_buffer));
    for (const auto kind : cupti::device_kinds) cupti::require(cuptiActivityEnable(kind));
  } catch (const std::runtime_error& error) {
    tracer().say(TraceEntry::Kind::problem, error.what());
    return false;
  }
  tracer().start_flushing();
  std::atexit([] { tracer().finish(); });
  return true;
}

}  // namespace
}  // namespace ks

extern "C" __attribute__((visibility("default"))) int InitializeInjection() {
  [[maybe_unused]] static const bool is_tracing = ks::start_tracing();
  return 1;
}
