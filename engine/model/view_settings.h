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

  std::string title;     ///< Of the chart. Under `window_settings`: of the report.
  std::string ref_name;  ///< Diff: what to call Ref.
  std::string cmp_name;  ///< Diff: what to call Cmp.
  /// Colours in the order of the legend, or by name: "teal,#d55e00" or "slower=red".
  std::string colors;
  std::optional<int> font_size;  ///< Of the chart's labels, in points. All else grows with them.
  std::optional<int> top;        ///< Only this many rows are drawn, the worst first.
  std::string panel;             ///< The one panel to draw.
  std::string zoom;              ///< The visible part of each axis.
  /// Impact: "all" also counts the configurations that only some devices or files have.
  std::string configurations;

  std::string notes;      ///< Under `window_settings` only: the report's opening text.
  std::string sections;   ///< Under `window_settings` only: which parts the report has.
  std::string selection;  ///< Under `window_settings` only.
  std::string run_form;   ///< Under `window_settings` only.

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
