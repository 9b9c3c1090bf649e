// How a view is set up. The window, `export`, `report` and the saved file all use this one value.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/model/paired_verdict.h"

namespace ks {

/// An empty field leaves the choice to the view.
struct ViewSettings {
  std::string axis;      ///< Impact: the axis compared. Throughput and diff heat map: the horizontal axis.
  std::string baseline;  ///< Impact.
  std::string split;     ///< Impact: the second axis. Throughput: one series per value. Diff: heat map rows.
  std::string metric;    ///< Throughput.
  std::optional<Margin> margin;

  bool operator==(const ViewSettings&) const = default;
};

/// Settings by name, as a file stores them.
using SettingTexts = std::map<std::string, std::string>;

/// Leaves out the empty ones.
SettingTexts to_texts(const ViewSettings& settings);
/// Ignores names that it does not know. Throws an Error for a value that it cannot read.
ViewSettings view_settings_from(const SettingTexts& texts);

}  // namespace ks
