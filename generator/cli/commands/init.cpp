#include "cli/command.hpp"
#include "emit/starting_spec.hpp"

namespace xieta::cli {
namespace {

void run_init(const Arguments& arguments, std::ostream& out) {
  const std::string& path = arguments.text("trace");
  out << starting_spec(path, survey_log(path));
}

}  // namespace

Command init_command() {
  return {"init",
          "print a commented spec to start from, made from a log's columns",
          "xieta init log.csv > spec.toml",
          {{"trace", Option::reads, "FILE", "a log: CSV with a header", true}},
          run_init};
}

}  // namespace xieta::cli
