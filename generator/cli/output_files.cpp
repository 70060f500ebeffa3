#include "cli/output_files.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "domain/error.hpp"

namespace xieta::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const fs::path& path, int error) {
  throw BadInput("{}: cannot write it: {}", path.string(), std::strerror(error));
}

}  // namespace

OutputFiles::~OutputFiles() {
  std::error_code ignored;
  for (const File& file : files_) fs::remove(file.draft, ignored);
}

std::ostream& OutputFiles::open(const std::string& path) {
  if (fs::is_directory(path)) cannot_write(path, EISDIR);
  File& file = files_.emplace_back();
  file.target = path;
  if (!fs::is_other(path)) {
    if (fs::is_symlink(path)) file.target = fs::weakly_canonical(path);
    file.draft = fmt::format("{}.{}.tmp", file.target.string(), getpid());
  }
  file.stream.open(file.draft.empty() ? file.target : file.draft, std::ios::binary);
  if (!file.stream) cannot_write(path, errno);
  return file.stream;
}

void OutputFiles::commit() {
  for (File& file : files_) {
    file.stream.close();
    if (!file.stream) cannot_write(file.target, errno);
  }
  for (const File& file : files_) {
    if (!file.draft.empty()) fs::rename(file.draft, file.target);
  }
}

}  // namespace xieta::cli
