// Stores each distinct value once, and hands out a small dense id for it.
#pragma once

#include <cstddef>
#include <functional>
#include <unordered_map>
#include <vector>

namespace ks {

/// `View` is a cheap stand-in for `Value` in look-ups, such as std::string_view for std::string.
template <class Id, class Value, class View = Value, class Hash = std::hash<View>>
class Interner {
 public:
  Id intern(const View& value) {
    const std::size_t hash = Hash()(value);
    for (auto [entry, last] = ids_.equal_range(hash); entry != last; ++entry) {
      if ((*this)[entry->second] == value) return entry->second;
    }
    const auto id = static_cast<Id>(values_.size());
    values_.emplace_back(value);
    ids_.emplace(hash, id);
    return id;
  }

  const Value& operator[](Id id) const { return values_[static_cast<std::size_t>(id)]; }
  /// In the order of their ids.
  const std::vector<Value>& values() const { return values_; }
  std::size_t size() const { return values_.size(); }

 private:
  std::vector<Value> values_;
  std::unordered_multimap<std::size_t, Id> ids_;
};

}  // namespace ks
