#include "engine/model/view_settings.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/model/margin.h"

namespace ks {
namespace {

constexpr std::array<std::pair<const char*, std::string ViewSettings::*>, 19> text_settings{{
    {"axis", &ViewSettings::axis},
    {"baseline", &ViewSettings::baseline},
    {"split", &ViewSettings::split},
    {"metric", &ViewSettings::metric},
    {"benchmark", &ViewSettings::benchmark},
    {"rows", &ViewSettings::rows},
    {"filter", &ViewSettings::filter},
    {"view", &ViewSettings::view},
    {"title", &ViewSettings::title},
    {"ref_name", &ViewSettings::ref_name},
    {"cmp_name", &ViewSettings::cmp_name},
    {"colors", &ViewSettings::colors},
    {"panel", &ViewSettings::panel},
    {"zoom", &ViewSettings::zoom},
    {"configurations", &ViewSettings::configurations},
    {"notes", &ViewSettings::notes},
    {"sections", &ViewSettings::sections},
    {"selection", &ViewSettings::selection},
    {"run_form", &ViewSettings::run_form},
}};

struct NumberSetting {
  const char* name;
  std::optional<int> ViewSettings::*field;
  int least;
  int most;
};

constexpr std::array<NumberSetting, 2> number_settings{{
    {"font_size", &ViewSettings::font_size, 5, 48},
    {"top", &ViewSettings::top, 1, 1000},
}};

int parse_setting(const NumberSetting& setting, const std::string& text) {
  const auto number = parse_integer(text);
  if (number && *number >= setting.least && *number <= setting.most) return static_cast<int>(*number);
  throw Error(ErrorKind::bad_input,
              fmt::format("'{}' is not a whole number from {} to {}", text, setting.least, setting.most));
}

}  // namespace

SettingTexts to_texts(const ViewSettings& settings) {
  SettingTexts texts;
  for (const auto& [name, field] : text_settings) {
    if (!(settings.*field).empty()) texts[name] = settings.*field;
  }
  for (const NumberSetting& setting : number_settings) {
    if (const auto& number = settings.*setting.field) texts[setting.name] = std::to_string(*number);
  }
  if (settings.margin) texts["margin"] = to_string(*settings.margin);
  if (settings.is_log) texts["scale"] = *settings.is_log ? "log" : "linear";
  return texts;
}

ViewSettings view_settings_from(const SettingTexts& texts) {
  ViewSettings settings;
  for (const auto& [name, field] : text_settings) {
    if (const auto text = texts.find(name); text != texts.end()) settings.*field = text->second;
  }
  for (const NumberSetting& setting : number_settings) {
    if (const auto text = texts.find(setting.name); text != texts.end())
      settings.*setting.field = parse_setting(setting, text->second);
  }
  if (const auto text = texts.find("margin"); text != texts.end())
    settings.margin = parse_margin(text->second);
  if (const auto text = texts.find("scale"); text != texts.end()) settings.is_log = text->second == "log";
  return settings;
}

}  // namespace ks
