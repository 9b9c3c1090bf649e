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

template <class Id>
Id model_id(std::uint64_t id) {
  return static_cast<Id>(static_cast<std::uint32_t>(id - 1));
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

/// Looks at 8 bytes, whatever the width (1 to 8).
std::uint64_t read_digits(const char* first, std::size_t width) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t digits = 0;
  std::memcpy(&digits, first, sizeof digits);
  digits = digits << (64 - 8 * width) & 0x0F0F0F0F0F0F0F0F;
  // Each step joins neighbours: digits into pairs, pairs into fours, and fours into the number.
  digits = (digits * (10 * 0x100 + 1) >> 8) & 0x00FF00FF00FF00FF;
  digits = (digits * (100 * 0x10000 + 1) >> 16) & 0x0000FFFF0000FFFF;
  return digits * (10000 * 0x100000000 + 1) >> 32;
}

/// The same for a width of 1 or 2, which most ids have, with one multiplication in place of three.
std::uint64_t read_few_digits(const char* first, std::size_t width) {
  std::uint16_t digits = 0;
  std::memcpy(&digits, first, sizeof digits);
  return ((digits << (16 - 8 * width) & 0x0F0FU) * (10 * 0x100 + 1) >> 8) & 0xFFU;
}

/// Reads one field of many records, so that nothing in the loops depends on the width.
void read_field(const char* first, std::size_t width, std::size_t record_size,
                std::span<std::uint64_t> values) {
  if (width == 0) return;
  const std::size_t leading = (width - 1) % 8 + 1;
  if (leading <= 2) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = read_few_digits(first + i * record_size, leading);
  } else {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = read_digits(first + i * record_size, leading);
  }
  for (std::size_t done = leading; done < width; done += 8) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = values[i] * 100'000'000 + read_digits(first + i * record_size + done, 8);
    }
  }
}

std::size_t count_non_digits(std::string_view text) {
  const auto is_stray = [](char letter) { return static_cast<std::uint8_t>(letter - '0') > 9; };
  // A fixed length and a one-byte count are what lets the compiler use vector instructions.
  constexpr std::size_t stretch = 240;
  std::size_t total = 0;
  for (; text.size() >= stretch; text.remove_prefix(stretch)) {
    std::uint8_t count = 0;
    for (std::size_t i = 0; i < stretch; ++i) count += static_cast<std::uint8_t>(is_stray(text[i]));
    total += count;
  }
  return total + static_cast<std::size_t>(std::ranges::count_if(text, is_stray));
}

/// Few enough to stay in the first-level cache, and whole stretches for count_non_digits.
constexpr std::size_t records_at_once = 240;
using FieldColumns = std::array<std::array<std::uint64_t, records_at_once>, 7>;

bool assemble_rows(const FieldColumns& fields, Nanoseconds origin, IdCounts counts,
                   std::span<Dispatch> rows) {
  const auto latest = static_cast<std::uint64_t>(max_time - origin);
  const auto& [begin, duration, queued, name, lane, launch, measurement] = fields;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    // Where 0 is not allowed, subtracting 1 wraps it past every limit.
    if (begin[i] - 1 >= latest || duration[i] > latest - begin[i] || queued[i] > latest ||
        name[i] - 1 >= counts.names || lane[i] - 1 >= counts.lanes || launch[i] > counts.launches ||
        measurement[i] > counts.measurements) {
      return false;
    }
    rows[i] = {origin + static_cast<Nanoseconds>(begin[i]),
               origin + static_cast<Nanoseconds>(begin[i] + duration[i]),
               queued[i] == 0 ? unknown_time : origin + static_cast<Nanoseconds>(queued[i]),
               model_id<NameId>(name[i]),
               model_id<LaneId>(lane[i]),
               model_id<LaunchId>(launch[i]),
               model_id<MeasurementId>(measurement[i])};
  }
  return true;
}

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
  const std::size_t record_size = block.layout.record_size();
  const std::size_t count = block.records.size() / record_size;
  block.records.append(sizeof(std::uint64_t), ' ');

  FieldColumns fields{};
  std::array<Dispatch, records_at_once> assembled;
  for (std::size_t done = 0; done < count; done += records_at_once) {
    const std::size_t size = std::min(records_at_once, count - done);
    const std::string_view records(block.records.data() + done * record_size, size * record_size);
    if (count_non_digits(records) != size) return false;
    for (std::size_t i = 1; i <= size; ++i) {
      if (records[i * record_size - 1] != ' ') return false;
    }
    for (std::size_t field = 0, offset = 0; field < widths.size(); offset += widths[field++]) {
      read_field(records.data() + offset, widths[field], record_size, std::span(fields[field]).first(size));
    }
    if (!assemble_rows(fields, origin, counts, std::span(assembled).first(size))) return false;
    rows.insert(rows.end(), assembled.begin(), assembled.begin() + size);
  }
  return true;
}

}  // namespace ks::store
