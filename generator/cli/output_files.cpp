#include "cli/output_files.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "domain/error.hpp"

namespace xieta::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const fs::path& path, int error) {
  throw BadInput("{}: cannot write it: {}", path.string(), std::strerror(error));
}

constexpr std::array endings{SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};

/// The drafts' paths, in a form that a signal handler may read. No command writes as many.
std::array<std::atomic<const char*>, 64> drafts;

void replace_among_drafts(const char* old, const char* path) {
  for (std::atomic<const char*>& draft : drafts) {
    if (const char* expected = old; draft.compare_exchange_strong(expected, path)) return;
  }
}

void remove_drafts_and_end(int signal) {
  for (const char* draft : drafts) {
    if (draft) unlink(draft);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Makes those signals wait while it lives.
class Uninterrupted {
 public:
  Uninterrupted() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : endings) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace

void OutputFiles::clean_up_on_signals() {
  for (const int signal : endings) {
    if (std::signal(signal, remove_drafts_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size then fails the write, as a full disk does
}

OutputFiles::~OutputFiles() {
  for (const File& file : files_) {
    if (file.draft.empty()) continue;
    unlink(file.draft.c_str());
    replace_among_drafts(file.draft.c_str(), nullptr);
  }
}

std::ostream& OutputFiles::open(const std::string& path) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (!fs::status_known(old)) cannot_write(path, error.value());
  if (fs::is_directory(old)) cannot_write(path, EISDIR);
  File& file = files_.emplace_back();
  file.target = path;
  // A shell may have pointed these at a file, which is not ours to replace.
  const bool is_inherited =
      path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/");
  if (!fs::is_other(old) && !is_inherited) {
    if (fs::is_symlink(path)) file.target = fs::weakly_canonical(path);
    file.draft = fmt::format("{}.{}.tmp", file.target.string(), getpid());
    replace_among_drafts(nullptr, file.draft.c_str());
  }
  file.stream.open(file.draft.empty() ? file.target : file.draft,
                   std::ios::binary | (is_inherited ? std::ios::app : std::ios::trunc));
  if (!file.stream) cannot_write(path, errno);
  if (fs::is_regular_file(old)) fs::permissions(file.draft, old.permissions(), error);
  // Arguments cannot see a clash with a name that a command makes from a prefix, as --prism does.
  const auto shares_draft = [&](const File& other) {
    return &other != &file && fs::equivalent(other.draft, file.draft, error);
  };
  if (std::ranges::any_of(files_, shares_draft)) {
    throw BadInput("two outputs both name {}; write to another file", path);
  }
  return file.stream;
}

void OutputFiles::commit() {
  for (File& file : files_) {
    file.stream.close();
    if (!file.stream) cannot_write(file.target, errno);
  }
  const Uninterrupted all_or_none;
  for (const File& file : files_) {
    if (!file.draft.empty() && std::rename(file.draft.c_str(), file.target.c_str()) != 0) {
      cannot_write(file.target, errno);
    }
  }
}

}  // namespace xieta::cli
