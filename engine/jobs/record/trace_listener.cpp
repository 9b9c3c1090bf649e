#include "engine/jobs/record/trace_listener.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {

TraceListener::TraceListener() : socket_(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_un address{AF_UNIX, {}};
  path().string().copy(address.sun_path, sizeof(address.sun_path) - 1);
  if (::bind(socket_.number(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)) != 0 ||
      ::listen(socket_.number(), SOMAXCONN) != 0) {
    throw Error(ErrorKind::failed,
                fmt::format("cannot listen at {}: {}", path().string(), system_error_text()));
  }
}

bool TraceListener::read_into(Dataset& batch) {
  std::vector<pollfd> waiting;
  waiting.reserve(clients_.size() + 1);
  for (const Client& client : clients_) waiting.push_back({client.socket.number(), POLLIN, 0});
  waiting.push_back({socket_.number(), POLLIN, 0});
  if (::poll(waiting.data(), waiting.size(), 20) <= 0) return false;
  auto ready = waiting.begin();
  for (Client& client : clients_) {
    if ((ready++)->revents == 0) continue;
    client.socket.read_into(client.reader.buffer());
    client.reader.read_into(batch);
  }
  if (ready->revents != 0) {
    clients_.push_back({Descriptor(::accept4(socket_.number(), nullptr, nullptr, SOCK_CLOEXEC)),
                        TraceReader(clients_.empty())});
  }
  return true;
}

bool TraceListener::has_renumbered_devices() const {
  return std::ranges::any_of(clients_,
                             [](const Client& client) { return client.reader.has_renumbered_devices(); });
}

void TraceListener::finish(Dataset& batch) {
  std::uint64_t lost = 0;
  for (Client& client : clients_) {
    client.reader.finish(batch);
    lost += client.reader.lost_count();
    if (client.reader.has_ended_in_order()) continue;
    batch.warnings.push_back(
        {.message = "a process did not exit in order, so its last kernels may be missing",
         .loss = Loss::failed});
  }
  batch.provenance.push_back({"Dropped records", std::to_string(lost)});
  if (lost > 0)
    batch.warnings.push_back(
        {.message = count_of(lost, "record") + " dropped, or unfinished at exit", .loss = Loss::skipped});
}

}  // namespace ks
