#include "engine/import/benchmarks/columns/heading_words.h"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/text/characters.h"

namespace ks::benchmarks {
namespace {

struct RoleWords {
  ColumnRole role;
  std::string_view words;
};

/// The first that a heading has decides.
constexpr std::array role_words{
    RoleWords{
        ColumnRole::ignored,
        "speedup speedups diff difference delta \u0394 change improvement ratio vs saved saving savings "
        "faster slower slowdown regression gain error err"},
    RoleWords{ColumnRole::noise, "noise cv rsd"},
    RoleWords{ColumnRole::deviation, "std stddev stdev sd deviation \u03c3 \u00b1"},
    RoleWords{ColumnRole::utilization, "bwutil bwpeak"},
    RoleWords{ColumnRole::bandwidth, "bandwidth bw globalmem throughput"},
    RoleWords{ColumnRole::time, "time times timing latency duration runtime elapsed walltime"},
    RoleWords{ColumnRole::samples, "samples iterations iters rounds runs reps repetitions calls"},
};
constexpr std::string_view usual_times = "mean avg average gpu real manual";
constexpr std::string_view extreme_times = "min minimum best max maximum worst p10 p20 p80 p90 p95 p99 iqr";
constexpr std::string_view heading_fillers = "in of per iter iteration call execution exec dev";

constexpr std::string_view older_words =
    "old ref reference baseline base main master trunk original orig previous previously prev upstream "
    "unoptimized unpatched develop";
constexpr std::string_view newer_words =
    "new cmp pr patch patched optimized optimised ours proposed candidate now improved";
constexpr std::string_view change_words = "this the my these pr patch change changes fix branch commit";

std::vector<std::string> words_of_heading(std::string_view text) {
  std::string spaced(text);
  for (std::size_t i = 0; i < spaced.size(); ++i) {
    const bool is_version = spaced[i] == '.' && i + 1 < spaced.size() && is_digit(spaced[i + 1]);
    if (!is_version && std::string_view("_-.,:;()[]*`#").find(spaced[i]) != std::string_view::npos)
      spaced[i] = ' ';
  }
  std::vector<std::string> words;
  for (const std::string_view word : split_words(spaced)) {
    const bool ends_rate =
        words.size() > 1 && equals_ignoring_case(words.back(), "per") && parse_time_unit(word) == 1.0;
    if (ends_rate) words.pop_back();
    ends_rate ? words.back() += "/s" : words.emplace_back(word);
  }
  return words;
}

bool is_heading_word(std::string_view word) {
  return parse_time_unit(word) || is_among(word, usual_times) || is_among(word, extreme_times) ||
         is_among(word, older_words) || is_among(word, newer_words) ||
         is_among(word, "before after total cpu") ||
         std::ranges::any_of(role_words, [&](const RoleWords& entry) { return is_among(word, entry.words); });
}

/// "MeanRef" and "timeMs" are two words each, but "cuBLAS" is one.
std::vector<std::string> with_humps_split(const std::vector<std::string>& words) {
  std::vector<std::string> all;
  for (const std::string& word : words) {
    std::vector<std::string> parts(1);
    for (const char c : word) {
      if (c >= 'A' && c <= 'Z' && !parts.back().empty() && parts.back().back() >= 'a') parts.emplace_back();
      parts.back() += c;
    }
    if (is_heading_word(word) || !std::ranges::all_of(parts, is_heading_word)) parts = {word};
    all.insert(all.end(), parts.begin(), parts.end());
  }
  return all;
}

/// The time unit in "ms", "ms/iter" and "time/ms".
std::string time_unit_in(std::string_view word) {
  if (parse_rate_unit(word) && !contains_ignoring_case(word, "time/")) return {};
  for (const std::string_view part : split(word, '/')) {
    if (parse_time_unit(part)) return std::string(part);
  }
  return {};
}

std::optional<int> time_rank(std::string_view word, std::string_view header) {
  const auto has_any = [&](std::string_view others) {
    return std::ranges::any_of(split_words(others), [&](std::string_view other) {
      return header.find(other) != std::string_view::npos;
    });
  };
  if (is_among(word, usual_times)) return 0;
  if (is_among(word, "median p50")) return 2;
  if (is_among(word, "cpu host wall") && has_any("gpu iterations real")) return lesser_time_rank;
  if (is_among(word, extreme_times)) return lesser_time_rank + (is_among(word, "min minimum best") ? 1 : 2);
  if (is_among(word, "total") && has_any("mean avg average median")) return lesser_time_rank + 2;
  return std::nullopt;
}

}  // namespace

SideWords read_side_words(std::string_view text) {
  const auto words = words_of_heading(text);
  std::array<bool, 2> plain{};
  std::array<bool, 2> loose{};
  std::vector<std::string> rest;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const bool precedes_change = i + 1 == words.size() ? i == 0 : is_among(words[i + 1], change_words);
    const bool is_release = is_among(word, "branch") && i + 1 < words.size() && parse_real(words[i + 1]);
    if (is_among(word, "before prior") || (precedes_change && is_among(word, "without w/o"))) {
      plain[0] = true;
    } else if (is_among(word, "after") || (precedes_change && is_among(word, "with w/"))) {
      plain[1] = true;
    } else if (is_among(word, older_words) || is_release) {
      loose[0] = true;
    } else if (is_among(word, newer_words) || (precedes_change && is_among(word, "this"))) {
      loose[1] = true;
    } else if (!is_among(word, change_words)) {
      rest.push_back(word);
    }
  }
  const bool is_plain = plain[0] || plain[1];
  const auto [older, newer] = is_plain ? plain : loose;
  return {older == newer ? Age::unsaid : (older ? Age::older : Age::newer), is_plain, older || newer,
          join(rest, " ")};
}

