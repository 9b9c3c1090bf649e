// What the words of a heading or a label say, whichever tool or person wrote them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/import/column_choice.h"

namespace ks::benchmarks {

/// Of two things that are compared, the lesser is the reference.
enum class Age : std::int8_t { older = -1, unsaid, newer };

struct SideWords {
  Age age = Age::unsaid;
  /// "Before" and "after" mean little else, whereas "new" and "main" turn up in any sentence.
  bool is_plain = false;
  /// Whether any word speaks of a side, even if they disagree.
  bool is_mentioned = false;
  /// The other words.
  std::string rest;
};

/// "Forward (this PR)" is newer, and leaves "Forward".
SideWords read_side_words(std::string_view text);

/// The lower a time's rank, the better it stands for its row.
inline constexpr int lesser_time_rank = 3;

struct HeadingWords {
  /// `ignored` for a figure that is worked out from others, such as a speed-up.
  ColumnRole role = ColumnRole::automatic;
  std::string unit;
  int rank = 1;
  /// The words that tell this column from others of its role: "old" in "GPU Time_old".
  std::string series;
};

/// `header` is the whole header in lower case: "CPU" is a second clock beside "GPU", and otherwise a rival.
HeadingWords read_heading_words(std::string_view heading, std::string_view header = {});

/// The unit in "Times are in microseconds", "Name (time in us)" or "Throughput (GB/s)", if there is one.
std::string find_stated_unit(std::string_view text);

}  // namespace ks::benchmarks
