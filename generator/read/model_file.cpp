#include "read/model_file.hpp"

#include <absl/strings/str_replace.h>

#include <cstdio>
#include <filesystem>

#include "domain/error.hpp"
#include "read/model_table.hpp"
#include "read/saved_model.hpp"
#include "read/text_file.hpp"

namespace xieta {
namespace {

/// A pipe cannot be opened a second time, so the table is read from a copy.
Model read_piped_table(TextFile& pipe) {
  const std::string text = pipe.rest();
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> copy(std::tmpfile(), std::fclose);
  if (!copy || std::fwrite(text.data(), 1, text.size(), copy.get()) != text.size() ||
      std::fseek(copy.get(), 0, SEEK_SET) != 0) {
    throw BadInput("{}: cannot keep a temporary copy; give a file instead", pipe.name());
  }
  const std::string path = fmt::format("/dev/fd/{}", fileno(copy.get()));
  try {
    return read_model_table(path);
  } catch (const BadInput& error) {
    throw BadInput("{}", absl::StrReplaceAll(error.what(), {{path, pipe.name()}}));
  }
}

}  // namespace

MeasuredModel read_measured_model(const std::string& path) {
  TextFile file(path);
  const std::string_view beginning = file.beginning();
  if (const std::size_t first = beginning.find_first_not_of(" \t\n");
      first != std::string_view::npos && beginning[first] == '{') {
    return parse_saved_model(file.rest(), file.name());
  }
  const bool reopens = path != "-" && std::filesystem::is_regular_file(path);
  return {reopens ? read_model_table(path) : read_piped_table(file)};
}

}  // namespace xieta
