// Times in a block are stored as distances from its origin, and must keep to the model's limits.
#pragma once

#include <string>

#include "engine/base/error.h"
#include "engine/model/dispatch.h"
#include "engine/store/row_reader.h"
#include "engine/store/row_writer.h"

namespace ks::store {

inline bool is_possible_time(Nanoseconds time) {
  return -max_time <= time && time <= max_time;
}

inline Nanoseconds time_after(Nanoseconds origin, Nanoseconds distance, const RowReader& row) {
  Nanoseconds time = 0;
  if (__builtin_add_overflow(origin, distance, &time) || !is_possible_time(time))
    row.refuse("has an impossible time");
  return time;
}

/// For what could not be read back.
[[noreturn]] inline void refuse_to_write(const RowWriter& rows, const std::string& why) {
  throw Error(ErrorKind::bad_input, "cannot write " + rows.database().name() + ": " + why);
}

}  // namespace ks::store
