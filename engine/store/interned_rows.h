// Tables that hold each value once, in rows whose ids are those of an Interner plus 1.
#pragma once

#include <vector>

#include "engine/model/dispatch.h"
#include "engine/store/row_reader.h"

namespace ks::store {

/// The ids in `known` of a batch's values. Calls `write(file id, value)` for each that is new.
template <class Values, class Write>
auto intern_and_write(const Values& batch, Values& known, Write write) {
  std::vector<decltype(known.intern(batch.values().front()))> ids;
  ids.reserve(batch.size());
  for (const auto& value : batch.values()) {
    const std::size_t count = known.size();
    ids.push_back(known.intern(value));
    if (known.size() > count) write(known.size(), value);
  }
  return ids;
}

/// A repeated value would shift the ids of all later ones.
template <class Values, class Value>
void add_distinct(Values& values, const Value& value, const RowReader& row) {
  const std::size_t count = values.size();
  if (index_of(values.intern(value)) != count) row.refuse("repeats an earlier row");
}

}  // namespace ks::store
