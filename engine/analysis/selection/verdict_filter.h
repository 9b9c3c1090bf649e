// Lets a filter's verdict words work outside the diff, where only measurements are at hand.
#pragma once

#include <memory>
#include <optional>

#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

/// The same filter, which knows each measurement's verdict in `data` at this margin. The sides are compared
/// when it is first used, on whichever thread does that.
Filter with_verdicts(const Filter& filter, std::shared_ptr<const Dataset> data, std::optional<Margin> margin);
/// The same at once, so that the data need not outlive the filter.
Filter with_verdicts(const Filter& filter, const Dataset& data, const std::optional<Margin>& margin = {});

}  // namespace ks
