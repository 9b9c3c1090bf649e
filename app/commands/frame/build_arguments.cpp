#include "app/commands/frame/build_arguments.h"

namespace ks {

void add_build_arguments(Command& command, RunRequest& request) {
  command.add("WORKLOAD", request.workloads, "A built-in workload (see 'kernelscope list') or a source file")
      .may_be_path();
  command
      .add("-a,--axis", request.axes,
           "Values of an axis: T=I32,I64, Elements=2^20 or 'Elements[pow2]=[16:28:4]'")
      .shown_as("AXIS=V,V");
  command.add("--cccl,--rocprim", request.library, "Build against these headers in place of the toolkit's")
      .shown_as("DIR")
      .may_be_path();
  command
      .add("--ref", request.ref,
           "The reference build: a folder of headers, a source file, git:REV or flags:-DNAME=1")
      .shown_as("SIDE")
      .may_be_path();
  command.add("--cmp", request.cmp, "The build to compare with it. Repeat either option to combine parts")
      .shown_as("SIDE")
      .may_be_path();
}

}  // namespace ks
