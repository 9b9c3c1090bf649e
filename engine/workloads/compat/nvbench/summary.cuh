// A further result of a benchmark's own, which is shown in its row's note.
#pragma once

#include <nvbench/types.cuh>

#include <cstdio>
#include <map>
#include <string>

namespace nvbench {

class summary {
 public:
  explicit summary(std::string tag) { fields_["name"] = std::move(tag); }

  void set_string(const std::string& field, std::string value) { fields_[field] = std::move(value); }
  void set_int64(const std::string& field, int64_t value) { fields_[field] = std::to_string(value); }
  void set_float64(const std::string& field, float64_t value) {
    char digits[32];
    std::snprintf(digits, sizeof(digits), "%g", value);
    fields_[field] = digits;
  }

  /// Empty if it is hidden or has no value.
  std::string text() const {
    if (fields_.count("hide") > 0 || fields_.count("value") == 0) return "";
    return fields_.at("name") + " " + fields_.at("value");
  }

 private:
  std::map<std::string, std::string> fields_;
};

}  // namespace nvbench
