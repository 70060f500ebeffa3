#include "read/model_file.hpp"

#include "read/model_table.hpp"

namespace xieta {

Model read_model(const std::string& path) { return read_model_table(path); }

}  // namespace xieta
