// The C++ runtime's demangler refuses symbols of over 1,024 characters, so this calls libiberty's, which is
// the same code with that limit lifted. Neither bounds its time: a symbol of 200 characters can refer back to
// itself so that parsing or printing takes years, in some cases without printing a thing. But the demangler
// takes no lock and no heap, so it can run on a thread that is cancelled at any instruction.
#include "engine/analysis/kernels/demangle.h"

#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>
#include <pthread.h>

#include <chrono>
#include <cstring>
#include <ctime>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace ks {
namespace {

/// Of processor time, so that a busy machine gives the same names. Real symbols take well under 1 ms.
constexpr std::chrono::milliseconds longest_demangling{25};

/// Plain data, since code that may be cancelled anywhere can have no destructors to run.
struct Demangling {
  const char* symbol = nullptr;
  char* name = nullptr;
  std::size_t size = 0;
  bool is_whole = false;
};

void append_demangled(const char* piece, std::size_t size, void* opaque) {
  auto* job = static_cast<Demangling*>(opaque);
  if (size > longest_demangled_name - job->size) {
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, nullptr);
    pthread_exit(nullptr);
  }
  std::memcpy(job->name + job->size, piece, size);
  job->size += size;
}

void* run_demangling(void* opaque) {
  auto* job = static_cast<Demangling*>(opaque);
  pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, nullptr);
  const int status =
      cplus_demangle_v3_callback(job->symbol, DMGL_PARAMS | DMGL_NO_RECURSE_LIMIT, append_demangled, job);
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, nullptr);
  job->is_whole = status != 0;
  return nullptr;
}

/// The demangler recurses as deep as the symbol is long, and puts a table of its templates by its references
/// on the stack. Only the pages that it touches cost memory.
std::size_t demangling_stack_bytes(std::size_t length) {
  return (std::size_t{2} << 20U) + 1024 * length + 3 * length * length;
}

std::optional<pthread_t> start_demangling(Demangling& job, std::size_t length) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, demangling_stack_bytes(length));
  pthread_t thread{};
  const int failure = pthread_create(&thread, &attributes, run_demangling, &job);
  pthread_attr_destroy(&attributes);
  return failure == 0 ? std::optional(thread) : std::nullopt;
}

std::chrono::nanoseconds processor_time_of(pthread_t thread) {
  clockid_t clock{};
  timespec used{};
  if (pthread_getcpuclockid(thread, &clock) == 0) clock_gettime(clock, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

bool joins_within(pthread_t thread, std::chrono::nanoseconds patience) {
  const auto end = std::chrono::system_clock::now().time_since_epoch() + patience;
  const auto seconds = std::chrono::floor<std::chrono::seconds>(end);
  const timespec deadline{seconds.count(), (end - seconds).count()};
  return pthread_timedjoin_np(thread, nullptr, &deadline) == 0;
}

std::optional<std::string> demangle_within_limits(const std::string& symbol) {
  const auto name = std::make_unique_for_overwrite<char[]>(longest_demangled_name);
  Demangling job{symbol.c_str(), name.get()};
  const auto thread = start_demangling(job, symbol.size());
  if (!thread) return std::nullopt;
  while (!joins_within(*thread, longest_demangling / 4)) {
    if (processor_time_of(*thread) > longest_demangling) pthread_cancel(*thread);
  }
  return job.is_whole ? std::optional(std::string(job.name, job.size)) : std::nullopt;
}

/// Views ask for the same names again and again.
class DemangledNames {
 public:
  std::optional<std::string> get(const std::string& symbol) {
    std::unique_lock lock(mutex_);
    if (const auto known = names_.find(symbol); known != names_.end()) return known->second;
    lock.unlock();
    auto name = demangle_within_limits(symbol);
    lock.lock();
    if (bytes_ > most_bytes) {
      names_.clear();
      bytes_ = 0;
    }
    bytes_ += symbol.size() + (name ? name->size() : 0);
    names_.emplace(symbol, name);
    return name;
  }

 private:
  static constexpr std::size_t most_bytes = std::size_t{64} << 20U;

  std::mutex mutex_;
  std::unordered_map<std::string, std::optional<std::string>> names_;
  std::size_t bytes_ = 0;
};

}  // namespace

std::optional<std::string> demangle(const std::string& symbol) {
  if (!symbol.starts_with("_Z") || symbol.size() > longest_symbol) return std::nullopt;
  static DemangledNames names;
  return names.get(symbol);
}

}  // namespace ks
