#include "engine/analysis/selection/offered_settings.h"

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {
namespace {

bool is_offered(const ViewSettings& settings, const SettingsCheck& check) {
  try {
    check(settings);
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// Takes the settings in the order of their names, which puts the axis before what depends on it.
ViewSettings with_offered(const ViewSettings& firm, const ViewSettings& wanted, const SettingsCheck& check) {
  SettingTexts texts = to_texts(firm);
  for (const auto& [name, text] : to_texts(wanted)) {
    // A baseline is a value of one axis, and may mean something else on another.
    const bool lost_its_axis = name == "baseline" && !wanted.axis.empty() &&
                               !equals_ignoring_case(view_settings_from(texts).axis, wanted.axis);
    if (lost_its_axis || !texts.emplace(name, text).second) continue;
    if (!is_offered(view_settings_from(texts), check)) texts.erase(name);
  }
  return view_settings_from(texts);
}

}  // namespace

ViewSettings offered_settings(const ViewSettings& wanted, const SettingsCheck& check) {
  return wanted == ViewSettings() || is_offered(wanted, check) ? wanted : with_offered({}, wanted, check);
}

ViewSettings override_settings(const ViewSettings& saved, const ViewSettings& asked,
                               const SettingsCheck& check) {
  if (asked == ViewSettings()) return saved;
  ViewSettings firm = asked;
  // A baseline that is asked for is a value of the saved axis.
  if (!firm.baseline.empty() && firm.axis.empty())
    firm.axis = offered_settings({.axis = saved.axis}, check).axis;
  check(firm);
  return with_offered(firm, saved, check);
}

}  // namespace ks
