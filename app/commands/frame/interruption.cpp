#include "app/commands/frame/interruption.h"

#include <semaphore.h>

#include <chrono>
#include <csignal>
#include <cstdlib>

namespace ks {
namespace {

// A handler may do next to nothing, so it only wakes a thread.
sem_t signal_arrivals;

void announce_signal(int) {
  ::sem_post(&signal_arrivals);
}

void handle_stop_signals(void (*handler)(int)) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup a hangup must stay ignored.
    if (std::signal(number, handler) == SIG_IGN && number == SIGHUP) std::signal(number, SIG_IGN);
  }
}

}  // namespace

Interruption::Interruption() {
  ::sem_init(&signal_arrivals, 0, 0);
  handle_stop_signals(announce_signal);
  watcher_ = std::jthread([this](const std::stop_token& closing) { watch(closing); });
}

Interruption::~Interruption() {
  handle_stop_signals(SIG_DFL);
  watcher_.request_stop();
  ::sem_post(&signal_arrivals);
}

void Interruption::watch(const std::stop_token& closing) {
  std::chrono::steady_clock::time_point first;
  while (true) {
    if (::sem_wait(&signal_arrivals) != 0) continue;
    if (closing.stop_requested()) return;
    const auto now = std::chrono::steady_clock::now();
    if (source_.request_stop()) first = now;
    // `timeout` and job schedulers send one signal twice in a row, which is no sign of impatience.
    if (now - first > std::chrono::seconds(1)) std::_Exit(interrupted_status);
  }
}

}  // namespace ks
