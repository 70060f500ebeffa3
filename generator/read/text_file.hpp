#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct gzFile_s;

namespace xieta {

inline constexpr std::size_t max_line_bytes = 1 << 20;

/// The lines of a file, which may be gzipped. The path "-" is standard input.
class TextFile {
 public:
  explicit TextFile(const std::string& path);

  /// The next line with its terminator, if it has one. Valid until the next call.
  std::optional<std::string_view> next_line();

  /// Everything not read yet, however long its lines are.
  std::string rest();
  /// Looks ahead by a few bytes at the start of the file.
  bool starts_with(std::string_view text) const {
    return buffer_.compare(position_, text.size(), text) == 0;
  }

  const std::string& name() const { return name_; }
  std::size_t line_number() const { return line_number_; }

 private:
  bool refill();

  std::string name_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::size_t line_number_ = 0;
};

}  // namespace xieta
