#include "app/commands/frame/view_arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/commands/frame/input_arguments.h"
#include "app/commands/frame/terminal.h"
#include "engine/base/text.h"
#include "engine/model/margin.h"

namespace ks {
namespace {

struct ViewOption {
  const char* flag;
  const char* setting;  ///< As to_texts() names it.
  const char* value;    ///< A word for the help, or the choices with bars between.
  const char* help;
};

constexpr ViewOption view_options[]{
    {"--axis", "axis", "AXIS", "Impact: the axis compared. Throughput and diff: the horizontal axis"},
    {"--baseline", "baseline", "VALUE", "Impact: the value to divide by. History: the attempt or commit"},
    {"--split", "split", "AXIS", "Impact and diff: one row per value. Throughput: one series per value"},
    {"--configurations", "configurations", "common|all",
     "Impact, split by device or file: what all of them measured (default), or all"},
    {"--benchmark", "benchmark", "NAME", "Throughput: the one benchmark to draw"},
    {"--metric", "metric", "METRIC", "Throughput: time, items, bandwidth, flops or utilization"},
    {"--y-scale", "scale", "linear|log", "Throughput: the vertical scale"},
    {"--rows", "rows", "all|changed|unsure|no_verdict", "Diff: the rows that the table lists"},
    {"--title", "title", "TEXT", "The heading"},
    {"--ref-name", "ref_name", "TEXT", "Diff: what to call Ref"},
    {"--cmp-name", "cmp_name", "TEXT", "Diff: what to call Cmp"},
    {"--top", "top", "N", "Impact and diff: draw only the N worst rows"},
    {"--panel", "panel", "PANEL", "Draw one panel alone. Diff: rows, sorted or heat. Impact: boxes"},
    {"--colors", "colors", "COLORS", "In the legend's order or by name: 'teal,#d55e00' or 'slower=red'"},
    {"--font-size", "font_size", "POINTS", "The size of the labels, which all else follows (default: 9)"},
    {"--zoom", "zoom", "RANGES", "The part of each axis to show, such as 'x=0.9:1.2' or 'y=-5:10'"},
};

}  // namespace

std::vector<std::string> to_options(const ViewSettings& settings) {
  const SettingTexts texts = to_texts(settings);
  std::vector<std::string> words;
  const auto add = [&](const char* flag, const char* setting) {
    const auto text = texts.find(setting);
    if (text == texts.end()) return;
    // A value of its own that starts with a minus would be read as an option.
    if (text->second.starts_with('-')) {
      words.push_back(fmt::format("{}={}", flag, text->second));
    } else {
      words.insert(words.end(), {flag, text->second});
    }
  };
  add("--filter", "filter");
  add("--margin", "margin");
  for (const ViewOption& option : view_options) add(option.flag, option.setting);
  return words;
}

void ViewArguments::add_to(Command& command) {
  Argument& filter_argument = *std::ranges::find(command.arguments, "--filter", &Argument::names);
  filter_argument.take = [this](const std::string& text) { filter = Filter(text); };

  for (const ViewOption& option : view_options) {
    const auto take = [this, &option](const std::string& text) {
      SettingTexts texts = to_texts(settings);
      texts[option.setting] = text;
      settings = view_settings_from(texts);
    };
    Argument& argument = command.add_parsed(option.flag, take, option.help).shown_as(option.value);
    const auto choices = split(option.value, '|');
    if (choices.size() > 1) argument.one_of({choices.begin(), choices.end()});
  }
  command.add("--ignore-saved", ignores_saved,
              "Ignore the filter and the view settings that the file was saved with");
}

void ViewArguments::apply_to(Dataset& data) const {
  if (ignores_saved) data.views.clear();
  std::string& saved_filter = data.views[window_settings].filter;
  if (filter) {
    if (std::exchange(saved_filter, filter->text()) != filter->text()) {
      for (auto& [view, saved] : data.views) saved.zoom.clear();
    }
  } else if (!Filter(saved_filter).empty()) {
    print_message(
        fmt::format("note: the file's saved filter '{}' applies; --filter '' turns it off", saved_filter));
  }
  // Every view's filter may ask for verdicts.
  std::optional<Margin>& margin = data.views["diff"].margin;
  if (settings.margin) margin = settings.margin;
  InputArguments{.filter = Filter(saved_filter)}.filter_for(data, margin);
  for (const auto& [view, saved] : data.views) {
    if (!saved.margin || settings.margin || *saved.margin == recorded_margin(data)) continue;
    print_message(fmt::format("note: the {} view uses the file's saved margin of {}, where 'compare' uses {}",
                              view, describe(*saved.margin), describe(recorded_margin(data))));
  }
}

}  // namespace ks
