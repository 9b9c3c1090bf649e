// A module written against version 1 of the C interface, spelled out here so that it cannot follow changes
// to abi.h. Every later runner must load it.
#include <gmock/gmock.h>

#include "engine/base/files.h"
#include "engine/base/process.h"
#include "engine/runner/module_instance.h"

namespace ks {
namespace {

constexpr std::string_view version1_module = R"(
#include <stdint.h>
struct setup { void* stream; uint64_t seed; uint32_t count; const char* const* names; const char* const* values; };
struct description { const char* message; const char* note; uint32_t buffers; const uint64_t* sizes;
                     double items, bytes, flops; uint32_t has_check, synchronizes; };
static const uint64_t sizes[] = {8};
static uint64_t seed, *cell;
static int32_t create(uint32_t variant, const struct setup* s, void** instance) {
  *instance = 0;
  seed = s->seed + s->values[0][0];
  return variant == 0 ? 0 : 3;
}
static void describe(void* i, struct description* d) { *d = (struct description){"why", "note", 1, sizes, 1, 2, 3, 1, 0}; }
static void place(void* i, void* const* addresses) { cell = addresses[0]; }
static int32_t fill(void* i) { *cell = seed; return 0; }
static int32_t launch(void* i) { *cell *= 2; return 0; }
static int32_t check(void* i) { return *cell == 2 * seed ? 0 : 1; }
static void destroy(void* i) {}
static const struct { uint32_t version, variants; const char* library; void* functions[7]; } table =
    {1, 2, "old", {create, describe, place, fill, launch, check, destroy}};
const void* ks_get_module(void) { return &table; }
)";

}  // namespace

TEST(ModuleInterface, AVersion1ModuleLoadsAndRuns) {
  const TemporaryFolder folder;
  write_file(folder / "old.c", version1_module);
  ASSERT_EQ(run_to_end({{"cc", "-shared", "-fPIC", folder / "old.c", "-o", folder / "old.so"}}).output, "");
  ModuleLoader loader;
  const ks_module& module = loader.load(folder / "old.so", {ref_label});
  EXPECT_NE(&module, &loader.load(folder / "old.so", {cmp_label}));

  ModuleInstance instance(module, 0, {{"N", "1"}}, {nullptr, 100});
  EXPECT_EQ(instance.facts().stand_in, "");
  EXPECT_EQ(instance.facts().flops, 3);
  EXPECT_EQ(instance.facts().buffer_bytes[0], 8U);
  std::uint64_t cell = 0;
  instance.fill(std::array<void*, 1>{&cell});
  EXPECT_THROW(instance.check(), NoTime);
  instance.launch();
  instance.check();
  EXPECT_EQ(cell, 2U * (100 + '1'));
  EXPECT_THROW(ModuleInstance(module, 1, {{"N", "1"}}, {}), NoTime);
}

}  // namespace ks
