#include "engine/import/traces/trace_batch.h"

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/import/input/encoding.h"
#include "engine/import/text/characters.h"
#include "engine/import/traces/vocabulary.h"

namespace ks {
namespace {

/// Valid UTF-8 never holds this byte.
constexpr char lane_key_divider = '\xff';

/// Web pages put no-break spaces into copied text, and fixed-width exports pad it.
std::string with_plain_spaces(std::string_view text) {
  constexpr std::string_view no_break_space = "\u00a0";
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool space = text.compare(i, no_break_space.size(), no_break_space) == 0;
    plain += space || text[i] == '\0' ? ' ' : text[i];
    if (space) i += no_break_space.size() - 1;
  }
  return std::string(trim(plain));
}

/// Returns the end of what it wrote, which is at most one byte more than the label's two parts.
char* write_lane_label(char* key, LaneLabel label) {
  const bool numbered = !label.id.empty() && (is_digit(label.id.front()) || label.id.front() == '-');
  if (numbered || label.id.empty()) {
    for (const char c : label.kind) *key++ = c;
  }
  if (numbered && !label.kind.empty()) *key++ = ' ';
  for (const char c : label.id) *key++ = c;
  return key;
}

}  // namespace

LaneId TraceBatch::lane(Activity activity, LaneLabel device, LaneLabel queue) {
  // Labels are a few bytes, for which appending to a string would cost more than the look-up.
  const std::size_t longest = device.kind.size() + device.id.size() + queue.kind.size() + queue.id.size() + 4;
  if (lane_key_.size() < longest) lane_key_.resize(longest);
  char* end = lane_key_.data();
  *end++ = static_cast<char>(activity);
  end = write_lane_label(end, device);
  *end++ = lane_key_divider;
  end = write_lane_label(end, queue);
  return lane_keys_.intern(std::string_view(lane_key_.data(), end));
}

void TraceBatch::add_call(std::string_view function, LaneId thread, Nanoseconds begin, Nanoseconds end,
                          std::uint64_t correlation, LaunchId launch) {
  add_host({begin, end, name(function), thread, HostActivity::runtime_call,
            is_launch_call(function) ? correlation : 0, launch});
}

void TraceBatch::clear() {
  rows_.clear();
  host_records_.clear();
  log_ = WarningLog();
  // Where every row has a name or a size of its own, these would grow to a second copy of the table's.
  constexpr std::size_t most_cached = 20'000;
  if (names_.size() > most_cached) {
    names_ = {};
    name_map_.clear();
    host_name_map_.clear();
  }
  if (launches_.size() > most_cached) {
    launches_ = {};
    launch_spellings_ = {};
    launch_map_.clear();
  }
}

bool TraceBatch::admit_unusual(Dispatch row, std::int64_t line) {
  const auto warn = [&](std::string_view problem) {
    log_.add(line, fmt::format("{} {}", quoted_excerpt(decoded_name(row.name, activity(row.lane))), problem));
  };
  if (row.begin < -max_time || row.begin > max_time || row.end < -max_time || row.end > max_time) {
    warn("has a time out of range; skipped");
    return false;
  }
  if (row.end < row.begin) {
    warn(fmt::format("ends at {} ns, before it begins at {} ns; skipped", row.end, row.begin));
    return false;
  }
  if (row.duration() <= longest_usual_duration) return true;

  constexpr Nanoseconds year = longest_usual_duration * 24 * 365;
  const auto hours = format_count(static_cast<std::uint64_t>(row.duration() / longest_usual_duration));
  const bool is_range = activity(row.lane) == Activity::range;
  if (row.duration() > year || (row.begin == 0 && !is_range)) {
    warn(fmt::format("would last {} h, so one of its timestamps is missing; skipped", hours));
    return false;
  }
  if (!is_range) warn(fmt::format("lasts {} h, which can hardly be true; kept", hours));
  return true;
}

std::string TraceBatch::decoded_text(std::string_view raw) const {
  return as_utf8(decode_ != nullptr ? decode_(raw) : std::string(raw));
}

std::string TraceBatch::decoded_name(NameId name, Activity activity) const {
  const std::string text = with_plain_spaces(decoded_text(names_[name]));
  if (text.empty()) return "(unnamed)";
  return activity == Activity::kernel ? std::string(without_descriptor_mark(text)) : text;
}

Lane TraceBatch::decoded_lane(LaneId lane) const {
  const std::string_view labels = std::string_view(lane_keys_[lane]).substr(1);
  const std::size_t divider = labels.find(lane_key_divider);
  return {decoded_text(labels.substr(0, divider)), decoded_text(labels.substr(divider + 1)), activity(lane)};
}

}  // namespace ks
