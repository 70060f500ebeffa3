#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "assess/drift/drift.hpp"
#include "assess/drift/excess.hpp"

// What `check` found, in the words that the terminal and the control chart share.
namespace xieta {

/// A fresh log, held against a model that was widened to the same symbols.
struct Checkup {
  Model model;
  Traces log;
  double false_alarms = 0;
  std::vector<Novelty> novelties;
  Drift drift;
  std::vector<ShiftedMean> shifts;

  bool fits() const { return novelties.empty() && drift.stretches.empty() && shifts.empty(); }
};

std::string sentence(const Checkup& checkup);

/// Such as "steps 501 to 900 (episodes 3 to 7)", counted from 1.
std::string described(Stretch stretch, const Traces& log);

/// Such as "in state s3, as after fast:lost", or "in any state, counting only steps that gave it at
/// most 10%".
std::string situation(const Excess& excess, const Model& model);

/// Such as "output 'busy', 3 times in steps 17 to 80".
std::string described(const Novelty& novelty, const Traces& log);

/// Such as "energy after send averages 4.1, where the model expects 2.5".
std::string described(const ShiftedMean& shift, const Traces& log);

void print_checkup(std::ostream& out, const Checkup& checkup);

}  // namespace xieta
