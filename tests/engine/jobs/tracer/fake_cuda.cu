// Stands in for CUPTI and for a program that uses it, so that the injected tracer can run without a GPU.
//
//   fake_cuda exit|_exit|SIGTERM    forks two workers, which launch 1,000 kernels each and then end that way
#include <cupti.h>
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace {

constexpr std::size_t record_bytes = 512;

CUpti_BuffersCallbackRequestFunc request_buffer;
CUpti_BuffersCallbackCompleteFunc complete_buffer;
// The program's exit destroys none of these, as the tracer's handler still needs them.
auto& enabled = *new std::set<CUpti_ActivityKind>;
auto& pending = *new std::vector<std::string>;
auto& pending_mutex = *new std::mutex;

template <class Record>
void report(const Record& record) {
  static_assert(sizeof(Record) <= record_bytes);
  const std::scoped_lock lock(pending_mutex);
  if (enabled.count(record.kind) > 0)
    pending.emplace_back(reinterpret_cast<const char*>(&record), sizeof(Record));
}

void mark(CUpti_ActivityFlag flag, std::uint64_t time) {
  CUpti_ActivityMarker2 marker{CUPTI_ACTIVITY_KIND_MARKER, flag, time, 1};
  marker.objectId.pt.threadId = 9;
  marker.name = flag == CUPTI_ACTIVITY_FLAG_MARKER_START ? "forward" : nullptr;
  report(marker);
}

void work(const std::string& ending) {
  void* tracer = ::dlopen(std::getenv("CUDA_INJECTION64_PATH"), RTLD_NOW);
  reinterpret_cast<int (*)()>(::dlsym(tracer, "InitializeInjection"))();
  mark(CUPTI_ACTIVITY_FLAG_MARKER_START, 1);
  for (std::uint32_t i = 1; i <= 1000; ++i) {
    CUpti_ActivityKernel4 kernel{CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL};
    kernel.name = "step";
    kernel.start = 1000 * i + 300;
    kernel.end = kernel.start + 500;
    kernel.correlationId = i;
    const CUpti_ActivityAPI call{CUPTI_ACTIVITY_KIND_RUNTIME, 211, 1000 * i, 1000 * i + 100, 0, 9, i};
    if (i % 2 == 0) report(call);
    report(kernel);
    if (i % 2 == 1) report(call);
  }
  mark(CUPTI_ACTIVITY_FLAG_MARKER_END, 2'000'000);
  CUpti_ActivityMemcpyPtoP copy{CUPTI_ACTIVITY_KIND_MEMCPY2};
  copy.bytes = 4096;
  copy.start = 3'000'000;
  copy.end = 3'001'000;
  report(copy);
  if (ending == "_exit") ::_exit(0);
  if (ending == "SIGTERM") std::raise(SIGTERM);
  std::exit(ending == "exit" ? 0 : 1);
}

}  // namespace

extern "C" {

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc request,
                                           CUpti_BuffersCallbackCompleteFunc complete) {
  request_buffer = request;
  complete_buffer = complete;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind) {
  enabled.insert(kind);
  return CUPTI_SUCCESS;
}

/// Only a forced flush gives anything, so a test cannot pass by the tracer's timer.
CUptiResult cuptiActivityFlushAll(std::uint32_t flags) {
  const std::scoped_lock lock(pending_mutex);
  for (auto record = pending.begin(); flags != 0 && record != pending.end();) {
    std::uint8_t* buffer = nullptr;
    std::size_t size = 0;
    std::size_t used = 0;
    request_buffer(&buffer, &size, &used);
    for (used = 0; record != pending.end() && used + record_bytes <= size; used += record_bytes, ++record)
      std::memcpy(buffer + used, record->data(), record->size());
    complete_buffer(nullptr, 0, buffer, size, used);
  }
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNextRecord(std::uint8_t* buffer, std::size_t size, CUpti_Activity** record) {
  std::uint8_t* next = *record == nullptr ? buffer : reinterpret_cast<std::uint8_t*>(*record) + record_bytes;
  *record = reinterpret_cast<CUpti_Activity*>(next);
  return next < buffer + size ? CUPTI_SUCCESS : CUPTI_ERROR_MAX_LIMIT_REACHED;
}

CUptiResult cuptiGetCallbackName(CUpti_CallbackDomain, std::uint32_t, const char** name) {
  *name = "cudaLaunchKernel_v7000";
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext, std::uint32_t, std::size_t*) {
  return CUPTI_SUCCESS;
}
CUptiResult cuptiGetResultString(CUptiResult, const char**) {
  return CUPTI_SUCCESS;
}
CUptiResult cuptiSetThreadIdType(CUpti_ActivityThreadIdType) {
  return CUPTI_SUCCESS;
}
CUptiResult cuptiNvtxInitialize2(void*) {
  return CUPTI_SUCCESS;
}
}

int main(int, char** arguments) {
  const std::string ending = arguments[1];
  for (int i = 0; i < 2; ++i) {
    if (::fork() == 0) work(ending);
  }
  int failures = 0;
  for (int status = 0; ::wait(&status) > 0;)
    failures += status == (ending == "SIGTERM" ? SIGTERM : 0) ? 0 : 1;
  return failures;
}
