#include "engine/runner/session.h"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <random>

#include "engine/base/process.h"
#include "engine/base/shared_library.h"
#include "engine/compile/gpu_support.h"
#include "engine/compile/shipped_files.h"
#include "engine/model/counter_metrics.h"
#include "engine/protocol/wire.h"
#include "engine/runner/device_probe.h"
#include "engine/runner/host_backend.h"

namespace ks {

void RunnerSession::serve() {
  guarded([&] { serve_until_done(); });
  // This kills the compilers and ready programs. The device thread may be stuck in a kernel, so it is not
  // waited for.
  compilers_.reset();
  program_thread_.reset();
  // Such as a child that a workload forked.
  for (const pid_t child : descendants_of(::getpid())) ::kill(child, SIGKILL);
  std::fflush(nullptr);
  std::_Exit(0);
}

void RunnerSession::serve_until_done() {
  protocol::LineSplitter lines;
  Stopwatch since_heartbeat;
  const protocol::Heartbeat heartbeat{std::random_device()()};
  send(heartbeat);
  while (input_.is_open() && !is_done_) {
    pollfd waiting{input_.number(), POLLIN, 0};
    if (::poll(&waiting, 1, 50) > 0) input_.read_into(lines.buffer());
    while (const auto line = lines.next_line()) {
      if (const auto request = protocol::decode_request(*line))
        std::visit([&](const auto& r) { handle(r); }, *request);
    }
    if (since_heartbeat.seconds() > 0.5) {
      send(heartbeat);
      since_heartbeat.restart();
    }
    if (const double last_s = last_progress_s_; last_s != idle && uptime_.seconds() - last_s > timeout_s_) {
      give_up(protocol::Fault{
          fmt::format("no end after {:g} s; if it is just slow, raise --timeout", timeout_s_)});
    }
  }
}

void RunnerSession::handle(const protocol::Probe& request) {
  // Waking a GPU driver can take many seconds, during which heartbeats must go on.
  device_thread_.post([this, request](auto) {
    guarded([&] {
      const protocol::Devices found = probe_devices(request.backend);
      {
        const std::scoped_lock lock(offer_mutex_);
        offer_ = found;
      }
      send(found);
    });
  });
}

void RunnerSession::handle(const protocol::Open& request) {
  if (compilers_) throw Error(ErrorKind::failed, "the device is open already");
  const std::scoped_lock lock(offer_mutex_);
  const auto device = std::ranges::find_if(offer_.devices, [&](const protocol::DeviceEntry& entry) {
    return entry.backend == request.backend && entry.index == request.device;
  });
  if (device == offer_.devices.end()) {
    throw Error(ErrorKind::unavailable,
                fmt::format("there is no {} device {}; `kernelscope list` shows the devices",
                            to_string(request.backend), request.device));
  }
  timeout_s_ = request.timeout_s;
  // If the folder is gone, the seals notice any file that is then found elsewhere.
  if (std::error_code gone; !request.folder.empty()) std::filesystem::current_path(request.folder, gone);
  const std::string& architecture =
      request.architecture.empty() ? device->architecture : request.architecture;
  cache_ = std::async(std::launch::async, [backend = request.backend, architecture] {
    return std::make_unique<ModuleCache>(find_toolchain(backend, architecture));
  });
  compilers_.emplace(offer_.compile_jobs);
  compilers_->post([this, request](const auto& stop) { guarded([&] { open_workloads(request, stop); }); });
  if (request.only_describes) return;
  device_thread_.post([this, request](const auto& stop) { guarded([&] { open_device(request, stop); }); });
}

void RunnerSession::open_device(const protocol::Open& request, const std::stop_token& stop) {
  std::unique_ptr<Backend> backend;
  if (request.backend == BackendKind::host) {
    backend = open_host_backend();
  } else {
    const SharedLibrary library(build_gpu_backend(cache(), stop));
    try {
      backend.reset(library.function<Backend*(int)>("ks_open_backend")(request.device));
    } catch (const std::runtime_error& error) {
      throw Error(ErrorKind::unavailable,
                  fmt::format("cannot open {} device {}: {}", to_string(request.backend), request.device,
                              error.what()));
    }
  }
  bench_.emplace(std::move(backend), request, [this](auto candidate) { note_running(candidate); });
  protocol::Opened opened = bench_->describe_device();
  try {
    if (request.uses_counters) {
      bench_->sample_dram_with(open_dram_sampler(cache(), request.device, stop));
      opened.facts.push_back({counter_fact, "read through CUPTI"});
    }
  } catch (const std::runtime_error& refusal) {
    opened.why_no_counters = refusal.what();
  }
  send(opened);
}

void RunnerSession::open_workloads(const protocol::Open& request, const std::stop_token& stop) {
  const auto report_seals = [this](const std::vector<Build>& builds) { send(protocol::Sealed{builds}); };
  const protocol::Described described =
      workloads_.emplace(unpack_project_files(request), cache(), report_seals, stop).describe(stop);
  is_described_ = true;
  send(described);
}

void RunnerSession::handle(const protocol::Compile& request) {
  if (!compilers_ || !is_described_) throw Error(ErrorKind::failed, "no workload is open");
  compilers_->post(
      [this, request](const auto& stop) { guarded([&] { send(workloads_->compile(request, stop)); }); });
}

void RunnerSession::handle(const protocol::Measure& request) {
  if (!is_described_ || request.candidates.empty())
    throw Error(ErrorKind::failed, "there is nothing to measure");
  device_thread_.post([this, request](auto) { guarded([&] { measure(request); }); });
}

void RunnerSession::handle(const protocol::Inspect& request) {
  program_thread_->post([this, request](auto) { guarded([&] { send(programs_.inspect(request)); }); });
}

void RunnerSession::handle(const protocol::Execute& request) {
  program_thread_->post(
      [this, request](const auto& stop) { guarded([&] { send(programs_.execute(request, stop)); }); });
}

void RunnerSession::handle(const protocol::Count& request) {
  if (!is_described_) throw Error(ErrorKind::failed, "there is nothing to count");
  const auto count = [this, request] {
    const auto [benchmark, workload] = workloads_->benchmark_of(request.unit);
    send(bench_->count(benchmark, *workload, request));
  };
  device_thread_.post([this, count](auto) { guarded([&] { on_device(count); }); });
}

void RunnerSession::handle(const protocol::SampleDram& request) {
  program_thread_->post([this, request](const auto& stop) {
    guarded([&] {
      ModuleCache modules(find_toolchain(BackendKind::cuda, request.architecture));
      std::vector<std::unique_ptr<DramSampler>> samplers(request.device_count);
      for (int i = 0; i < request.device_count; ++i) samplers[i] = open_dram_sampler(modules, i, stop);
      stream_dram_traffic(
          samplers, [&](auto tracks) { send(protocol::DramSampled{{.tracks = std::move(tracks)}}); }, stop);
    });
  });
}

void RunnerSession::measure(const protocol::Measure& request) {
  on_device([&] {
    const auto [benchmark, workload] = workloads_->benchmark_of(request.unit);
    auto measured = bench_->measure(benchmark, *workload, request);
    last_progress_s_ = idle;
    workload->review(request.unit, measured.results);
    workloads_->add_code_if_times_differ(request.unit, measured.results);
    send(measured);
  });
}

void RunnerSession::on_device(const std::function<void()>& work) {
  if (!bench_ || !workloads_ || is_done_) return;
  try {
    last_progress_s_ = uptime_.seconds();
    work();
    last_progress_s_ = idle;
  } catch (const protocol::WrongGuess& guess) {
    give_up(guess);
  } catch (const NoTime& late) {
    give_up(protocol::Fault{"it passed its check, and then stopped: " + late.reason});
  } catch (const std::exception& error) {
    give_up(protocol::Fault{error.what()});
  }
}

void RunnerSession::note_running(std::optional<std::uint32_t> candidate) {
  last_progress_s_ = uptime_.seconds();
  if (std::exchange(running_, candidate) != candidate) send(protocol::Running{candidate});
}

void RunnerSession::send(const protocol::Reply& reply) {
  const std::string line = protocol::encode(reply);
  const std::scoped_lock lock(output_mutex_);
  for (std::string_view rest = line; !rest.empty() && output_.is_open();)
    rest.remove_prefix(output_.write_some(rest));
  if (!output_.is_open()) is_done_ = true;
}

void RunnerSession::give_up(const protocol::Reply& reply) {
  send(reply);
  is_done_ = true;
}

void RunnerSession::guarded(const std::function<void()>& action) {
  try {
    action();
  } catch (const Cancelled&) {
    is_done_ = true;
  } catch (const Error& error) {
    give_up(protocol::Failure{error.kind(), error.what()});
  } catch (const std::exception& error) {
    give_up(protocol::Failure{ErrorKind::failed, error.what()});
  }
}

}  // namespace ks
