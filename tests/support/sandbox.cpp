#include "tests/support/sandbox.hpp"

#include <sys/wait.h>

#include <boost/program_options/parsers.hpp>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "cli/run.hpp"

namespace xieta::test {

namespace fs = std::filesystem;

Outcome xieta(std::string_view command_line) {
  std::ostringstream out;
  std::ostringstream err;
  const auto words = boost::program_options::split_unix(std::string(command_line));
  const int status = cli::run(words, out, err);
  return {status, out.str(), err.str()};
}

Outcome shell(const std::string& command) {
  const int status = std::system(("(" + command + ") >shell.log 2>&1").c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file("shell.log"), ""};
}

void write_file(const fs::path& path, std::string_view text) {
  std::ofstream(path, std::ios::binary) << text;
}

std::string read_file(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

Sandbox::Sandbox() : outside_(fs::current_path()) {
  std::string name = fs::temp_directory_path() / "xieta-test-XXXXXX";
  folder_ = mkdtemp(name.data());
  fs::current_path(folder_);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::current_path(outside_, ignored);
  fs::remove_all(folder_, ignored);
}

}  // namespace xieta::test
