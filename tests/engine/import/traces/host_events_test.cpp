#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "engine/base/text.h"
#include "engine/import/collection/merge.h"
#include "engine/import/traces/chrome/chrome_trace.h"
#include "engine/store/store.h"
#include "tests/engine/import/traces/trace_support.h"
#include "tests/support/linked_trace.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct TorchEvent {
  std::string category;
  std::string name;
  int begin = 0;
  int duration = 1;
  int correlation = 0;
  std::string process = "0";
  int thread = 7;
  std::string more;
};

std::string torch_trace(const std::vector<TorchEvent>& events) {
  std::vector<std::string> lines;
  lines.reserve(events.size());
  for (const TorchEvent& e : events) {
    lines.push_back(fmt::format(
        R"({{"ph": "X", "cat": "{}", "name": "{}", "pid": "{}", "tid": {}, "ts": {}, "dur": {}, "args": {{"correlation": {}{}}}}})",
        e.category, e.name, e.process, e.thread, e.begin, e.duration, e.correlation, e.more));
  }
  return "[" + join(lines, ",\n") + "]";
}

TEST(HostEvents, AKernelHasItsCallAndOperatorAlsoOnceSaved) {
  const Dataset data = load({trace_fixture("pytorch.json")});
  EXPECT_THAT(link_lines(data),
              ElementsAre("Host: aten::add > cudaLaunchKernel > 10125 ns > GPU 0: add<\"x\">"));
  const TemporaryFolder folder;
  save_dataset(data, folder / "saved");
  EXPECT_EQ(link_lines(load({folder / "saved"})), link_lines(data));
}

TEST(HostEvents, CallsInAnotherFileOfTheProcessAreLinked) {
  EXPECT_THAT(link_lines(load({trace_fixture("71_hip_api_trace.csv"), trace_fixture("71_kernel_trace.csv"),
                               trace_fixture("71_memory_copy_trace.csv")})),
              ElementsAre(HasSubstr("? > hipLaunchKernel"), HasSubstr("? > hipMemcpyAsync")));
}

TEST(HostEvents, AnOperatorOfAnotherThreadOrOneThatEndedIsNoParent) {
  const Dataset data = load_text(torch_trace({{"cpu_op", "elsewhere", 0, 100, 0, "0", 8},
                                              {"cpu_op", "before", 1, 5},
                                              {"cuda_runtime", "cudaLaunchKernel", 10, 2, 1},
                                              {"kernel", "k", 20, 1, 1}}),
                                 "t");
  EXPECT_THAT(link_lines(data), ElementsAre("Host: ? > cudaLaunchKernel > 10000 ns > GPU 0: k"));
}

TEST(HostEvents, MissingOrRepeatedIdsGiveNoLink) {
  const Dataset data = load_text(torch_trace({{"cuda_runtime", "cudaLaunchKernel", 10, 2, 1},
                                              {"cuda_runtime", "cudaLaunchKernel", 30, 2, 1},
                                              {"kernel", "two calls", 40, 1, 1},
                                              {"cuda_runtime", "cudaLaunchKernel", 50, 2, 2},
                                              {"kernel", "one call", 60, 1, 2},
                                              {"kernel", "for two", 70, 1, 2},
                                              {"cuda_runtime", "cudaLaunchKernel", 75, 2, 0},
                                              {"kernel", "no id", 80, 1, 0},
                                              {"kernel", "no call", 90, 1, 3}}),
                                 "t");
  EXPECT_THAT(link_lines(data), IsEmpty());
  EXPECT_THAT(dispatch_lines(data), testing::Each(testing::Not(HasSubstr("latency"))));
  EXPECT_THAT(warning_lines(data), ElementsAre(HasSubstr("unknown for 3 dispatches")));
}

TEST(HostEvents, AGraphsKernelsAndANestedDriverCallMayShareAnId) {
  const Dataset data = load_text(torch_trace({{"cuda_driver", "cuGraphLaunch", 11, 1, 1},
                                              {"cuda_runtime", "cudaGraphLaunch", 10, 5, 1},
                                              {"kernel", "a", 20, 1, 1},
                                              {"kernel", "b", 22, 1, 1}}),
                                 "t");
  EXPECT_THAT(link_lines(data),
              ElementsAre(HasSubstr("cudaGraphLaunch > 10000 ns"), HasSubstr("cudaGraphLaunch > 12000 ns")));
}

