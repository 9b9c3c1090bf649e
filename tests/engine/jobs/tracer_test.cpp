#include <gmock/gmock.h>

#include "engine/compile/gpu_support.h"
#include "engine/jobs/record/record.h"
#include "engine/store/store.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace ks::test {
namespace {

/// Builds the tracer and exit hook as `record` does, and a program with a stand-in for CUPTI in it.
class InjectedTracer : public testing::Test {
 protected:
  void SetUp() override {
    if (!find_program("nvcc")) GTEST_SKIP() << "no nvcc here";
    ModuleCache cache(find_toolchain(BackendKind::cuda, "sm_80"));
    if (!cache.toolchain().tracing_flags()) GTEST_SKIP() << "no CUPTI here";
    std::filesystem::copy_file(build_injected_tracer(cache, {}), folder_ / "tracer.so");
    std::filesystem::copy_file(build_exit_hook(cache, {}), folder_ / "exit hook.so");
    const ProgramResult result = run_program(
        {"c++", "-std=c++17", "-pthread", "-rdynamic", "-isystem", cache.toolchain().root / "include", "-x",
         "c++", source_path("tests/engine/jobs/tracer/fake_cuda.cu"), "-o", folder_ / "program", "-ldl"});
    ASSERT_EQ(result.status, 0) << result;
  }

  Dataset record(const std::string& ending, RecordScope scope) {
    Outbox outbox;
    outbox.open(folder_ / ending, StoreWriter::Mode::replace);
    EXPECT_TRUE(record_by_injection({folder_ / "program", ending},
                                    {folder_ / "tracer.so", folder_ / "exit hook.so"}, scope, outbox, {})
                    .succeeded());
    outbox.finish({});
    return read_store(folder_ / ending);
  }

  static std::map<std::string, int> counts_by_name(const Dataset& data) {
    std::map<std::string, int> counts;
    data.dispatches.for_each([&](const Dispatch& row) { ++counts[data.dispatches.names[row.name]]; });
    return counts;
  }

  TemporaryFolder folder_;
};

TEST_F(InjectedTracer, ForkedWorkersLoseNoKernelOrPeerCopyHoweverTheyEnd) {
  for (const auto* ending : {"exit", "_exit", "SIGTERM"}) {
    SCOPED_TRACE(ending);
    const Dataset data = record(ending, RecordScope::device);
    EXPECT_THAT(counts_by_name(data),
                testing::ElementsAre(std::pair("Memcpy PtoP", 2), std::pair("step", 2000)));
    EXPECT_THAT(data.warnings, testing::IsEmpty());
    EXPECT_TRUE(data.host.events.empty());
  }
}

TEST_F(InjectedTracer, WithTheHostEachKernelHasTheCallOfItsOwnProcess) {
  const Dataset data = record("_exit", RecordScope::host);
  EXPECT_EQ(counts_by_name(data)["forward"], 2);
  ASSERT_EQ(data.host.links.size(), 2000U);
  data.host.links.for_each([&](const LaunchLink& link) {
    const HostEvent& call = data.host.events[index_of(link.call)];
    const Dispatch& kernel = data.dispatches[index_of(link.dispatch)];
    const std::string& process = data.host.lanes[call.lane].process;
    ASSERT_EQ(data.host.names[call.name], "cudaLaunchKernel");
    ASSERT_EQ(std::pair(kernel.queued, kernel.begin), std::pair(call.begin, call.begin + 300));
    ASSERT_EQ(data.dispatches.lanes[kernel.lane].device, process.substr(0, process.find("Host")) + "GPU 0");
  });
}

}  // namespace
}  // namespace ks::test
