// The arguments that every command that reads files shares, and the loading that they steer.
#pragma once

#include <filesystem>
#include <stop_token>
#include <vector>

#include "app/commands/frame/command.h"
#include "engine/import/load.h"
#include "engine/model/filter.h"

namespace ks {

struct InputArguments {
  /// Adds FILE... and the options below.
  void add_to(Command& command);
  /// Adds a flag for each of the LoadOptions.
  void add_load_options_to(Command& command);
  void add_filter_to(Command& command);

  /// Reads `files` as one collection, with progress and warnings on stderr. Does not apply `filter`.
  Dataset load(const std::stop_token& stop) const;
  /// The same for some other files, such as one side of a comparison.
  Dataset load(const std::vector<std::filesystem::path>& paths, const std::stop_token& stop) const;

  /// `filter` as it applies to this data. Warns of each word that matches nothing.
  Filter filter_for(const Dataset& data, const std::optional<Margin>& margin = {}) const;
  /// What the filter keeps of `files`.
  Dataset load_filtered(const std::stop_token& stop) const;

  std::vector<std::filesystem::path> files;
  LoadOptions options;
  Filter filter;
};

}  // namespace ks
