#pragma once

#include "cli/arguments.hpp"
#include "domain/coding.hpp"
#include "domain/controller.hpp"
#include "domain/problem.hpp"

// What `learn` and `generate` say after their findings.
namespace xieta::cli {

inline constexpr Option untried_option{
    "untried", Option::writes, "FILE",
    "the (situation, input) pairs that the log never tried, as CSV"};

/// The reader's notes, and the edges of all bins.
void print_reading(std::ostream& out, const std::vector<std::string>& notes, const Coding& coding);

/// How many (situation, input) pairs the log never tried, and the most visited of them.
void print_untried(std::ostream& out, const Model& model);
/// All of them, as CSV.
void write_untried(std::ostream& out, const Model& model);

/// How many prohibitions were checked, and which inputs they never allow.
void print_prohibitions(std::ostream& out, const Problem& problem, const Controller& controller);

}  // namespace xieta::cli
