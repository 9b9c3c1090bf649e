#include "widgets/view_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "widgets/diff/diff_view.h"
#include "widgets/timeline/timeline_view.h"

namespace ks {
namespace {

template <class SomeView>
std::unique_ptr<View> create_view(Document& document) {
  return std::make_unique<SomeView>(document);
}

}  // namespace

std::span<const ViewEntry> view_list() {
  // clang-format off
  static const std::vector<ViewEntry> entries{
      // impact

      {"timeline", "Timeline", create_view<TimelineView>},

      {"diff", "Diff", create_view<DiffView>},

      // throughput

      // roofline
  };
  // clang-format on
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
  const auto any = [&](auto test) { return std::ranges::any_of(data.measurements, test); };
  if (data.measurements.empty() && !data.dispatches.empty()) return "timeline";
  if (any([](const Measurement& m) { return m.side != Side::none; })) return "diff";
  if (data.empty() || any([](const Measurement& m) { return m.axes.find("OffsetT").has_value(); }))
    return "impact";
  return "throughput";
}

}  // namespace ks
