// The exceptions that cross module boundaries, and the exit status that each stands for.
#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace ks {

/// The values are the command line's exit statuses.
enum class ErrorKind { failed = 1, bad_input = 2, unavailable = 3 };

/// A failure worded for the user: where, what, and what to do.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

/// Thrown by long work whose stop token was triggered.
class Cancelled : public Error {
 public:
  Cancelled() : Error(ErrorKind::failed, "cancelled") {}
};

/// The words for the current errno.
inline std::string system_error_text() {
  return std::generic_category().message(errno);
}

}  // namespace ks
