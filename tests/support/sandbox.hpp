#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace xieta::test {

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

/// Runs a command line such as "learn --trace log.csv -o model.json" in this process.
Outcome xieta(std::string_view command_line);

/// Runs a shell command. `out` holds both of its streams.
Outcome shell(const std::string& command);

void write_file(const std::filesystem::path& path, std::string_view text);
std::string read_file(const std::filesystem::path& path);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// A fixture that makes a new, empty folder the working directory while it lives.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

 private:
  std::filesystem::path outside_;
  std::filesystem::path folder_;
};

}  // namespace xieta::test
