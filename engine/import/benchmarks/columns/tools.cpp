#include "engine/import/benchmarks/columns/tools.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>

#include "engine/base/text.h"
#include "engine/import/benchmarks/columns/heading_words.h"
#include "engine/import/benchmarks/columns/quirks.h"
#include "engine/import/benchmarks/gbench/gbench.h"

namespace ks::benchmarks {
namespace {

constexpr std::string_view nvbench_rules =
    "benchmark=name devicename=device skipped=skipped gputime=time batchgpu=time cputime=time "
    "noise|gpunoise=noise samples=samples elem/s=items globalmembw=bandwidth bytespersec*=bandwidth "
    "bwutil|bwpeak=utilization *[cg]putime|hbwpeak|loadeff|storeeff|l[12]hitrate|walltime|clockrate=ignore "
    "clockscaling|iqr|reliqr|cpunoise=ignore";
constexpr std::string_view compare_rules =
    "benchmark=name reftime|ref=time::ref cmptime|cmp=time::cmp refnoise=noise::ref cmpnoise=noise::cmp "
    "status=status refspan|cmpspan|diff|%diff|%cdiff|change|reason=ignore";
constexpr std::string_view blas_rules =
    "function=name *blasus|us|*\u00b5s=time:us *blasgflops|hipblasltgflops=flops:GFLOP/s "
    "hipblasltgb/s=bandwidth:GiB/s *blasgb/s=bandwidth:GB/s hotiters=samples atol|rtol=check "
    "*flops*|*gb/s*|*norm*|*error*|*cpu*|*freq*|*clk*|*iters*|efficiency|*gran|*granularity=ignore "
    "tilespercu|numcu*|mem*bytes|so*lutionindex=ignore";

constexpr std::array known_tools{
    Tool{.format = "nvbench-table",
         .signature = "reftime cmptime",
         .rules = compare_rules,
         .prepare = prepare_comparison},
    Tool{.format = "nvbench-table",
         .signature = "ref cmp status|change",
         .rules = compare_rules,
         .prepare = prepare_comparison},
    Tool{.format = "cccl-compare",
         .signature = "meanref meancmp",
         .rules = "meanref=time:s:ref meancmp=time:s:cmp noiseref=noise:%:ref noisecmp=noise:%:cmp "
                  "status=status absdiff|reldiff=ignore"},
    Tool{.format = "cccl-tuning",
         .signature = "variant center bw",
         .rules = "gpu=device center=time:s bw=utilization elapsed|samples=ignore"},
    Tool{.format = "nvbench-csv",
         .signature = "benchmark devicename skipped",
         .rules = nvbench_rules,
         .layout = Layout::nvbench,
         .usual_unit_s = 1,
         .prepare = prepare_nvbench},
    Tool{.format = "nvbench-csv",
         .signature = "skipped gputime|batchgpu|cputime",
         .rules = nvbench_rules,
         .layout = Layout::nvbench,
         .usual_unit_s = 1,
         .prepare = prepare_nvbench},
    Tool{.format = "nvbench-table",
         .signature =
             "gputime|batchgpu|cputime noise|gpunoise|samples|batchgpu|elem/s|globalmembw|bwutil|*{ct}|*{io}",
         .rules = nvbench_rules,
         .layout = Layout::nvbench,
         .prepare = prepare_nvbench},
    Tool{.format = "nvbench-table",
         .signature = "2:[iu]32|[iu]64|[iu]32time|[iu]64time *{ct}|*{io}|elements|items",
         .rules = "i32|i32time=time::I32 u32|u32time=time::U32 i64|i64time=time::I64 u64|u64time=time::U64 "
                  "*/*|*%*=ignore",
         .series_axis = "OffsetT",
         .prepare = prepare_offset_types},
    Tool{.format = "hipblas-bench",
         .signature = "hipblas* hipblasus|us|*\u00b5s",
         .rules = blas_rules,
         .layout = Layout::blas,
         .prepare = prepare_blas,
         .finish = finish_blas},
    // Functions that do no arithmetic, such as copy and iamax in old versions, print only a time.
    Tool{.format = "rocblas-bench",
         .signature = "rocblasus|us|\u00b5s rocblas*|incx|lda",
         .rules = blas_rules,
         .layout = Layout::blas,
         .prepare = prepare_blas,
         .finish = finish_blas},
    Tool{.format = "mixbench",
         .signature = "extime gb/sec gflops|giops",
         .rules = "extime=time gflops|giops=flops:GFLOP/s gb/sec=bandwidth:GB/s n|intensity=axis *=ignore",
         .usual_unit_s = 1e-3,
         .series_axis = "T",
         .prepare = prepare_mixbench},
    Tool{.format = "gbench-csv", .signature = "name realtime cputime|iterations", .read = read_gbench_csv},
    Tool{.format = "gbench-compare",
         .signature = "benchmark time timeold timenew",
         .rules = "benchmark=name timeold=time::Old timenew=time::New *=ignore",
         .usual_unit_s = 1e-9,
         .prepare = prepare_gbench_comparison,
         .finish = finish_run_name},
    Tool{.format = "primbench-csv",
         .signature = "name bytespersecond noisepercent",
         .rules = "bytespersecond=bandwidth itemspersecond=items noisepercent=noise:% *=ignore",
         .finish = finish_primbench},
    Tool{.format = "cutlass-profiler",
         .signature = "operationkind operation runtime",
         .rules = "operationkind=name disposition=check runtime=time:ms gb/s=bandwidth:GiB/s "
                  "gflops=flops:GFLOP/s problem|status|bytes|flops|flops/byte|runtime?*=ignore"},
    Tool{.format = "pytest-benchmark",
         .signature = "name(timein*s) mean|median|min",
         .rules = "name=name mean=time median=time min=time stddev=stddev rounds=samples *=ignore",
         .finish = finish_pytest},
};

/// People paste the times of a second run beside nvbench's own.
bool has_times_of_two_runs(const Header& header) {
  const auto names_side = [](const Heading& heading) {
    return heading.key.find("putime") != std::string::npos && read_side_words(heading.text).is_mentioned;
  };
  return std::ranges::count(header.columns, "gputime", &Heading::key) > 1 ||
         std::ranges::any_of(header.columns, names_side);
}

}  // namespace

bool matches_heading(std::string_view patterns, const Heading& heading) {
  return std::ranges::any_of(split(patterns, '|'), [&](std::string_view pattern) {
    if (pattern.find_first_of("*[") == std::string_view::npos) return pattern == heading.key;
    // Only a pattern that has brackets or a percent sign looks at the unit too.
    std::string name = heading.key;
    if (pattern.find_first_of("(%") != std::string_view::npos) name += "(" + heading.unit + ")";
    std::erase(name, ' ');
    return fnmatch(std::string(pattern).c_str(), name.c_str(), 0) == 0;
  });
}

const Tool& find_tool(const Header& header) {
  const auto is_met = [&](std::string_view patterns) {
    const bool needs_two = patterns.starts_with("2:");
    if (needs_two) patterns.remove_prefix(2);
    const auto matches = [&](const Heading& heading) { return matches_heading(patterns, heading); };
    return std::ranges::count_if(header.columns, matches) > (needs_two ? 1 : 0);
  };
  for (const Tool& tool : known_tools) {
    if (!std::ranges::all_of(split_words(tool.signature), is_met)) continue;
    return tool.layout == Layout::nvbench && has_times_of_two_runs(header) ? no_tool : tool;
  }
  return no_tool;
}

}  // namespace ks::benchmarks
