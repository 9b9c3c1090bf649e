// The one filter that all views and commands share.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/facet_names.h"
#include "engine/model/measurement.h"

namespace ks {

inline constexpr std::string_view verdict_facet = "Verdict";

/// Words, all of which must match: `scan,select T=I8,I16 Elements>=2^24 -by_key`. A plain word is looked for
/// in the benchmark, device and axis values, or in a kernel's name, and may also be a verdict. Commas
/// separate alternatives, double quotes keep spaces, and a leading minus negates. A word with =, !=, <, <=, >
/// or >= tests an axis, or Benchmark, Device, Build or Verdict, and lets every kernel name pass. One word of
/// a device's name stands for it: `Device=H100`. Letter case never matters.
class Filter {
 public:
  /// A baseline's measurement has one verdict for each build that is compared with it.
  using VerdictLookup = std::function<std::span<const std::string_view>(const Measurement&)>;

  Filter() = default;
  /// Without a lookup, no measurement has a verdict.
  explicit Filter(std::string_view text, VerdictLookup verdicts = {});

  const std::string& text() const { return text_; }
  bool empty() const { return terms_.empty(); }
  bool matches(const Measurement& measurement) const;
  /// As a side of the row that compares that build with the baseline.
  bool matches(const Measurement& measurement, const BuildLabel& build, std::string_view verdict) const;
  bool matches_kernel(std::string_view name) const;
  /// Applies the tests of Device alone.
  bool matches_device(std::string_view name) const;

  /// With further words, which must match too.
  Filter narrowed(const std::string& words) const { return Filter(text_ + " " + words, verdicts_); }
  /// A filter for each word.
  std::vector<Filter> words() const;
  /// A filter for each value that is named, wanted or not: `-T=I8,I16` gives `T=I8` and `T=I16`.
  std::vector<Filter> alternatives() const;
  /// Whether every word names what to leave out.
  bool is_exclusion() const;
  /// What the first word tests, such as "T". Empty for a plain word.
  std::string_view subject() const;

  bool tests_verdict() const;
  /// Without the words that name a verdict. It keeps all that this filter keeps.
  Filter without_verdicts() const;

 private:
  enum class Test { contains, one_of, less, at_most, greater, at_least };
  struct Term {
    std::string word;  ///< As it was typed.
    Test test = Test::contains;
    bool is_negated = false;
    std::string subject;
    std::string_view symbol;
    std::vector<std::string> values;

    bool finds(const Measurement& measurement, const BuildLabel& build, std::string_view verdict) const;
    bool finds_value(std::string_view value, FacetSource source) const;
    bool finds_in(std::string_view text) const;
    bool tests_verdict() const;
  };

  static Term parse_term(std::string_view word);
  Filter only(Term term) const;

  std::string text_;
  std::vector<Term> terms_;
  /// Set only where a word needs it.
  VerdictLookup verdicts_;
};

}  // namespace ks
