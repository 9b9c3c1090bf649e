// Says which of a filter's words find nothing, so that a typing error is not taken for a result.
#pragma once

#include <string>
#include <vector>

#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

/// Such as "“T=I9” matches nothing: T is I8 or I16." Empty if every word finds something, and they agree.
std::vector<std::string> filter_remarks(const Filter& filter, const Dataset& data);

/// What the filter asks for and no measurement has, verdicts apart: "selct" of `scan,selct`.
std::vector<std::string> unmet_words(const Filter& filter, const Dataset& data);

}  // namespace ks
