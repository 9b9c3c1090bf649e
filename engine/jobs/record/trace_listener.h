// The socket to which each process of a traced program connects when it starts CUDA.
#pragma once

#include <filesystem>
#include <vector>

#include "engine/base/descriptor.h"
#include "engine/base/files.h"
#include "engine/jobs/record/trace_reader.h"

namespace ks {

class TraceListener {
 public:
  TraceListener();

  std::filesystem::path path() const { return folder_ / "trace"; }
  /// Waits up to 20 ms. False if nothing came.
  bool read_into(Dataset& batch);
  /// Adds what was held back, and counts and warns of what never arrived.
  void finish(Dataset& batch);
  /// Whether some process may mean another device by "GPU 0" than this one does.
  bool has_renumbered_devices() const;

 private:
  struct Client {
    Descriptor socket;
    TraceReader reader;
  };

  // A socket's path must be short, which $TMPDIR need not be.
  TemporaryFolder folder_{"/tmp"};
  Descriptor socket_;
  std::vector<Client> clients_;
};

}  // namespace ks
