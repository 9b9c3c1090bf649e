// A dataset cut down to what a filter lets pass, for saving or listing.
#pragma once

#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

/// A dispatch that passes while its measurement does not is kept, without the link. Host events and
/// tracks all stay.
Dataset filtered_dataset(Dataset data, const Filter& filter);

}  // namespace ks
