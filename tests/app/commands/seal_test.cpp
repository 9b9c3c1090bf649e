// Whatever steers the compiler makes a new build, and one run measures one build.
#include <gmock/gmock.h>

#include <csignal>

#include "engine/store/store.h"
#include "tests/app/commands/project.h"

namespace ks::test {

using testing::HasSubstr;

TEST(Cache, AVariableThatSteersTheCompilerMakesANewBuild) {
  Project project;
  project.write_benchmark("#include <z.h>");
  for (const int delay : {1, 2}) {
    const auto folder = project.outside(std::to_string(delay));
    project.write_delay(folder / "z.h", delay);
    project.options.environment["CPATH"] = folder;
    project.run({});
    EXPECT_EQ(project.delay_of(nullptr), delay);
  }
}

TEST(Cache, SoDoesOneThatOnlyAWrapperScriptKnows) {
  Project project;
  project.write_benchmark("");
  project.write("build/c++", "#!/bin/sh\nexec c++ $EXTRA \"$@\"\n");
  std::filesystem::permissions(project.path("build/c++"), std::filesystem::perms::owner_all);
  project.options.environment["KERNELSCOPE_CXX"] = project.path("build/c++");
  for (const int delay : {1, 2}) {
    project.options.environment["EXTRA"] = "-DDELAY=" + std::to_string(delay);
    project.run({});
    EXPECT_EQ(project.delay_of(nullptr), delay);
  }
}

TEST(Cache, AFurtherSourceALibraryAndAHeaderThatAppearsEachMakeANewBuild) {
  const Project project;
  const auto write_function = [&](const std::string& name, int value) {
    project.write(name + ".cpp", "int " + name + "() { return " + std::to_string(value) + "; }\n");
  };
  const auto archive = [&](int value) {
    write_function("linked", value);
    run_program({"sh", "-c", "c++ -fPIC -c linked.cpp && ar rcs liblinked.a linked.o"}, project.options);
  };
  const auto measured_delay = [&] {
    project.run({});
    return project.delay_of(nullptr);
  };
  project.write_benchmark(R"(// @flags host extra.cpp -L. -llinked
#if __has_include("local.h")
#include "local.h"
#else
#include <x.h>
#endif
int extra(), linked();
const int from_header = DELAY;
#undef DELAY
#define DELAY (from_header + extra() + linked()))");
  write_function("extra", 0);
  archive(0);
  EXPECT_EQ(measured_delay(), 1);
  project.write_delay("include/x.h", 2);
  EXPECT_EQ(measured_delay(), 2);
  write_function("extra", 1);
  EXPECT_EQ(measured_delay(), 3);
  archive(1);
  EXPECT_EQ(measured_delay(), 4);
  project.write_delay("bench/local.h", 3);
  EXPECT_EQ(measured_delay(), 5);
}

TEST(Cache, ADamagedModuleIsCompiledAgain) {
  Project project;
  project.options.environment["KERNELSCOPE_CACHE"] = project.outside("cache");
  project.write_benchmark("#include <x.h>");
  ASSERT_EQ(project.run({}).status, 0);
  for (const std::uintmax_t size : {4096, 0}) {
    for (const auto& entry : std::filesystem::directory_iterator(project.outside("cache/modules"))) {
      if (entry.path().extension() == ".so") std::filesystem::resize_file(entry, size);
    }
    EXPECT_EQ(project.run({}).status, 0);
  }
}

TEST(Builds, ASidesIncludeFlagGoesBeforeTheWorkloads) {
  const Project project;
  project.write_delay("patched/x.h", 3);
  project.write_benchmark("// @flags host -Iinclude\n#include <x.h>");
  EXPECT_THAT(project.run({"--cmp", "flags:-Ipatched"}).out, HasSubstr("1 slower"));
}

TEST(Builds, AnInlineVariableWithDefaultVisibilityIsNotShared) {
  const Project project;
  project.write_benchmark(
      "[[gnu::visibility(\"default\")]] inline volatile int delay = VALUE;\n#define DELAY delay");
  EXPECT_THAT(project.run({"--ref", "flags:-DVALUE=1", "--cmp", "flags:-DVALUE=3"}).out,
              HasSubstr("1 slower"));
}

TEST(Builds, TwoSharedLibrariesOfOneNameAreRefused) {
  const Project project;
  project.write_benchmark("extern \"C\" int delay();\n#define DELAY delay()");
  const auto link_with = [&](const std::string& delay) {
    project.write(delay + "/d.c", "int delay() { return " + delay + "; }\n");
    run_program({"cc", "-shared", "-fPIC", delay + "/d.c", "-o", delay + "/libd.so"}, project.options);
    return "flags:-L" + delay + " -ld -Wl,-rpath," + project.path(delay).string();
  };
  EXPECT_THAT(project.run({"--ref", link_with("1"), "--cmp", link_with("3")}).err,
              HasSubstr("only one libd.so"));
}

TEST(Builds, APartThatOverridesAnotherGetsAWarning) {
  const Project project;
  project.write_benchmark("");
  EXPECT_THAT(
      project.run({"--ref", "flags:-DDELAY=1", "--cmp", "flags:-DDELAY=1", "--cmp", "flags:-DDELAY=2"}).err,
      HasSubstr("-DDELAY=2 overrides -DDELAY=1"));
}

TEST(Seal, AnInterruptedRunTripsTheGateUntilItIsResumedWithTheSameBuilds) {
  Project project;
  project.write_benchmark("#include <x.h>");
  project.release();
  project.interrupt({"--ref", "git:main"}, SIGINT);
  EXPECT_EQ(project.info()["complete"], false);
  EXPECT_EQ(project.gate().status, 1);
  EXPECT_THAT(project.gate().out, HasSubstr("Unfinished run"));

  const auto resume = [&] { return project.kernelscope({"run", "--resume", "out.kscope"}); };
  const auto rows = project.info()["measurements"];
  project.write_delay("include/x.h", 3);
  project.release();
  EXPECT_THAT(resume().err, HasSubstr("include/x.h has changed since this run began"));
  project.write_delay("include/x.h", 1);
  project.options.environment["CPATH"] = project.path("bench");
  EXPECT_THAT(resume().err, HasSubstr("has changed since this run began"));
  project.options.environment.erase("CPATH");
  EXPECT_EQ(project.info()["measurements"], rows);

  // `main` has moved to the slow header, which Ref must not follow.
  EXPECT_EQ(resume().status, 0);
  EXPECT_EQ(project.delay_of("ref"), 1);
  EXPECT_EQ(project.info()["complete"], true);
  EXPECT_EQ(project.gate().status, 0) << project.gate();
}

TEST(Seal, RefiningAfterAnEditIsRefused) {
  const Project project;
  project.write_benchmark("#include <x.h>");
  ASSERT_EQ(project.run({"--aa"}).status, 0);
  Dataset data = read_store(project.path("out.kscope"));
  data.measurements[0].rounds_s.resize(3);
  save_dataset(data, project.path("out.kscope"));
  project.write_benchmark("#define DELAY 3");
  const ProgramResult result = project.kernelscope({"run", "--refine", "out.kscope"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("bench/x.cu has changed"));
}

TEST(Seal, AnEditWhileTheRunnerRestartsIsRefused) {
  const Project project;
  project.write("bench/x.cu", R"(// @axis N integer 1 2 3
#include <kernelscope/workload.h>
#include <x.h>
void workload(ks::State& state) {
  if (state.integer("N") == 2 && DELAY == 1) std::_Exit(std::system("echo '#define DELAY 3' > include/x.h"));
  state.launch([](ks::Stream) {});
}
)");
  EXPECT_THAT(project.run({}).err, HasSubstr("include/x.h has changed"));
  EXPECT_EQ(project.info()["measurements"].size(), 1);
}

TEST(Seal, AnEditToAHeaderThatNoCompileHasReadYetIsRefused) {
  Project project;
  project.write_benchmark("#include <x.h>");
  project.write("build/c++", R"(#!/bin/sh
case "$*" in *module.cpp*) grep -q 3 include/x.h || { sleep 0.1; echo '#define DELAY 3' > include/x.h; } ;; esac
exec c++ "$@"
)");
  std::filesystem::permissions(project.path("build/c++"), std::filesystem::perms::owner_all);
  project.options.environment["KERNELSCOPE_CXX"] = project.path("build/c++");
  EXPECT_THAT(project.run({}).err, HasSubstr("include/x.h has changed"));
}

TEST(Output, ARunThatTimesNothingStillReplacesTheEarlierFileWhichIsKept) {
  const Project project;
  project.write_benchmark("#ifndef DELAY\n#define DELAY 1\n#endif");
  project.run({"--cmp", "flags:-DDELAY=3"});
  ASSERT_EQ(project.gate().status, 1);
  EXPECT_THAT(project.run({"--cmp", "flags:-DUNUSED", "--only-changed"}).err,
              HasSubstr("kept as out.kscope.bak"));
  EXPECT_EQ(project.gate().status, 0) << project.gate();
  EXPECT_THAT(project.kernelscope({"compare", "out.kscope.bak"}).out, HasSubstr("1 slower"));
}

TEST(Output, RepeatingAnInterruptedRequestSuggestsResuming) {
  const Project project;
  project.write_benchmark("#include <x.h>");
  project.interrupt({"--aa"}, SIGKILL);
  Program again(project.run_command({"--aa", "-a", "N=[1:60]"}), project.options);
  EXPECT_TRUE(again.wait_for_error_text("kernelscope run --resume out.kscope.bak"));
  EXPECT_FALSE(read_store(project.path("out.kscope.bak")).measurements.empty());
}

TEST(Seal, GitIsAskedForThePatchOfAnEditedFileAndNotOfOneWithOnlyANewDate) {
  Project project;
  project.write_benchmark("#include <x.h>\n#include <dated.h>");
  project.write("include/dated.h", "// Nothing.\n");
  project.commit();
  project.write_delay("include/x.h", 7);
  const auto dated = project.path("include/dated.h");
  last_write_time(dated, last_write_time(dated) - std::chrono::hours(1));
  project.options.environment["GIT_TRACE"] = project.outside("trace");
  ASSERT_EQ(project.run({}).status, 0);
  const std::string commands = read_file(project.outside("trace"));
  EXPECT_THAT(commands, testing::ContainsRegex("--no-color [0-9a-f]+ -- include/x.h"));
  EXPECT_THAT(commands, testing::Not(testing::ContainsRegex("--no-color [0-9a-f]+ -- include/dated.h")));
}

}  // namespace ks::test
