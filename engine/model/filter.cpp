#include "engine/model/filter.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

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

/// Splits at any of `separators` that is outside double quotes. The pieces keep their quotes.
std::vector<std::string_view> split_unquoted(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  bool is_quoted = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') is_quoted = !is_quoted;
    if (is_quoted || separators.find(text[i]) == std::string_view::npos) continue;
    pieces.push_back(text.substr(start, i - start));
    start = i + 1;
  }
  pieces.push_back(text.substr(start));
  return pieces;
}

std::string without_quotes(std::string_view text) {
  std::string bare(text);
  std::erase(bare, '"');
  return bare;
}

/// The commas of "scan<int,8>" and of "256," belong to a kernel's name.
std::vector<std::string> alternatives_of_word(std::string_view word) {
  std::vector<std::string> pieces;
  for (const auto piece : split_unquoted(word, ",")) pieces.push_back(without_quotes(piece));
  const bool is_list =
      word.find_first_of("<>()") == std::string_view::npos && std::ranges::count(pieces, "") == 0;
  return is_list ? pieces : std::vector{without_quotes(word)};
}

bool is_verdict_word(std::string_view word) {
  static constexpr std::array<std::string_view, 5> verdicts{"slower", "faster", "same", "unsure", "failed"};
  return std::ranges::any_of(verdicts, [&](auto verdict) { return equals_ignoring_case(verdict, word); });
}

}  // namespace

Filter::Filter(std::string_view text, VerdictLookup verdicts) : text_(text) {
  for (const auto word : split_unquoted(text, " \t\r\n\v\f")) {
    if (!word.empty()) terms_.push_back(parse_term(word));
  }
  if (tests_verdict()) verdicts_ = std::move(verdicts);
}

Filter::Term Filter::parse_term(std::string_view word) {
  static constexpr std::array<std::pair<std::string_view, Test>, 6> operators{{
      {"!=", Test::one_of},
      {">=", Test::at_least},
      {"<=", Test::at_most},
      {"=", Test::one_of},
      {"<", Test::less},
      {">", Test::greater},
  }};
  const bool has_minus = word.size() > 1 && word.starts_with('-');
  const std::string_view body = word.substr(has_minus ? 1 : 0);
  for (const auto& [symbol, test] : operators) {
    const auto position = body.find(symbol);
    if (position == std::string_view::npos || position == 0) continue;
    const bool is_unequal = symbol == "!=";
    Term term{std::string(word), test, has_minus != is_unequal,
              canonical_axis_name(without_quotes(body.substr(0, position))), is_unequal ? "=" : symbol};
    for (const auto value : split_unquoted(body.substr(position + symbol.size()), ","))
      term.values.push_back(canonical_axis_value(without_quotes(value)));
    // "scan<int>" is part of a kernel's name, not a comparison.
    if (test == Test::one_of || (term.values.size() == 1 && parse_real(term.values[0]))) return term;
  }
  return {.word = std::string(word), .is_negated = has_minus, .values = alternatives_of_word(body)};
}

bool Filter::Term::finds_in(std::string_view text) const {
  return std::ranges::any_of(values, [&](const auto& value) { return contains_ignoring_case(text, value); });
}

bool Filter::Term::finds(const Measurement& measurement, const BuildLabel& build,
                         std::string_view verdict) const {
  const auto is_verdict = [&](const std::string& value) {
    return !verdict.empty() && equals_ignoring_case(value, verdict);
  };
  if (test == Test::contains) {
    return finds_in(measurement.benchmark) || finds_in(measurement.device) ||
           (tests_verdict() && std::ranges::any_of(values, is_verdict)) ||
           std::ranges::any_of(measurement.axes, [&](const AxisValue& axis) {
             return finds_in(axis.value) || finds_in(display_axis_value(axis.value));
           });
  }
  const auto axis = std::ranges::find_if(measurement.axes, [&](const AxisValue& candidate) {
    return equals_ignoring_case(candidate.name, subject);
  });
  if (axis != measurement.axes.end()) return finds_value(axis->value, FacetSource::axis);
  switch (const FacetSource source = facet_source(subject)) {
    case FacetSource::benchmark: return finds_value(measurement.benchmark, source);
    case FacetSource::device: return finds_value(measurement.device, source);
    case FacetSource::build: return finds_value(build.text, source);
    case FacetSource::axis: break;
  }
  return tests_verdict() && std::ranges::any_of(values, is_verdict);
}

