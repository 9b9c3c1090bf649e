// Fits a view's settings to data that may not offer them all.
#pragma once

#include <functional>

#include "engine/model/view_settings.h"

namespace ks {

/// Throws an Error that lists the valid choices if the data does not offer these settings together.
using SettingsCheck = std::function<void(const ViewSettings&)>;

/// Leaves out what the data does not offer, so that the view's default applies.
ViewSettings offered_settings(const ViewSettings& wanted, const SettingsCheck& check);
/// All that is asked for, and as much of what was saved as goes with it. Throws the check's Error.
ViewSettings override_settings(const ViewSettings& saved, const ViewSettings& asked,
                               const SettingsCheck& check);

}  // namespace ks
