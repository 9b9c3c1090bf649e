#include "widgets/report/settings_offer.h"

#include "engine/base/error.h"

namespace ks {

void SettingsOffer::make_to(View& view) {
  SettingTexts taken;
  for (const auto& [name, text] : to_texts(view.usable_settings(asked_))) {
    taken[name] = text;
    try {
      view.configure(view_settings_from(taken));
      refusals_[name].clear();
    } catch (const Error& error) {
      taken.erase(name);
      refusals_.try_emplace(name, error.what());
    }
  }
}

void SettingsOffer::require_all_taken() const {
  for (const auto& [name, refusal] : refusals_) {
    if (!refusal.empty()) throw Error(ErrorKind::bad_input, refusal);
  }
}

}  // namespace ks