bool Filter::Term::finds_value(std::string_view value, FacetSource source) const {
  if (test == Test::one_of) {
    // The wanted values are spelled as an axis's are, which a name such as "1.50" need not be.
    const std::string spelled = source == FacetSource::axis ? std::string() : canonical_axis_value(value);
    return std::ranges::any_of(values, [&](const std::string& wanted) {
      if (source == FacetSource::device) return holds_whole_word(value, wanted);
      return equals_ignoring_case(wanted, source == FacetSource::axis ? value : std::string_view(spelled));
    });
  }
  const auto number = parse_real(value);
  if (!number) return false;
  const double bound = parse_real(values[0]).value_or(0);
  if (*number == bound) return test == Test::at_most || test == Test::at_least;
  return (*number < bound) == (test == Test::less || test == Test::at_most);
}

bool Filter::Term::tests_verdict() const {
  return test == Test::contains ? std::ranges::any_of(values, is_verdict_word)
                                : equals_ignoring_case(subject, verdict_facet);
}

bool Filter::matches(const Measurement& measurement) const {
  const auto verdicts = verdicts_ ? verdicts_(measurement) : std::span<const std::string_view>();
  const auto passes = [&](std::string_view verdict) {
    return matches(measurement, measurement.build, verdict);
  };
  return verdicts.empty() ? passes({}) : std::ranges::any_of(verdicts, passes);
}

bool Filter::matches(const Measurement& measurement, const BuildLabel& build,
                     std::string_view verdict) const {
  return std::ranges::all_of(
      terms_, [&](const Term& term) { return term.finds(measurement, build, verdict) != term.is_negated; });
}

bool Filter::matches_kernel(std::string_view name) const {
  return std::ranges::all_of(terms_, [&](const Term& term) {
    return term.test != Test::contains || term.finds_in(name) != term.is_negated;
  });
}

bool Filter::matches_device(std::string_view name) const {
  return std::ranges::all_of(terms_, [&](const Term& term) {
    return facet_source(term.subject) != FacetSource::device ||
           term.finds_value(name, FacetSource::device) != term.is_negated;
  });
}

Filter Filter::only(Term term) const {
  Filter part;
  part.text_ = term.word;
  if (term.tests_verdict()) part.verdicts_ = verdicts_;
  part.terms_.push_back(std::move(term));
  return part;
}

std::vector<Filter> Filter::words() const {
  std::vector<Filter> parts;
  parts.reserve(terms_.size());
  for (const Term& term : terms_) parts.push_back(only(term));
  return parts;
}

std::vector<Filter> Filter::alternatives() const {
  std::vector<Filter> parts;
  for (const Term& term : terms_) {
    for (const std::string& value : term.values) {
      const std::string shown = term.subject.empty() ? value : display_axis_value(value);
      parts.push_back(only({term.subject + std::string(term.symbol) + shown,
                            term.test,
                            false,
                            term.subject,
                            term.symbol,
                            {value}}));
    }
  }
  return parts;
}

bool Filter::is_exclusion() const {
  return std::ranges::all_of(terms_, &Term::is_negated);
}

std::string_view Filter::subject() const {
  return terms_.empty() ? std::string_view() : terms_.front().subject;
}

bool Filter::tests_verdict() const {
  return std::ranges::any_of(terms_, &Term::tests_verdict);
}

Filter Filter::without_verdicts() const {
  std::vector<std::string> kept;
  for (const Term& term : terms_) {
    if (!term.tests_verdict()) kept.push_back(term.word);
  }
  return Filter(join(kept, " "));
}

}  // namespace ks
