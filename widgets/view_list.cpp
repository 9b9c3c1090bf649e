#include "widgets/view_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "engine/analysis/compare/comparison.h"
#include "engine/analysis/throughput/roofline.h"
#include "engine/analysis/throughput/roofs.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "widgets/breakdown/breakdown_view.h"
#include "widgets/builds/builds_view.h"
#include "widgets/diff/diff_view.h"
#include "widgets/explain/explain_view.h"
#include "widgets/impact/impact_view.h"
#include "widgets/roofline/roofline_view.h"
#include "widgets/throughput/throughput_view.h"
#include "widgets/timeline/timeline_view.h"
#include "widgets/waterfall/waterfall_view.h"

namespace ks {
namespace {

template <class SomeView>
std::unique_ptr<View> create_view(Document& document) {
  return std::make_unique<SomeView>(document);
}

}  // namespace

std::span<const ViewEntry> view_list() {
  static const std::vector<ViewEntry> entries{
      {"impact", "Impact", create_view<ImpactView>},
      {"timeline", "Timeline", create_view<TimelineView>},
      {"diff", "Diff", create_view<DiffView>},
      {"throughput", "Throughput", create_view<ThroughputView>},
      {"roofline", "Roofline", create_view<RooflineView>},
      {"breakdown", "Breakdown", create_view<BreakdownView>},
      {"waterfall", "Waterfall", create_view<WaterfallView>},
      {"explain", "Why", create_view<ExplainView>},
      {"history", "History", create_view<HistoryView>},
      {"ranking", "Ranking", create_view<RankingView>},
  };
  return entries;
}

const ViewEntry& find_view(std::string_view name) {
  std::vector<std::string> names;
  for (const ViewEntry& entry : view_list()) {
    if (equals_ignoring_case(entry.name, name)) return entry;
    names.emplace_back(entry.name);
  }
  throw Error(ErrorKind::bad_input,
              fmt::format("there is no view '{}'; the views are {}", name, join(names, ", ")));
}

std::string_view best_view_name(const Dataset& data) {
  if (!data.stages.empty()) return data.has_stage(StageKind::race) ? "ranking" : "history";
  const auto& results = data.measurements;
  if (results.empty() && !data.dispatches.empty()) return "timeline";
  if (results.empty()) return data.kernel_code.empty() ? "impact" : "explain";
  if (are_two_traces(data)) return "waterfall";
  if (std::ranges::any_of(results, [](const Measurement& m) { return !m.build.empty(); })) return "diff";
  std::set<std::string_view> offset_types;
  for (const Measurement& result : results) {
    if (const auto type = result.axes.find(offset_axis)) offset_types.insert(*type);
  }
  if (offset_types.size() > 1) return "impact";
  return std::ranges::all_of(results, is_intensity_sweep) ? "roofline" : "throughput";
}

std::string_view leading_view_name(const Document& document) {
  const std::string current = document.current_view();
  const auto entry = std::ranges::find(view_list(), current, &ViewEntry::name);
  return entry == view_list().end() ? best_view_name(document.data()) : entry->name;
}

}  // namespace ks
