// Puts the C interface of abi.h around a workload. The runner includes this after the workload's source,
// and then lists its instantiations: KS_DEFINE_MODULE(&workload<I8, I32>, &workload<I8, I64>)
#pragma once

#include <kernelscope/workload.h>

namespace ks::detail {

struct Module {
  using Variant = void (*)(State&);

  static const char* library() {
#if defined(CUB_VERSION)
    static const std::string name = "CUB " + version_text(CUB_VERSION);
#elif defined(ROCPRIM_VERSION)
    static const std::string name = "rocPRIM " + version_text(ROCPRIM_VERSION);
#else
    static const std::string name;
#endif
    return name.c_str();
  }

  static std::string version_text(int version) {
    return std::to_string(version / 100000) + "." + std::to_string(version / 100 % 1000) + "." +
           std::to_string(version % 100);
  }

  /// No exception may cross the C interface.
  template <class Action>
  static std::int32_t guard(void* instance, Action action) {
    State& state = *static_cast<State*>(instance);
    try {
      action(state);
#if !KS_HOST
      require(KS_GPU(GetLastError)());
#endif
      return KS_OK;
    } catch (const Refusal& refusal) {
      state.message_ = refusal.reason;
      return refusal.status;
    } catch (const std::bad_alloc&) {
      state.message_ = "out of memory";
      return KS_SKIPPED;
    } catch (const std::exception& error) {
      state.message_ = error.what();
    } catch (...) {
      state.message_ = "the workload threw an unknown exception";
    }
    return KS_FAULT;
  }

  static std::int32_t create(Variant variant, const ks_setup* setup, void** instance) {
    *instance = new State(*setup);
    return guard(*instance, [&](State& state) {
      variant(state);
      if (!state.launch_) throw std::runtime_error("the workload never calls state.launch()");
    });
  }

  static void describe(void* instance, ks_description* description) {
    const State& state = *static_cast<State*>(instance);
    description->message = state.message_.c_str();
    description->note = state.note_.c_str();
    description->buffer_count = static_cast<std::uint32_t>(state.buffer_bytes_.size());
    description->buffer_bytes = state.buffer_bytes_.data();
    description->items = state.items_;
    description->bytes = state.bytes_;
    description->flops = state.flops_;
    description->has_check = state.checks_.empty() ? 0 : 1;
    description->synchronizes = state.synchronizes_ ? 1 : 0;
    description->stand_in = state.stand_in_.c_str();
  }

  static void place(void* instance, void* const* addresses) {
    auto& own = static_cast<State*>(instance)->addresses_;
    std::copy_n(addresses, own.size(), own.begin());
  }

  static std::int32_t fill(void* instance) {
    return guard(instance, [](State& state) {
      for (const auto& step : state.fills_) step(state.stream_);
    });
  }

  static std::int32_t launch(void* instance) {
    return guard(instance, [](State& state) { state.launch_(state.stream_); });
  }

  static std::int32_t check(void* instance) {
    return guard(instance, [](State& state) {
      for (const auto& step : state.checks_) step(state.stream_);
    });
  }

  static void destroy(void* instance) {
    delete static_cast<State*>(instance);
  }

  static ks_module table(std::size_t variant_count, decltype(ks_module::create) create_variant) {
    return {KS_ABI_VERSION, static_cast<std::uint32_t>(variant_count),
            library(),      create_variant,
            describe,       place,
            fill,           launch,
            check,          destroy};
  }
};

}  // namespace ks::detail

#define KS_DEFINE_MODULE(...)                                                             \
  extern "C" __attribute__((visibility("default"))) const ks_module* ks_get_module() {    \
    using namespace ks::types;                                                            \
    using ks::detail::Module;                                                             \
    static const Module::Variant variants[] = {__VA_ARGS__};                              \
    static const ks_module module =                                                       \
        Module::table(sizeof(variants) / sizeof(variants[0]),                             \
                      [](std::uint32_t variant, const ks_setup* setup, void** instance) { \
                        return Module::create(variants[variant], setup, instance);        \
                      });                                                                 \
    return &module;                                                                       \
  }
