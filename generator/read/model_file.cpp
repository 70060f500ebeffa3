#include "read/model_file.hpp"

#include <filesystem>

#include "read/model_table.hpp"
#include "read/saved_model.hpp"
#include "read/text_file.hpp"

namespace xieta {

Model read_model(const std::string& path) {
  if (!std::filesystem::is_regular_file(path)) return read_model_table(path);
  TextFile file(path);
  if (!file.starts_with("{")) return read_model_table(path);
  return parse_saved_model(file.rest(), file.name());
}

}  // namespace xieta
