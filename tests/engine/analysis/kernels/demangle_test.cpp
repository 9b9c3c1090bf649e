#include "engine/analysis/kernels/demangle.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace ks {
namespace {

std::string repeated_text(std::string_view piece, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += piece;
  return text;
}

/// The ABI's reference to the substitution at this position.
std::string back_reference(int position) {
  constexpr std::string_view digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  if (position == 0) return "S_";
  const int number = position - 1;
  return fmt::format("S{}{}_", number < 36 ? "" : digits.substr(number / 36, 1), digits[number % 36]);
}

/// A<A<X, X>, A<X, X>> and so on, where each second argument refers back to the first.
std::string doubling_type(int levels) {
  std::string type = "1AI" + repeated_text("S_I", levels - 1) + "1X";
  for (int i = 1; i <= levels; ++i) type += back_reference(i) + "E";
  return type;
}

TEST(Demangle, ReadsSymbolsFarLongerThanTheRuntimeDoes) {
  std::string symbol = "_ZN3cub4ScanI";
  std::string name = "void cub::Scan<";
  for (int i = 100; i < 400; ++i) {
    symbol += fmt::format("9Policy{}ILi{}EE", i, i);
    name += fmt::format("{}Policy{}<{}>", i == 100 ? "" : ", ", i, i);
  }
  ASSERT_GT(symbol.size(), 5000U);
  EXPECT_EQ(demangle(symbol + "EEvPf"), name + " >(float*)");
}

TEST(Demangle, ANameThatDoublesAtEachLevelIsGivenUp) {
  EXPECT_EQ(demangle("_Z1f" + doubling_type(2)), "f(A<A<X, X>, A<X, X> >)");
  EXPECT_EQ(demangle("_Z1f" + doubling_type(16)), std::nullopt);
  EXPECT_EQ(demangle("_Z1f" + doubling_type(60)), std::nullopt);
}

TEST(Demangle, ASymbolThatTakesForeverAndPrintsNothingIsGivenUp) {
  // The search for a parameter pack visits every path through the type.
  EXPECT_EQ(demangle("_Z1fDp" + doubling_type(60)), std::nullopt);
  // A conversion's template arguments are parsed twice at each level.
  EXPECT_EQ(demangle("_ZN1Acv" + repeated_text("T_I", 60) + "i" + repeated_text("E", 61) + "v"),
            std::nullopt);
}

TEST(Demangle, NoSymbolOverflowsTheStack) {
  const auto depth = static_cast<int>(longest_symbol) - 5;
  EXPECT_EQ(demangle("_Z1f" + repeated_text("P", depth) + "i"), std::nullopt);
  EXPECT_EQ(demangle("_Z1f" + repeated_text("F", depth) + "i"), std::nullopt);
  EXPECT_EQ(demangle("_Z1f" + repeated_text("P", 100 * depth) + "i"), std::nullopt);
  // Each template and each reference to a parameter multiplies a table on the stack, here to 14 MB.
  const std::string parameters = repeated_text("1AIiE", 30) + repeated_text("RT_", 30);
  const auto name = demangle("_Z1fIiEv" + repeated_text("1BI" + parameters + "E", 31));
  EXPECT_TRUE(name.value_or("").starts_with("void f<int>(B<A<int>, "));
}

}  // namespace
}  // namespace ks
