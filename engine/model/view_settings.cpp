#include "engine/model/view_settings.h"

#include <array>
#include <utility>

#include "engine/model/margin.h"

namespace ks {
namespace {

constexpr std::array<std::pair<const char*, std::string ViewSettings::*>, 8> text_settings{{
    {"axis", &ViewSettings::axis},
    {"baseline", &ViewSettings::baseline},
    {"split", &ViewSettings::split},
    {"metric", &ViewSettings::metric},
    {"benchmark", &ViewSettings::benchmark},
    {"rows", &ViewSettings::rows},
    {"filter", &ViewSettings::filter},
    {"view", &ViewSettings::view},
}};

}  // namespace

SettingTexts to_texts(const ViewSettings& settings) {
  SettingTexts texts;
  for (const auto& [name, field] : text_settings) {
    if (!(settings.*field).empty()) texts[name] = settings.*field;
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
  if (const auto text = texts.find("margin"); text != texts.end())
    settings.margin = parse_margin(text->second);
  if (const auto text = texts.find("scale"); text != texts.end()) settings.is_log = text->second == "log";
  return settings;
}

}  // namespace ks
