#include "cli/options/depfile.hpp"

#include <absl/strings/str_replace.h>

namespace xieta::cli {
namespace {

std::string escaped(const std::string& path) {
  return absl::StrReplaceAll(path, {{" ", "\\ "}, {"#", "\\#"}, {"$", "$$"}});
}

}  // namespace

void write_depfile(const Arguments& arguments, OutputFiles& files) {
  if (!arguments.has("depfile")) return;
  std::ostream& out = files.open(arguments.text("depfile"));
  out << escaped(arguments.text("output")) << ':';
  for (const std::string& path : arguments.files_read()) {
    if (path != "-") out << ' ' << escaped(std::filesystem::absolute(path));
  }
  out << '\n';
}

}  // namespace xieta::cli
