#include "engine/model/filter.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "engine/base/text.h"

namespace ks {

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
  for (const auto& [symbol, test, is_negated] : operators) {
    const auto position = word.find(symbol);
    if (position == std::string_view::npos || position == 0) continue;
    Term term{test, is_negated, std::string(word.substr(0, position)), {}};
    for (const auto value : split(word.substr(position + symbol.size()), ',')) {
      term.values.push_back(canonical_axis_value(value));
    }
    // "scan<int>" is part of a kernel's name, not a comparison.
    if (test == Test::one_of || (term.values.size() == 1 && parse_real(term.values[0]))) return term;
  }
  const bool is_negated = word.size() > 1 && word.starts_with('-');
  return {Test::contains, is_negated, std::string(word.substr(is_negated ? 1 : 0)), {}};
}

bool Filter::Term::matches(const Measurement& measurement) const {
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
  if (axis == measurement.axes.end()) return test == Test::one_of && is_negated;
  if (test == Test::one_of) {
    const auto is_value = [&](const std::string& value) { return equals_ignoring_case(value, axis->value); };
    return std::ranges::any_of(values, is_value) != is_negated;
  }
  const auto number = parse_real(axis->value);
  const double bound = parse_real(values[0]).value_or(0);
  return number && (test == Test::less ? *number < bound : *number > bound) != is_negated;
}

bool Filter::matches(const Measurement& measurement) const {
  return std::ranges::all_of(terms_, [&](const Term& term) { return term.matches(measurement); });
}

bool Filter::matches_kernel(std::string_view name) const {
  return std::ranges::all_of(terms_, [&](const Term& term) {
    return term.test != Test::contains || contains_ignoring_case(name, term.subject) != term.is_negated;
  });
}

}  // namespace ks
