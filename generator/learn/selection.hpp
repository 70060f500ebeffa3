#pragma once

#include <string>
#include <vector>

#include "learn/race.hpp"

// In each of these `finishers` come best first, from a race on a log of `steps`.
namespace xieta {

struct Member {
  const Finisher* finisher;
  double weight;  ///< Those of a mixture sum to 1.
};

/// A tracked model that predicts as well as any, alone: it can be solved exactly and read by
/// people, so nothing is gained by mixing it. Otherwise the closest fits.
std::vector<Member> choose_members(const std::vector<Finisher>& finishers, std::size_t steps);

/// Such as "3.1% ahead of window, level with merge", in the chance given to a typical step.
std::string standings(const std::vector<Finisher>& finishers, const Finisher& chosen,
                      std::size_t steps);

}  // namespace xieta
