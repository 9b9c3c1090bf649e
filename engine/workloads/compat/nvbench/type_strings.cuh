// How a type is spelled as the value of an axis.
#pragma once

#include <cxxabi.h>
#include <nvbench/types.cuh>

#include <cstdlib>
#include <string>
#include <type_traits>
#include <typeinfo>

namespace nvbench {

inline std::string demangle(const std::string& symbol) {
  char* const readable = abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr);
  std::string name = readable != nullptr ? readable : symbol;
  std::free(readable);
  return name;
}

template <class Type>
std::string demangle() {
  return nvbench::demangle(typeid(Type).name());
}

template <class Type>
struct type_strings {
  static std::string input_string() { return nvbench::demangle<Type>(); }
  static std::string description() { return ""; }
};

template <class Integer, Integer Number>
struct type_strings<std::integral_constant<Integer, Number>> {
  static std::string input_string() { return std::to_string(Number); }
  static std::string description() { return ""; }
};

}  // namespace nvbench

#define NVBENCH_DECLARE_TYPE_STRINGS(type, short_name, long_name) \
  template <>                                                     \
  struct nvbench::type_strings<type> {                            \
    static std::string input_string() { return short_name; }      \
    static std::string description() { return long_name; }        \
  };

#define KS_NVBENCH_NAME_INTEGERS(bits)                                          \
  NVBENCH_DECLARE_TYPE_STRINGS(std::int##bits##_t, "I" #bits, "int" #bits "_t") \
  NVBENCH_DECLARE_TYPE_STRINGS(std::uint##bits##_t, "U" #bits, "uint" #bits "_t")

KS_NVBENCH_NAME_INTEGERS(8)
KS_NVBENCH_NAME_INTEGERS(16)
KS_NVBENCH_NAME_INTEGERS(32)
KS_NVBENCH_NAME_INTEGERS(64)
NVBENCH_DECLARE_TYPE_STRINGS(float, "F32", "float")
NVBENCH_DECLARE_TYPE_STRINGS(double, "F64", "double")
