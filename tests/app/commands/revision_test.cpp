// A build of git:REV holds nothing of the work tree but the benchmark's own new files.
#include <gmock/gmock.h>

#include "tests/app/commands/project.h"

namespace ks::test {

using testing::AllOf;
using testing::HasSubstr;

TEST(Revision, EveryWayToReachAHeaderLeadsToTheRevisionsVersion) {
  struct Way {
    std::string lines;
    std::vector<std::string> arguments;
  };
  Project project;
  project.write_delay("private/z.h", 1);
  project.release();
  project.write_delay("include/x.h", 3);
  project.write_delay("private/z.h", 3);
  project.write("bench/helpers/helper.h", "#include <x.h>\n");
  project.write("bench/sibling.h", "#include \"../private/z.h\"\n");
  const std::string absolute = project.path("private");
  for (Way way :
       std::vector<Way>{{"#include \"../include/x.h\""},
                        {"#include \"sibling.h\""},
                        {"#include \"helpers/helper.h\""},
                        {"// @flags host -Iprivate\n#include <z.h>"},
                        {"// @flags host -isystem " + absolute + "\n#include <z.h>"},
                        {"// @flags host -include private/z.h"},
                        {"#include <z.h>", {"-I", "private"}},
                        {"#include <z.h>", {"--ref", "flags:-I" + absolute, "--cmp", "flags:-I private"}}}) {
    project.write_benchmark(way.lines);
    way.arguments.insert(way.arguments.end(), {"--ref", "git:main", "--fail-on", "slower"});
    const ProgramResult result = project.run(way.arguments);
    EXPECT_THAT(result.out, HasSubstr("1 slower")) << way.lines << result;
    EXPECT_THAT(result.out, HasSubstr("what its revision lacks: bench/")) << way.lines;
    EXPECT_EQ(project.delay_of("ref"), 1) << way.lines;
  }
  project.options.environment["CPATH"] = absolute;
  EXPECT_THAT(project.run({"--ref", "git:main"}).out, HasSubstr("1 slower"));
}

TEST(Revision, AWorkTreeFileThatCannotBeRedirectedIsRefusedByName) {
  const Project project;
  project.write_delay("build/generated.h", 1);
  for (const std::string file : {"include/x.h", "build/generated.h"}) {
    project.write_benchmark("#include \"" + project.path(file).string() + "\"");
    const ProgramResult result = project.run({"--ref", "git:main"});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(project.path(file).string() + " from the work tree"));
    EXPECT_EQ(project.gate().status, 1);
  }
}

TEST(Revision, ANewHeaderBesideANewBenchmarkDoesNotHideTheRevisions) {
  const Project project;
  project.write_delay("bench/x.h", 3);
  project.write_benchmark("#include \"x.h\"");
  EXPECT_THAT(project.run({"--ref", "git:main"}).out, HasSubstr("1 slower"));
}

TEST(Revision, EachSideHasItsOwnFlagsLine) {
  const Project project;
  project.write_benchmark("// @flags host -DDELAY=1");
  project.release();
  project.write_benchmark("// @flags host -DDELAY=3");
  EXPECT_THAT(project.run({"--ref", "git:main"}).out, HasSubstr("1 slower"));
}

TEST(Revision, ASubmoduleIsTakenAtTheRevisionsCommit) {
  const Project library;
  const Project project;
  project.git({"submodule", "add", library.path(), "third"});
  project.write_benchmark("#include \"../third/include/x.h\"");
  project.release();
  project.write_delay("third/include/x.h", 3);
  EXPECT_THAT(project.run({"--ref", "git:main"}).out, HasSubstr("1 slower"));
}

TEST(Revision, AnEditToTheCachedCopyIsRefused) {
  Project project;
  project.options.environment["KERNELSCOPE_CACHE"] = project.outside("cache");
  project.write_benchmark("#include <x.h>");
  project.release();
  ASSERT_EQ(project.run({"--ref", "git:main"}).status, 0);
  const std::string commit = project.info()["builds"][0]["commit"];
  project.write_delay(project.outside("cache/revisions/" + commit + "/tree/include/x.h"), 3);
  EXPECT_THAT(project.run({"--ref", "git:main"}).err, HasSubstr("x.h was edited"));
}

TEST(Revision, APlainRunFindsTheProjectsHeadersAndSaysWhichEditItMeasured) {
  const Project project;
  project.write_benchmark("#include <x.h>");
  project.release();
  project.write_delay("include/x.h", 2);
  ASSERT_EQ(project.run({}).status, 0);
  EXPECT_EQ(project.delay_of(nullptr), 2);
  const auto build = project.info()["builds"][0];
  EXPECT_EQ(build["commit"].get<std::string>() + "\n", project.git({"rev-parse", "HEAD"}));
  EXPECT_THAT(build["uncommitted"]["include/x.h"].get<std::string>(),
              HasSubstr("-#define DELAY 1\n+#define DELAY 2"));

  project.write_delay("include/x.h", 3);
  EXPECT_THAT(project.run({"--ref", "git:main"}).out,
              HasSubstr("Cmp has uncommitted changes to include/x.h"));
  EXPECT_NE(project.info()["builds"][1]["edit"], build["edit"]);
}

TEST(Revision, AChangeThatTheWorkloadDoesNotIncludeIsCalledUnreached) {
  const Project project;
  project.write_benchmark("#include <x.h>");
  project.release();
  project.write("include/y.h", "#define UNUSED 2\n");
  const ProgramResult result = project.run({"--ref", "git:main", "--fail-on", "slower"});
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_THAT(result.out, HasSubstr("this workload does not reach your change"));
}

TEST(Revision, ABenchmarkThatTakesNothingFromTheRevisionPassesNoGate) {
  const Project project;
  project.write_benchmark("#define DELAY 3");
  EXPECT_THAT(project.run({"--ref", "git:main", "--fail-on", "slower"}).err,
              AllOf(HasSubstr("the gate tripped"), HasSubstr("read no file of git:main")));
}

TEST(Revision, OneOfTheLibrarysRepositoryDoesNotVouchForTheUsersOwn) {
  const Project library;
  library.write("cub/version.cuh", "\n");
  library.release();
  const Project project;
  project.write_benchmark("#include <cub/version.cuh>\n#include \"../include/x.h\"");
  project.release();
  project.write_delay("include/x.h", 3);
  const ProgramResult result =
      project.run({"--cccl", library.path(), "--ref", "git:main", "--fail-on", "slower"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("and not of " + project.path().parent_path().string()));
}

}  // namespace ks::test
