// The macros that declare benchmarks.
//
// They compile a benchmark's function only for the types that the runner asks for. It lists those in
// KS_NVBENCH_CHOICES, as `choice`s. With none, a module can only say what its benchmarks and axes are.
#pragma once

#include <nvbench/state.cuh>
#include <nvbench/type_list.cuh>
#include <nvbench/type_strings.cuh>

#include <utility>

#ifndef KS_NVBENCH_CHOICES
#define KS_NVBENCH_CHOICES
#endif

namespace nvbench::detail {

/// A combination of types for the benchmark on this line. Unlike __COUNTER__, a line is sure to be the same
/// in the host's pass of the compiler and in the device's.
template <int Line, std::size_t Combination>
struct choice {};

template <class... Axes>
struct combinations {
  static constexpr std::size_t count = (std::size_t{1} * ... * tl::size<Axes>::value);

  static constexpr std::size_t position_on(std::size_t axis, std::size_t combination) {
    constexpr std::size_t lengths[] = {tl::size<Axes>::value..., 1};
    for (std::size_t later = axis + 1; later < sizeof...(Axes); ++later) combination /= lengths[later];
    return combination % lengths[axis];
  }

  template <std::size_t Combination, std::size_t... Axis>
  static type_list<tl::get<position_on(Axis, Combination), Axes>...> types(std::index_sequence<Axis...>);
};

struct registrar {
  template <class Caller, int Line, class... Axes, class... Choices>
  static benchmark_base& add(const char* name, const char* file, type_list<Axes...>, type_list<Choices...>) {
    benchmark_base& benchmark = all_benchmarks().emplace_back();
    benchmark.name_ = name;
    benchmark.file_ = file;
    benchmark.line_ = Line;
    benchmark.type_axis_count_ = sizeof...(Axes);
    (add_type_axis(benchmark, Axes{}), ...);
    (add_function<Caller, Line, Axes...>(benchmark, Choices{}), ...);
    return benchmark;
  }

  template <class... Types>
  static void add_type_axis(benchmark_base& benchmark, type_list<Types...>) {
    const std::size_t position = benchmark.axes_.size();
    const std::string name =
        benchmark.type_axis_count_ <= 4 ? std::string(1, "TUVW"[position]) : "T" + std::to_string(position);
    benchmark.axes_.push_back({name, axis_kind::type, {std::string(type_strings<Types>::input_string())...}});
  }

  template <class Caller, int Line, class... Axes, int ChosenLine, std::size_t Combination>
  static void add_function([[maybe_unused]] benchmark_base& benchmark, choice<ChosenLine, Combination>) {
    if constexpr (Line == ChosenLine && Combination < combinations<Axes...>::count) {
      using types =
          decltype(combinations<Axes...>::template types<Combination>(std::index_sequence_for<Axes...>{}));
      benchmark.functions_[Combination] = &Caller::template ks_call<types>;
    }
  }
};

}  // namespace nvbench::detail

#define KS_NVBENCH_PASTE(first, second) first##second
#define KS_NVBENCH_NAME(prefix, line) KS_NVBENCH_PASTE(prefix, line)

#define KS_NVBENCH_DECLARE(id, name, call, ...)                                           \
  namespace {                                                                             \
  struct KS_NVBENCH_NAME(ks_caller_, id) {                                                \
    template <class KsTypes>                                                              \
    static void ks_call(::nvbench::state& ks_state) {                                     \
      call;                                                                               \
    }                                                                                     \
  };                                                                                      \
  }                                                                                       \
  [[maybe_unused]] static ::nvbench::benchmark_base& KS_NVBENCH_NAME(ks_benchmark_, id) = \
      ::nvbench::detail::registrar::add<KS_NVBENCH_NAME(ks_caller_, id), __LINE__>(       \
          name, __FILE__, __VA_ARGS__{}, ::nvbench::type_list<KS_NVBENCH_CHOICES>{})

#define NVBENCH_TYPE_AXES(...) ::nvbench::type_list<__VA_ARGS__>
#define NVBENCH_BENCH(function) \
  KS_NVBENCH_DECLARE(__COUNTER__, #function, function(ks_state), ::nvbench::type_list<>)
#define NVBENCH_BENCH_TYPES(function, ...) \
  KS_NVBENCH_DECLARE(__COUNTER__, #function, function(ks_state, KsTypes{}), __VA_ARGS__)
