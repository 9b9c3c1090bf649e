// The tasks of a sweep, shared out among its runners. Safe to use from several threads.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "engine/protocol/messages.h"

namespace ks {

struct Task {
  protocol::Measure request;
  /// How many runners were lost, with no word of why, while they measured it.
  int losses = 0;
};

class TaskBoard {
 public:
  TaskBoard(std::size_t unit_count, const std::vector<protocol::Measure>& tasks);

  /// A unit with waiting tasks that the caller does not have yet. One that another runner has is offered
  /// only to an idle caller, since it must then be compiled again.
  std::optional<std::uint32_t> claim_unit(const std::set<std::uint32_t>& own, bool is_idle);
  void release_units(const std::set<std::uint32_t>& own);

  /// A waiting task of one of these units. The caller must finish it or put it back.
  std::optional<Task> take_task(const std::set<std::uint32_t>& built);
  void put_back(Task task);
  void finish_task();

  /// How many of these units have waiting tasks.
  std::size_t count_open(const std::set<std::uint32_t>& units);
  bool is_finished();

 private:
  struct Unit {
    std::deque<Task> waiting;
    int claims = 0;
  };

  std::mutex mutex_;
  std::vector<Unit> units_;
  std::size_t unfinished_;
};

}  // namespace ks
