// Type axes whose values are constants.
#pragma once

#include <nvbench/type_list.cuh>
#include <nvbench/type_strings.cuh>

namespace nvbench {

template <auto Constant, class Type = decltype(Constant)>
struct enum_type : std::integral_constant<Type, Constant> {};

template <auto... Constants>
using enum_type_list = type_list<enum_type<Constants>...>;

template <class Type, Type Constant>
struct type_strings<enum_type<Constant, Type>> {
  static std::string input_string() {
    return Constant < Type{} ? std::to_string(static_cast<long long>(Constant))
                             : std::to_string(static_cast<unsigned long long>(Constant));
  }
  static std::string description() { return ""; }
};

}  // namespace nvbench

#define NVBENCH_DECLARE_ENUM_TYPE_STRINGS(type, short_name_of, long_name_of) \
  template <type Constant>                                                   \
  struct nvbench::type_strings<nvbench::enum_type<Constant, type>> {         \
    static std::string input_string() { return short_name_of(Constant); }    \
    static std::string description() { return long_name_of(Constant); }      \
  };
