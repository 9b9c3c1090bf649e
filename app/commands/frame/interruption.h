// Turns Ctrl-C, SIGTERM and SIGHUP into a stop token, so that a command can end in good order.
#pragma once

#include <stop_token>
#include <thread>

namespace ks {

/// The status that shells give a program ended by Ctrl-C.
inline constexpr int interrupted_status = 130;

/// Only one may exist at a time. A further signal, a second or more after the first, ends the process.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  std::stop_token token() const { return source_.get_token(); }

 private:
  void watch(const std::stop_token& closing);

  std::stop_source source_;
  std::jthread watcher_;
};

}  // namespace ks
