// The one filter that all views and commands share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/model/facet_names.h"
#include "engine/model/measurement.h"

namespace ks {

/// Words, all of which must match: `scan T=I8,I16 Elements>=2^24 -by_key`. A plain word is looked for in
/// the benchmark, device and axis values, or in a kernel's name; a leading minus excludes. A word with
/// =, !=, <, <=, > or >= tests an axis, or Benchmark, Device or Build, and lets every kernel name pass.
/// One word of a device's name stands for it: `Device=H100`. Letter case never matters.
class Filter {
 public:
  Filter() = default;
  explicit Filter(std::string_view text);

  const std::string& text() const { return text_; }
  bool empty() const { return terms_.empty(); }
  bool matches(const Measurement& measurement) const { return matches(measurement, measurement.build); }
  /// As if it were of that build: a baseline's measurement belongs to every build that is compared with it.
  bool matches(const Measurement& measurement, const BuildLabel& build) const;
  bool matches_kernel(std::string_view name) const;

 private:
  enum class Test { contains, one_of, less, greater };
  struct Term {
    Test test = Test::contains;
    bool is_negated = false;
    std::string subject;  ///< The word, or the axis name.
    std::vector<std::string> values;

    bool matches(const Measurement& measurement, const BuildLabel& build) const;
    bool matches_value(std::string_view value, FacetSource source) const;
  };

  static Term parse_term(std::string_view word);

  std::string text_;
  std::vector<Term> terms_;
};

}  // namespace ks
