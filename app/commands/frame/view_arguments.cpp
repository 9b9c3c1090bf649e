#include "app/commands/frame/view_arguments.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/commands/frame/terminal.h"
#include "engine/model/margin.h"

namespace ks {

void ViewArguments::add_to(Command& command) {
  Argument& filter_argument = *std::ranges::find(command.arguments, "--filter", &Argument::names);
  filter_argument.take = [this](const std::string& text) { filter = Filter(text); };

  command.add("--axis", settings.axis, "Impact: the axis compared. Throughput and diff: the horizontal axis")
      .shown_as("AXIS");
  command.add("--baseline", settings.baseline, "Impact: the value to divide by").shown_as("VALUE");
  command
      .add("--split", settings.split, "Impact and diff: one row per value. Throughput: one series per value")
      .shown_as("AXIS");
  command.add("--metric", settings.metric, "Throughput: time, items, bandwidth, flops or utilization")
      .shown_as("METRIC");
  command.add("--ignore-saved", ignores_saved,
              "Ignore the filter and the view settings that the file was saved with");
}

void ViewArguments::apply_to(Dataset& data) const {
  if (ignores_saved) data.views.clear();
  std::string& saved_filter = data.views[window_settings].filter;
  if (filter) {
    saved_filter = filter->text();
  } else if (!Filter(saved_filter).empty()) {
    print_message(
        fmt::format("note: the file's saved filter '{}' applies; --filter '' turns it off", saved_filter));
  }
  for (const auto& [view, saved] : data.views) {
    if (!saved.margin || settings.margin || *saved.margin == recorded_margin(data)) continue;
    print_message(fmt::format("note: the {} view uses the file's saved margin of {}, where 'compare' uses {}",
                              view, describe(*saved.margin), describe(recorded_margin(data))));
  }
}

}  // namespace ks
