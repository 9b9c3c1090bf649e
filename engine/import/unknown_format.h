// The error for input that no reader knows. Within a folder, such a file is only skipped.
#pragma once

#include <string>
#include <string_view>

#include "engine/base/error.h"

namespace ks {

class UnknownFormat : public Error {
 public:
  /// The message lists what can be read.
  UnknownFormat(const std::string& file, std::string_view what_it_is);
};

}  // namespace ks
