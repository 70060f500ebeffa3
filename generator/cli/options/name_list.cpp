#include "cli/options/name_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "domain/error.hpp"
#include "read/cells.hpp"
#include "read/spelling.hpp"

namespace xieta::cli {

std::vector<bool> listed_in(const Arguments& arguments, const std::string& option,
                            const std::vector<std::string>& names) {
  std::vector<bool> listed(names.size());
  if (!arguments.has(option)) return listed;
  if (arguments.text(option).empty()) throw BadInput("--{} is empty; give it a name", option);
  Cells cells;
  if (cells.split(arguments.text(option), ',') != Cells::Quotes::sound) {
    throw BadInput("--{} has a stray quote; put the name in quotes, and double those in it",
                   option);
  }
  for (const std::string_view name : cells.all()) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      throw BadInput("--{} names '{}'; choose among {}", option, shown(name),
                     shown(fmt::format("{}", fmt::join(names, ", "))));
    }
    listed[found - names.begin()] = true;
  }
  return listed;
}

}  // namespace xieta::cli
