#include "engine/model/filter.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <tuple>

#include "engine/base/text.h"

namespace ks {
namespace {

/// "H100" is in "NVIDIA H100 PCIe", but "A100" is not in "RTX A1000".
bool holds_whole_word(std::string_view name, std::string_view word) {
  const auto is_boundary = [&](std::size_t i) {
    return i >= name.size() || std::isalnum(static_cast<unsigned char>(name[i])) == 0;
  };
  for (std::size_t i = 0; !word.empty() && i + word.size() <= name.size(); ++i) {
    if ((i == 0 || is_boundary(i - 1)) && is_boundary(i + word.size()) &&
        equals_ignoring_case(name.substr(i, word.size()), word)) {
      return true;
    }
  }
  return false;
}

}  // namespace

Filter::Filter(std::string_view text) : text_(text) {
  for (const auto word : split_words(text)) terms_.push_back(parse_term(word));
}

Filter::Term Filter::parse_term(std::string_view word) {
  static constexpr std::array<std::tuple<std::string_view, Test, bool>, 6> operators{{
      {"!=", Test::one_of, true},
      {">=", Test::less, true},
      {"<=", Test::greater, true},
      {"=", Test::one_of, false},
      {"<", Test::less, false},
      {">", Test::greater, false},
  }};
  const bool has_minus = word.size() > 1 && word.starts_with('-');
  if (has_minus) word.remove_prefix(1);
  for (const auto& [symbol, test, is_negated] : operators) {
    const auto position = word.find(symbol);
    if (position == std::string_view::npos || position == 0) continue;
    Term term{test, is_negated != has_minus, std::string(word.substr(0, position)), {}};
    for (const auto value : split(word.substr(position + symbol.size()), ',')) {
      term.values.push_back(canonical_axis_value(value));
    }
    // "scan<int>" is part of a kernel's name, not a comparison.
    if (test == Test::one_of || (term.values.size() == 1 && parse_real(term.values[0]))) return term;
  }
  return {Test::contains, has_minus, std::string(word), {}};
}

bool Filter::Term::matches(const Measurement& measurement, const BuildLabel& build) const {
  if (test == Test::contains) {
    const auto holds_word = [&](std::string_view text) { return contains_ignoring_case(text, subject); };
    const bool found = holds_word(measurement.benchmark) || holds_word(measurement.device) ||
                       std::ranges::any_of(measurement.axes, [&](const AxisValue& axis) {
                         return holds_word(axis.value) || holds_word(display_axis_value(axis.value));
                       });
    return found != is_negated;
  }
  const auto axis = std::ranges::find_if(measurement.axes, [&](const AxisValue& candidate) {
    return equals_ignoring_case(candidate.name, subject);
  });
  if (axis != measurement.axes.end()) return matches_value(axis->value, FacetSource::axis);
  switch (const FacetSource source = facet_source(subject)) {
    case FacetSource::benchmark: return matches_value(measurement.benchmark, source);
    case FacetSource::device: return matches_value(measurement.device, source);
    case FacetSource::build: return matches_value(build.text, source);
    case FacetSource::axis: break;
  }
  return test == Test::one_of && is_negated;
}

bool Filter::Term::matches_value(std::string_view value, FacetSource source) const {
  if (test == Test::one_of) {
    // The wanted values are spelled as an axis's are, which a name such as "1.50" need not be.
    const std::string spelled = source == FacetSource::axis ? std::string() : canonical_axis_value(value);
    const auto is_value = [&](const std::string& wanted) {
      if (source == FacetSource::device) return holds_whole_word(value, wanted);
      return equals_ignoring_case(wanted, source == FacetSource::axis ? value : std::string_view(spelled));
    };
    return std::ranges::any_of(values, is_value) != is_negated;
  }
  const auto number = parse_real(value);
  const double bound = parse_real(values[0]).value_or(0);
  return number && (test == Test::less ? *number < bound : *number > bound) != is_negated;
}

bool Filter::matches(const Measurement& measurement, const BuildLabel& build) const {
  return std::ranges::all_of(terms_, [&](const Term& term) { return term.matches(measurement, build); });
}

bool Filter::matches_kernel(std::string_view name) const {
  return std::ranges::all_of(terms_, [&](const Term& term) {
    return term.test != Test::contains || contains_ignoring_case(name, term.subject) != term.is_negated;
  });
}

}  // namespace ks
