// What a failure says, and what it leaves on the disk.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "engine/base/error.h"

namespace ks::test {

/// The message of the Error that `action` throws, or "no error".
template <class Action>
std::string message_thrown_by(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline std::set<std::string> file_names_in(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) names.insert(entry.path().filename());
  return names;
}

}  // namespace ks::test