HeadingWords read_heading_words(std::string_view heading, std::string_view header) {
  HeadingWords found;
  const auto words = with_humps_split(words_of_heading(heading));
  const bool names_side = read_side_words(heading).is_plain;
  auto named = role_words.end();
  std::vector<std::string> series;
  for (const std::string& word : words) {
    const auto entry =
        std::ranges::find_if(role_words, [&](const RoleWords& e) { return is_among(word, e.words); });
    // A lone "S" is a sequence length.
    if (std::string unit = time_unit_in(word); !unit.empty() && (word.size() > 1 || words.size() > 1)) {
      found.unit = std::move(unit);
    } else if (parse_rate_unit(word) || word == "%") {
      found.unit = word;
    } else if (entry != role_words.end() && !(names_side && is_among(word, "change"))) {
      named = std::min(named, entry);
    } else if (const auto rank = time_rank(word, header)) {
      found.rank = *rank == 0 && found.rank == 1 ? 0 : std::max(found.rank, *rank);
    } else if (!is_among(word, heading_fillers)) {
      series.push_back(word);
    }
  }
  found.series = join(series, " ");
  // "ms per pair" is worked out from the time of the whole.
  const auto per = std::ranges::find_if(words, [](const std::string& word) { return is_among(word, "per"); });
  if (per != words.end() && per + 1 != words.end() &&
      !is_among(per[1], "iter iteration call run launch step"))
    found.rank = lesser_time_rank + 1;
  if (named != role_words.end()) found.role = named->role;
  // A unit says more than a word, unless the word makes the figure a difference or a spread.
  if (found.role == ColumnRole::automatic || found.role == ColumnRole::samples || is_figure(found.role)) {
    if (const auto rate = parse_rate_unit(found.unit)) found.role = rate->role;
    if (parse_time_unit(found.unit)) found.role = ColumnRole::time;
  }
  if (found.unit == "%" && found.role == ColumnRole::deviation) found.role = ColumnRole::noise;
  if (found.unit == "%" && found.role == ColumnRole::time) found.role = ColumnRole::ignored;
  return found;
}

std::string find_stated_unit(std::string_view text) {
  std::string stated;
  const auto words = words_of_heading(text);
  for (std::size_t i = 0; i < words.size(); ++i) {
    // In "took 5 ms", the unit is that number's.
    if (i > 0 && is_digit(words[i - 1].back()) && text.find("(" + words[i]) == std::string_view::npos)
      continue;
    const bool is_word = is_among(words[i], "us s second") &&
                         text.find("(" + words[i]) == std::string_view::npos &&
                         (i == 0 || !is_among(words[i - 1], "in unit"));
    const std::string unit = parse_rate_unit(words[i]) ? words[i] : time_unit_in(words[i]);
    if (unit.empty() || is_word) continue;
    if (!stated.empty() && (!parse_time_unit(unit) || parse_time_unit(unit) != parse_time_unit(stated)))
      return {};
    stated = unit;
  }
  return stated;
}

}  // namespace ks::benchmarks
