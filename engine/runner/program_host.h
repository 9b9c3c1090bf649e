// Runs a ready program for the engine, and returns what it wrote.
#pragma once

#include <map>
#include <stop_token>

#include "engine/compile/input_files.h"
#include "engine/protocol/messages.h"

namespace ks {

class ProgramHost {
 public:
  /// Throws an Error if there is no such program.
  protocol::Inspected inspect(const protocol::Inspect& request);
  protocol::Executed execute(const protocol::Execute& request, const std::stop_token& stop);

 private:
  InputFiles files_;
};

}  // namespace ks
