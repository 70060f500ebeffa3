#include "read/model_file.hpp"

#include "read/tables.hpp"
#include "read/text_file.hpp"

namespace xieta {

Ensemble read_model_file(const std::string& path) {
  TextFile file(path);
  const std::string_view beginning = file.beginning();
  if (const std::size_t first = beginning.find_first_not_of(" \t\n");
      first != std::string_view::npos && beginning[first] == '{') {
    return read_saved_model(std::move(file));
  }
  return ensemble_of(read_model_table(std::move(file)));
}

}  // namespace xieta
