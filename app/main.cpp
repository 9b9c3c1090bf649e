#include "app/commands/frame/command_line.h"

int main(int argc, char** argv) {
  return ks::run_command_line(argc, argv);
}
