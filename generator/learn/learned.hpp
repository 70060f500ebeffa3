#pragma once

#include <map>
#include <string>

#include "domain/model.hpp"

namespace xieta {

/// What every learner returns.
struct Learned {
  Model model;
  std::string learner;      ///< "window", "merge" or "hidden".
  std::string description;  ///< A phrase for people, such as "history 2,2 and delay 1".
  std::map<std::string, std::size_t> figures;  ///< The same for the summary.
  bool uncontrolled = false;                   ///< Its state moves on its own, whatever is sent.
  std::string reason;                          ///< Why it was chosen, if there was a choice.
};

}  // namespace xieta
