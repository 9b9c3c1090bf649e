// The options of `export` and `report` that override the filter and the view settings saved in a file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/commands/frame/command.h"
#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

struct ViewArguments {
  /// The command must have --filter already.
  void add_to(Command& command);
  /// Puts the filter into the data's settings, or drops them if asked to. Says on stderr where a saved filter
  /// or margin still applies. The other settings depend on the view, and are for View::configure().
  void apply_to(Dataset& data) const;

  ViewSettings settings;
  /// Unset without --filter. An empty one turns the saved filter off.
  std::optional<Filter> filter;
  bool ignores_saved = false;
};

/// The words of a command line that ask for these settings.
std::vector<std::string> to_options(const ViewSettings& settings);

}  // namespace ks
