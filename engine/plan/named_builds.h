// Reads the values of --build.
#pragma once

#include <string>
#include <vector>

#include "engine/model/build_spec.h"

namespace ks {

/// Each text is NAME=SIDE, and those of one NAME combine. A macro with a list or a range, such as
/// -DITEMS=[4:16:4], makes a build for each value, named NAME-4, NAME-8 and so on. Throws an Error for more
/// than `most_builds`.
std::vector<BuildSpec> parse_named_builds(const std::vector<std::string>& texts);

}  // namespace ks