TEST(HostEvents, MergedRanksKeepTheirOwnGpusAndCalls) {
  const Dataset data = load_text(torch_trace({{"cuda_runtime", "cudaLaunchKernel", 10, 2, 1, "[TP0] 81"},
                                              {"kernel", "k", 13, 1, 1, "[TP0] 0"},
                                              {"cuda_runtime", "cudaLaunchKernel", 50, 2, 1, "rank1_82"},
                                              {"kernel", "k", 54, 1, 1, "rank1_0"}}),
                                 "t");
  EXPECT_THAT(link_lines(data), ElementsAre("TP0 Host: ? > cudaLaunchKernel > 3000 ns > TP0 GPU 0: k",
                                            "rank1 Host: ? > cudaLaunchKernel > 4000 ns > rank1 GPU 0: k"));
}

TEST(HostEvents, TheGridOfAnExtModuleLaunchIsInThreadsWhereverItStands) {
  const std::string grid = R"(, "grid": [512, 8, 1], "block": [256, 1, 1])";
  const Dataset data =
      load_text(torch_trace({{"cuda_runtime", "hipExtModuleLaunchKernel", 1, 1, 1, "0", 7, grid},
                             {"kernel", "a", 3, 1, 1},
                             {"cuda_runtime", "hipExtModuleLaunchKernel", 5, 1, 2},
                             {"kernel", "b", 7, 1, 2, "0", 7, grid},
                             {"cuda_runtime", "hipLaunchKernel", 9, 1, 3, "0", 7, grid},
                             {"kernel", "c", 11, 1, 3}}),
                "t");
  EXPECT_THAT(dispatch_lines(data),
              ElementsAre(HasSubstr("grid 2,8,1"), HasSubstr("grid 2,8,1"), HasSubstr("grid 512,8,1")));
}

TEST(HostEvents, PastTheLimitEveryLaunchKeepsItsOperatorAndLongWorkStays) {
  std::mt19937 random(4);
  std::vector<TorchEvent> events{{"cpu_op", "long wait", 90'000, 5000}};
  int calls = 0;
  const std::function<void(int, int)> fill = [&](int begin, int length) {
    const auto choice = random() % 8;
    if (length < 12 || choice == 0) {
      if (choice % 2 == 0) {
        events.push_back({"cuda_runtime", "cudaLaunchKernel", begin, 1, ++calls});
        events.push_back({"kernel", "k", begin + 2, 1, calls});
      }
      return;
    }
    events.push_back({"cpu_op", fmt::format("op {} {}", begin, length), begin, length});
    fill(begin + 1, length / 2 - 3);
    fill(begin + length / 2 + 1, length / 2 - 3);
  };
  for (int i = 0; i < 20; ++i) fill(1 + 1000 * i, 900);
  const std::string text = torch_trace(events);
  Input input({"t", {}, text});
  std::vector<CollectedFile> files{
      {"t", read_chrome_trace(input, {.most_host_events = 50}).value_or(Trace())}};
  const CollectionPlan plan = plan_collection(files);
  const Dataset sieved = merge_collection(std::move(files), plan, {});

  const Dataset whole = load_text(text, "t");
  EXPECT_EQ(link_lines(sieved), link_lines(whole));
  EXPECT_LT(sieved.host.events.size(), whole.host.events.size());
  EXPECT_EQ(sieved.host.names[sieved.host.events[sieved.host.events.size() - 1].name], "long wait");
  EXPECT_THAT(warning_lines(sieved),
              ElementsAre(HasSubstr(
                  fmt::format(" {} are left out", whole.host.events.size() - sieved.host.events.size()))));
}

TEST(TraceDurations, AKernelThatCoversSeveralOfItsStreamIsNamedAndAShortOverlapIsNot) {
  const auto warnings_with = [](int first_duration) {
    return warning_lines(load_text(torch_trace({{"kernel", "b", 10, 5},
                                                {"kernel", "b", 20, 5},
                                                {"kernel", "b", 30, 5},
                                                {"kernel", "late", 1, first_duration}}),
                                   "t"));
  };
  EXPECT_THAT(warnings_with(9000),
              ElementsAre(HasSubstr("\"late\" lasts 9.00 ms and covers the next 3 kernels")));
  EXPECT_THAT(warnings_with(12), IsEmpty());
}

}  // namespace
}  // namespace ks::test
