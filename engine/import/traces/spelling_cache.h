// Remembers the id that a piece of a row's text led to, so that cells which rows repeat are read once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/import/traces/cached_interner.h"

namespace ks {

template <class Id>
class SpellingCache {
 public:
  /// Gives `read()`, whose result must follow from `spelling` alone. An empty one is always read.
  template <class Read>
  Id find(std::string_view spelling, Read read) {
    // Once full, it gives up: such a file hardly repeats itself, and look-ups would only add work.
    if (spelling.empty() || spelling.size() > longest_spelling || ids_.size() == most_spellings)
      return read();
    const std::size_t index = spellings_.intern(spelling);
    if (index == ids_.size()) ids_.push_back(read());
    return ids_[index];
  }

 private:
  static constexpr std::size_t longest_spelling = 128;
  static constexpr std::size_t most_spellings = 4096;

  CachedInterner<std::uint32_t, std::string, std::string_view> spellings_;
  std::vector<Id> ids_;
};

}  // namespace ks
