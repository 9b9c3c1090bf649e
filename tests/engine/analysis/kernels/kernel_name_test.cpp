#include "engine/analysis/kernels/kernel_name.h"

#include <gtest/gtest.h>

#include <random>
#include "engine/analysis/tables/wording.h"

namespace ks {
namespace {

TEST(KernelName, SymbolsAreDemangledAndOtherNamesAreLeftAlone) {
  EXPECT_EQ(full_kernel_name("_Z4axpyIfEvT_PS0_"), "void axpy<float>(float, float*)");
  EXPECT_EQ(full_kernel_name("f"), "f");
  EXPECT_EQ(full_kernel_name("_Zebra"), "_Zebra");
  EXPECT_EQ(full_kernel_name(""), "");
}

TEST(KernelName, AShortNameHasNoReturnTypeNamespacesOrParameters) {
  EXPECT_EQ(short_kernel_name("void a::b::sweep<a::vec<float, 2u>, 256>(a::vec<float, 2u>*)"),
            "sweep<vec<float, 2u>, 256>");
  EXPECT_EQ(short_kernel_name("std::enable_if<!(false), void>::type blas::gemv<(int)8, (bool)1>(int)"),
            "gemv<8, true>");
  EXPECT_EQ(short_kernel_name("void (anonymous namespace)::fill<int>(int*)"), "fill<int>");
  EXPECT_EQ(short_kernel_name("(anonymous namespace)::fill(int*)"), "fill");
  EXPECT_EQ(short_kernel_name("void <unnamed>::fill<const a::b *>(int*)"), "fill<const b *>");
  EXPECT_EQ(short_kernel_name("void ns::cut_off<int, ns::pair<lo"), "cut_off<int, pair<lo>>");
}

TEST(KernelName, ALambdaIsNamedAfterTheFunctionThatHoldsIt) {
  EXPECT_EQ(short_kernel_name("void at::each<4, at::(anonymous namespace)::clamp(at::Iter&)::{lambda()#1}::"
                              "operator()() const::{lambda(float)#1}>(int)"),
            "each<4, clamp::lambda>");
}

TEST(KernelName, InnerArgumentsGoFirstAndThenTrailingOnes) {
  const char* name =
      "void cub::V_900::DeviceScanKernel<cub::hub<int, long>::Policy900, int*, cub::TileState<int, true>, "
      "unsigned long>(int*)";
  EXPECT_EQ(short_kernel_name(name, 80),
            "DeviceScanKernel<Policy900, int*, TileState<int, true>, unsigned long>");
  EXPECT_EQ(short_kernel_name(name, 65), "DeviceScanKernel<Policy900, int*, TileState<…>, unsigned long>");
  EXPECT_EQ(short_kernel_name(name, 40), "DeviceScanKernel<Policy900, int*, …>");
  EXPECT_EQ(short_kernel_name(name, 20), "DeviceScanKernel<…>");
  EXPECT_EQ(short_kernel_name(name, 7), "Device…");
  EXPECT_EQ(kernel_template_name(name), "DeviceScanKernel");
}

TEST(KernelName, InstancesThatWouldLookAlikeShowTheArgumentsThatDiffer) {
  const auto scan = [](const std::string& type, const std::string& offset) {
    return "void Scan<hub<" + type + ">::Policy, " + type + "*, " + type + "*, ScanTileState<" + type +
           ">, " + offset + ", false>()";
  };
  const std::vector<std::string> names{scan("char", "int"), scan("char", "long"), scan("float", "int"),
                                       "a::fill(int)", "b::fill(int)"};
  const std::vector<std::string> expected{"Scan<…, char*, …, int, …>", "Scan<…, char*, …, long, …>",
                                          "Scan<…, float*, …, int, …>", "fill", "fill #2"};
  EXPECT_EQ(distinct_kernel_names(names, 30), expected);
}

TEST(KernelName, PlainWordsAreNotTakenForASignature) {
  for (const char* name :
       {"Memcpy HtoD (Host -> Device)", "[CUDA memcpy DtoH]", "<b>bold</b>", "=1+1", "flush L2"}) {
    EXPECT_EQ(short_kernel_name(name), name);
    EXPECT_EQ(kernel_template_name(name), name);
  }
}

TEST(KernelName, ASymbolTooLongToDemangleStillGivesItsName) {
  const std::string symbol = "_ZN3cub6detail10ScanKernelI" + std::string(40'000, 'i') + "EEvv";
  EXPECT_EQ(kernel_template_name(symbol), "ScanKernel");
  EXPECT_TRUE(short_kernel_name(symbol).starts_with("ScanKernel<"));
}

TEST(KernelName, ElidingNeverCutsInsideACharacter) {
  EXPECT_EQ(elide("µµµµ", 3), "µµ…");
  EXPECT_EQ(elide("µµµ", 3), "µµµ");
  EXPECT_EQ(short_kernel_name(std::string(4000, 'k'), 10), "kkkkkkkkk…");
}

TEST(KernelName, AnyJumbleOfBracketsGivesANameWithinTheLimit) {
  const std::vector<std::string> pieces{"<", ">",       "(", ")",        "::",    ",",   " ",
                                        "a", "{lambda", "}", "operator", "void ", "_ZN1"};
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    std::string name;
    for (auto count = random() % 30; count > 0; --count) name += pieces[random() % pieces.size()];
    const std::string shortened = short_kernel_name(name, 20);
    ASSERT_EQ(elide(shortened, 20), shortened) << name;
    ASSERT_EQ(shortened.empty(), name.empty()) << name;
  }
}

}  // namespace
}  // namespace ks
