#pragma once

#include <optional>
#include <vector>

#include "domain/budget.hpp"
#include "domain/measured.hpp"
#include "domain/rules.hpp"
#include "read/rewards_table.hpp"
#include "read/spec.hpp"

namespace xieta {

/// A task, and the prohibitions that went into it, for checking the controller against.
struct Goal {
  Task task;
  std::vector<Prohibition> prohibitions;
};

/// The alphabets of a model that was given, as the spec declares them. Adds to `coding` what the
/// model's file lacks, and throws BadInput where the two disagree. `file` is for messages.
Symbols declared_symbols(const Symbols& symbols, const LogFormat& format, Coding& coding,
                         const std::string& file);

/// `symbols` and those that only the table names, sorted. A side that `coding` fixes stays as it
/// is, and there the table may name no others.
Symbols widened(const Symbols& symbols, const Coding& coding,
                const std::optional<RewardsTable>& table);

/// Pays the table's rewards and the spec's fixed ones, and keeps the spec's prohibitions. An input
/// that none of `steps` has is not available.
Goal make_goal(const Spec& spec, const std::optional<RewardsTable>& table, const Symbols& symbols,
               const std::vector<Step>& steps, double discount);

/// Adds to each branch what the spec pays for its `means`.
void add_measured_rewards(Model& model, const Measurements& means, const Spec& spec);

/// The spec's budgets, with their cost on each branch.
std::vector<Budget> make_budgets(const Spec& spec, const Model& model, const Measurements& means);

}  // namespace xieta
