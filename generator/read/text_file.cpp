#include "read/text_file.hpp"

#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>

#include "domain/error.hpp"

namespace xieta {

TextFile::TextFile(const std::string& path)
    : name_(path == "-" ? "standard input" : path),
      file_(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb"), gzclose) {
  if (!file_) throw BadInput("{}: cannot open it: {}; check the path", name_, std::strerror(errno));
  refill();
  if (starts_with("\xEF\xBB\xBF")) position_ = 3;
}

bool TextFile::refill() {
  constexpr unsigned chunk = 1 << 16;
  buffer_.erase(0, position_);
  position_ = 0;
  const std::size_t kept = buffer_.size();
  if (kept > max_line_bytes) {
    throw BadInput("{}:{}: the line is over {} bytes long; is this a text table?", name_,
                   line_number_ + 1, max_line_bytes);
  }
  buffer_.resize(kept + chunk);
  const int read = gzread(file_.get(), buffer_.data() + kept, chunk);
  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_ERRNO) throw BadInput("{}: cannot read it: {}", name_, std::strerror(errno));
  if (status != Z_OK)
    throw BadInput("{}: the gzip data is cut short or damaged; copy it again", name_);
  buffer_.resize(kept + read);
  return read > 0;
}

std::optional<std::string_view> TextFile::next_line() {
  std::size_t end = 0;
  while ((end = buffer_.find('\n', position_)) == std::string::npos && refill()) {
  }
  end = end == std::string::npos ? buffer_.size() : end + 1;
  if (end == position_) return std::nullopt;
  const std::string_view line(buffer_.data() + position_, end - position_);
  position_ = end;
  ++line_number_;
  return line;
}

std::string TextFile::rest() {
  std::string text;
  do {
    text.append(buffer_, position_);
    position_ = buffer_.size();
  } while (refill());
  return text;
}

}  // namespace xieta
