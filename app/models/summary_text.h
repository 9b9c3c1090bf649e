// The short phrases with which the window sums up data and progress.
#pragma once

#include <string>

#include "engine/model/dataset.h"

namespace ks {

/// "1,692 measurements, 40,210 timeline events", or "no results".
std::string describe_contents(const Dataset& data);
/// The devices' names, with a CPU called one.
std::string describe_devices(const Dataset& data);
/// A host device's name with "CPU" in it, so that nobody takes it for a GPU.
std::string cpu_label(const std::string& name);
/// Coarse enough not to flicker: "8 s", "2 min 40 s", "1 h 5 min".
std::string describe_wait(double seconds);

}  // namespace ks
