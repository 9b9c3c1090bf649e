// What other machines have: no locks, a sparse clone, an old toolkit, a checkout of rocPRIM.
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "engine/base/text.h"
#include "tests/app/commands/project.h"
#include "tests/support/failures.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

class Machines : public testing::Test, protected Project {
 protected:
  void write_script(const std::string& name, const std::string& lines) const {
    write(name, "#!/bin/sh\n" + lines);
    std::filesystem::permissions(path(name), std::filesystem::perms::owner_all);
  }

  /// The process whose number the file holds. One that nobody has waited for has no command line.
  bool ends_soon(const std::string& name) const {
    const std::string command = "/proc/" + std::string(trim(read_file(path(name)))) + "/cmdline";
    for (int tries = 0; tries < 200; ++tries, std::this_thread::sleep_for(std::chrono::milliseconds(25))) {
      if (message_thrown_by([&] {
            if (read_file(command).empty()) throw Cancelled();
          }) != "no error")
        return true;
    }
    return false;
  }
};

TEST_F(Machines, AFileSystemWithoutLocksCanBeWrittenResumedAndRead) {
  write("no_locks.cpp", R"(#include <dlfcn.h>
#include <cerrno>
static int refuse_locks(int file, int what, void* argument) {
  const bool is_lock = (what >= 5 && what <= 7) || (what >= 36 && what <= 38);
  if (is_lock) return errno = ENOLCK, -1;
  return reinterpret_cast<int (*)(int, int, void*)>(dlsym(RTLD_NEXT, "fcntl"))(file, what, argument);
}
extern "C" int fcntl(int file, int what, void* argument) { return refuse_locks(file, what, argument); }
extern "C" int fcntl64(int file, int what, void* argument) { return refuse_locks(file, what, argument); }
extern "C" int flock(int, int) { return errno = ENOLCK, -1; }
)");
  ASSERT_EQ(run_program({"c++", "-shared", "-fPIC", "no_locks.cpp", "-o", "no_locks.so"}, options).status, 0);
  options.environment["LD_PRELOAD"] = path("no_locks.so");
  options.environment["ASAN_OPTIONS"] = "verify_asan_link_order=0";
  write_benchmark("#include <x.h>");
  interrupt({"--cmp", "flags:-DOTHER"}, SIGINT);
  const ProgramResult resumed = kernelscope({"run", "--resume", "out.kscope"});
  EXPECT_EQ(resumed.status, 0) << resumed;
  EXPECT_EQ(info()["measurements"].size(), 120U);
}

TEST_F(Machines, ARevisionOfASparseCloneTakesOnlyItsFoldersInOneFetch) {
  write_benchmark("#include <x.h>");
  for (int i = 0; i < 20; ++i) {
    write("elsewhere/" + std::to_string(i), "outside " + std::to_string(i));
    write("include/" + std::to_string(i), "inside " + std::to_string(i));
  }
  release();
  git({"rm", "-r", "elsewhere", "include"});
  write_delay("include/x.h", 8);
  commit();
  git({"config", "uploadpack.allowFilter", "true"});
  const auto clone = options.folder = outside("clone");
  git({"clone", "--filter=blob:none", "--sparse", "file://" + path().string(), clone});
  git({"-C", clone, "sparse-checkout", "set", "bench", "include"});
  const std::size_t pack_files = file_names_in(clone / ".git/objects/pack").size();
  const ProgramResult result = run({"--ref", "git:origin/main"});
  EXPECT_EQ(delay_of("ref"), 1) << result;
  // A pack is three or four files.
  EXPECT_LE(file_names_in(clone / ".git/objects/pack").size(), pack_files + 4);
  EXPECT_THAT(git({"-C", clone, "rev-list", "--objects", "--missing=print", "origin/main"}), HasSubstr("?"));
}

TEST_F(Machines, AToolkitBeforeCuda12IsRefusedByName) {
  write_script("nvcc", "echo 'Cuda compilation tools, release 11.8, V11.8.89'\n");
  options.environment["CUDACXX"] = path("nvcc");
  const ProgramResult result = kernelscope({"compile", "copy", "--arch", "sm_80"});
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err, HasSubstr("nvcc 11.8.89, and KernelScope needs CUDA 12.0"));
}

TEST_F(Machines, ARocprimCheckoutGetsTheVersionHeaderThatItsCmakeWouldMake) {
  write("prim/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16.0)\nset(VERSION_STRING \"4.1.2\")\n");
  write("prim/rocprim/include/rocprim/rocprim.hpp", "#include \"rocprim_version.hpp\"\n");
  write("prim/rocprim/include/rocprim/rocprim_version.hpp.in",
        "#define DELAY (@rocprim_VERSION_NUMBER@ - 400100 + @rocprim_VERSION_MAJOR@)\n");
  write_benchmark("#include <rocprim/rocprim.hpp>");
  const ProgramResult result = run({"--ref", "prim", "--cmp", "prim"});
  EXPECT_EQ(delay_of("cmp"), 6) << result;
}

TEST_F(Machines, AChildThatAWorkloadLeftRunningEndsWithTheRun) {
  write_benchmark(
      "#include <x.h>\n#include <cstdlib>\nconst int started = std::system(\"sleep 100 >/dev/null 2>&1 & "
      "echo $! >child\");");
  EXPECT_EQ(run({}).status, 0);
  EXPECT_TRUE(ends_soon("child"));
}

TEST_F(Machines, TheChildOfASilentPrefixEndsWithTheRun) {
  write_benchmark("#include <x.h>");
  write_script("silent", "sleep 100 & echo $! >child; wait\n");
  EXPECT_EQ(run({"--via", path("silent"), "--timeout", "0.5"}).status, 3);
  EXPECT_TRUE(ends_soon("child"));
}

TEST_F(Machines, TheNextSaveRemovesWhatAKilledOneLeftAndNoLiveOne) {
  write(".kernelscope-0123abcd.tmp", "half a file");
  PendingFile live(path("other"));
  live.write("under way");
  write_benchmark("#include <x.h>");
  run({});
  EXPECT_FALSE(exists(path(".kernelscope-0123abcd.tmp")));
  EXPECT_TRUE(exists(live.path()));
}

}  // namespace
}  // namespace ks::test
