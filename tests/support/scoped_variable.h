// An environment variable for the length of a test.
#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include "engine/base/environment.h"

namespace ks::test {

class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value)
      : name_(name), earlier_(environment_value(name)) {
    ::setenv(name, value.c_str(), 1);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable() { earlier_ ? ::setenv(name_, earlier_->c_str(), 1) : ::unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> earlier_;
};

}  // namespace ks::test
