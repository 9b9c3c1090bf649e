#include "engine/store/dispatch_block.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

namespace ks::store {
namespace {

using RecordFields = std::array<std::uint64_t, 7>;

/// Ids in a file count from 1, and the wrap-around turns `none` into 0.
template <class Id>
std::uint32_t file_id(Id id) {
  return static_cast<std::uint32_t>(id) + 1U;
}

RecordFields record_fields(const Dispatch& row, Nanoseconds origin) {
  return {static_cast<std::uint64_t>(row.begin - origin),
          static_cast<std::uint64_t>(row.duration()),
          row.queued == unknown_time ? 0 : static_cast<std::uint64_t>(row.queued - origin),
          file_id(row.name),
          file_id(row.lane),
          file_id(row.launch),
          file_id(row.measurement)};
}

BlockLayout choose_layout(std::span<const Dispatch> rows) {
  Nanoseconds earliest = max_time;
  for (const Dispatch& row : rows) {
    earliest = std::min({earliest, row.begin, row.queued == unknown_time ? row.begin : row.queued});
  }
  // One less, so that no known time is stored as 0.
  BlockLayout layout{.origin = earliest - 1};
  RecordFields largest{};
  for (const Dispatch& row : rows) {
    const RecordFields fields = record_fields(row, layout.origin);
    for (std::size_t i = 0; i < fields.size(); ++i) largest[i] = std::max(largest[i], fields[i]);
  }
  for (std::size_t i = 0; i < largest.size(); ++i) {
    for (std::uint64_t rest = largest[i]; rest != 0; rest /= 10) ++layout.widths[i];
  }
  return layout;
}

/// Reads digits eight at a time, and so may look at up to 7 bytes past a field.
class DigitReader {
 public:
  explicit DigitReader(const char* first) : next_(first) {}

  [[gnu::always_inline]] std::uint64_t read(std::size_t width) {
    if (width == 0) return 0;
    std::uint64_t value = read_up_to_eight((width - 1) % 8 + 1);
    for (; width > 8; width -= 8) value = value * 100'000'000 + read_up_to_eight(8);
    return value;
  }
  bool skip_space() { return *next_++ == ' '; }
  bool saw_only_digits() const { return (strays_ & 0x80 * every_byte) == 0; }

 private:
  static_assert(std::endian::native == std::endian::little);
  static constexpr std::uint64_t every_byte = 0x0101010101010101;

  [[gnu::always_inline]] std::uint64_t read_up_to_eight(std::size_t width) {
    std::uint64_t digits = 0;
    std::memcpy(&digits, next_, sizeof digits);
    next_ += width;
    digits = (digits ^ '0' * every_byte) << (64 - 8 * width);
    strays_ |= digits | (digits + (0x80 - 10) * every_byte);
    // Each step joins neighbours: digits into pairs, pairs into fours, and fours into the number.
    digits = (digits * (10 * 0x100 + 1) >> 8) & 0x00FF00FF00FF00FF;
    digits = (digits * (100 * 0x10000 + 1) >> 16) & 0x0000FFFF0000FFFF;
    return digits * (10000 * 0x100000000 + 1) >> 32;
  }

  const char* next_;
  std::uint64_t strays_ = 0;
};

}  // namespace

std::size_t BlockLayout::record_size() const {
  return std::accumulate(widths.begin(), widths.end(), std::size_t{1});
}

bool has_possible_times(const Dispatch& row) {
  return -max_time <= row.begin && row.begin <= row.end && row.end <= max_time &&
         (row.queued == unknown_time || (-max_time <= row.queued && row.queued <= max_time));
}

DispatchBlock pack_dispatches(std::span<const Dispatch> rows) {
  const BlockLayout layout = choose_layout(rows);
  std::string records(rows.size() * layout.record_size(), ' ');
  char* next = records.data();
  for (const Dispatch& row : rows) {
    const RecordFields fields = record_fields(row, layout.origin);
    for (std::size_t i = 0; i < fields.size(); ++i) {
      std::uint64_t rest = fields[i];
      for (std::size_t digit = layout.widths[i]; digit > 0; rest /= 10) {
        next[--digit] = static_cast<char>('0' + rest % 10);
      }
      next += layout.widths[i];
    }
    ++next;
  }
  return {layout, std::move(records)};
}

bool unpack_dispatches(DispatchBlock block, const IdCounts& counts, std::vector<Dispatch>& rows) {
  const auto [origin, widths] = block.layout;
  if (origin < -max_time - 1 || origin >= max_time) return false;
  const auto latest = static_cast<std::uint64_t>(max_time - origin);
  const std::size_t count = block.records.size() / block.layout.record_size();
  block.records.append(sizeof(std::uint64_t), ' ');

  DigitReader digits(block.records.data());
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t begin = digits.read(widths[0]);
    const std::uint64_t duration = digits.read(widths[1]);
    const std::uint64_t queued = digits.read(widths[2]);
    const std::uint64_t name = digits.read(widths[3]);
    const std::uint64_t lane = digits.read(widths[4]);
    const std::uint64_t launch = digits.read(widths[5]);
    const std::uint64_t measurement = digits.read(widths[6]);
    // Where 0 is not allowed, subtracting 1 wraps it past every limit.
    if (!digits.skip_space() || begin - 1 >= latest || duration > latest - begin || queued > latest ||
        name - 1 >= counts.names || lane - 1 >= counts.lanes || launch > counts.launches ||
        measurement > counts.measurements) {
      return false;
    }
    rows.push_back({origin + static_cast<Nanoseconds>(begin),
                    origin + static_cast<Nanoseconds>(begin + duration),
                    queued == 0 ? unknown_time : origin + static_cast<Nanoseconds>(queued),
                    static_cast<NameId>(name - 1), static_cast<LaneId>(lane - 1),
                    static_cast<LaunchId>(static_cast<std::uint32_t>(launch - 1)),
                    static_cast<MeasurementId>(static_cast<std::uint32_t>(measurement - 1))});
  }
  return digits.saw_only_digits();
}

}  // namespace ks::store
