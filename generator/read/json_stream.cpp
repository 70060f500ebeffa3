#include "read/json_stream.hpp"

#include <istream>

#include "domain/error.hpp"
#include "read/limits.hpp"

namespace xieta {
namespace {

/// Hands a file to the parser, which would otherwise collect a value of any length.
class Source : public std::streambuf {
 public:
  explicit Source(TextFile& file) : file_(file) {}

  void note_progress() { unparsed_ = 0; }

 private:
  int_type underflow() override {
    if (unparsed_ > max_line_bytes) {
      throw BadInput("{}: a value is over {} bytes long; is this the right file?", file_.name(),
                     max_line_bytes);
    }
    piece_ = file_.next_piece();
    unparsed_ += piece_.size();
    setg(piece_.data(), piece_.data(), piece_.data() + piece_.size());
    return piece_.empty() ? traits_type::eof() : traits_type::to_int_type(piece_[0]);
  }

  TextFile& file_;
  std::string piece_;
  std::size_t unparsed_ = 0;
};

}  // namespace

Json parse_json(TextFile& file, const JsonTaker& take) {
  using Parsed = Json::parse_event_t;
  Source source(file);
  std::istream stream(&source);
  std::vector<std::string> path;
  std::size_t held = 0;  // since a value was last taken
  return Json::parse(stream, [&](int, Parsed event, const Json& value) {
    source.note_progress();
    if (++held > max_json_values) {
      throw BadInput("{}: it holds over {} stray values; is this the right file?", file.name(),
                     max_json_values);
    }
    if (event == Parsed::key) {
      value.get_to(path.back());
      return true;
    }
    if (event == Parsed::object_start || event == Parsed::array_start) {
      if (path.size() == max_nesting) {
        throw BadInput("{}: it is nested over {} deep; is this the right file?", file.name(),
                       max_nesting);
      }
      path.emplace_back();
      return true;
    }
    if (event != Parsed::value) path.pop_back();
    if (!take(path, value)) return true;
    held = 0;
    return false;
  });
}

}  // namespace xieta
