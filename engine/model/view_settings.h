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
  /// Impact: the second axis. Throughput: one series per value. Diff: heat map rows. Timeline: "template".
  std::string split;
  std::string metric;            ///< Throughput.
  std::optional<Margin> margin;  ///< Diff. A gate never takes it from here.
  std::string benchmark;         ///< Throughput.
  std::optional<bool> is_log;    ///< Throughput: the vertical scale.
  std::string rows;              ///< Diff: which rows the table lists.
  std::string filter;            ///< Under `window_settings` only.
  std::string view;              ///< Under `window_settings` only: the view in front.

  bool operator==(const ViewSettings&) const = default;
};

/// By the name of the view.
using SettingsByView = std::map<std::string, ViewSettings>;
/// The name, beside those of the views, of the settings that all of them share.
inline constexpr const char* window_settings = "window";

/// Settings by name, as a file stores them.
using SettingTexts = std::map<std::string, std::string>;

/// Leaves out the empty ones.
SettingTexts to_texts(const ViewSettings& settings);
/// Ignores names that it does not know. Throws an Error for a value that it cannot read.
ViewSettings view_settings_from(const SettingTexts& texts);

}  // namespace ks
